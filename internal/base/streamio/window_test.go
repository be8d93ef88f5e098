package streamio

import (
	"bytes"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"testing"
	"testing/iotest"
	"weak"
)

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// endless gives as much as it is asked for.
var endless = readerFunc(func(p []byte) (int, error) { return len(p), nil })

// consume reads a value of n bytes.
func consume(w *Window, n int) {
	for len(w.Unread()) < n && w.Fill() {
	}
	w.Start += n
}

func TestWindowKeepsItsRules(t *testing.T) {
	const margin = 32
	random := rand.New(rand.NewPCG(1, 2))
	stream := make([]byte, 4<<20)
	for i := range stream {
		stream[i] = byte(random.Uint32())
	}
	for _, longestRead := range []int{7, 5000, 1 << 20} {
		var w Window
		rest := bytes.NewReader(stream)
		w = NewWindow(readerFunc(func(p []byte) (int, error) {
			if len(w.Buf) > max(UsualWindow, 4*len(w.Unread())) {
				t.Fatalf("waits with %d bytes for %d", len(w.Buf), len(w.Unread()))
			}
			return rest.Read(p[:min(len(p), 1+random.IntN(longestRead))])
		}), 512, margin)
		moved := 0
		for offset := 0; offset < len(stream); {
			n := min(1+random.IntN(1<<random.IntN(20)), len(stream)-offset)
			for len(w.Unread()) < n {
				base, size, unread := w.Base, len(w.Buf), len(w.Unread())
				if !w.Fill() {
					t.Fatal(w.Err)
				}
				if w.Base != base || len(w.Buf) != size {
					moved += unread
				}
			}
			if w.Offset() != int64(offset) || !bytes.Equal(w.Unread()[:n], stream[offset:offset+n]) {
				t.Fatalf("wrong bytes at %d, which it calls %d", offset, w.Offset())
			}
			if w.Start < margin || len(w.Buf)-w.End < margin {
				t.Fatalf("no margin around %d:%d of %d", w.Start, w.End, len(w.Buf))
			}
			w.Start += n
			offset += n
			if n%2 == 0 {
				w.Trim()
			}
		}
		if w.Fill() || w.Err != io.EOF || moved > 3*len(stream) {
			t.Errorf("ended with %v, having moved %d bytes", w.Err, moved)
		}
	}
}

func TestIdleWindowLetsGo(t *testing.T) {
	w := NewWindow(endless, 512, 0)
	consume(&w, 4<<20)
	large := weak.Make(&w.Buf[0])
	w.Trim()
	runtime.GC()
	if large.Value() != nil || len(w.Buf) > 2*UsualWindow {
		t.Errorf("it keeps the large buffer, or %d bytes", len(w.Buf))
	}
}

func TestLargeValuesReuseBuffers(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	w := NewWindow(endless, 512, 0)
	allocations := testing.AllocsPerRun(10, func() {
		consume(&w, 1<<20)
		w.Trim()
	})
	if allocations > 0 {
		t.Errorf("%v allocations a value", allocations)
	}
}

func TestWindowResumesAndResets(t *testing.T) {
	w := NewWindow(iotest.TimeoutReader(endless), 512, 16)
	if !w.Fill() || w.Fill() || w.Fill() || w.Err != iotest.ErrTimeout {
		t.Fatalf("got %v, want a lasting timeout", w.Err)
	}
	w.Err = nil
	consume(&w, 1<<20)
	w.Reset(bytes.NewReader([]byte("abc")))
	if !w.Fill() || string(w.Unread()) != "abc" || w.Offset() != 0 || len(w.Buf) > UsualWindow {
		t.Errorf("got %q at %d in %d bytes", w.Unread(), w.Offset(), len(w.Buf))
	}
}
