package protobuf_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

func TestRandomValuesComeBack(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(3) {
		group.Go(func() {
			r := rand.New(rand.NewPCG(seed, 1))
			c := protobuf.Config{}.WithSortedKeys(seed == 1).WithSeparateStrings(seed == 2)
			var got, want []*prototest.All
			for i := range rounds(150) {
				got, want = append(got, new(prototest.All)), append(want, prototest.Random(r))
				data := must(c.Marshal(want[i]))
				if err := c.Unmarshal(data, got[i]); err != nil || must(c.Size(want[i])) != len(data) {
					t.Errorf("seed %d, value %d: %v", seed, i, err)
				}
				clear(data)
			}
			runtime.GC() // what is hidden from the collector, or shared with a later call, shows now
			if d := prototest.Diff(got, want); d != "" {
				t.Errorf("seed %d: %s", seed, d)
			}
		})
	}
	group.Wait()
}

// checkInput holds that data is refused with a place, or gives a value that comes back as it is.
func checkInput(t *testing.T, data []byte) {
	var first, second prototest.All
	if err := protobuf.Unmarshal(data, &first); err != nil {
		if fault := decodeError(t, err); fault.Offset < 0 || fault.Offset > int64(len(data)) || fault.Reason == "" {
			t.Fatalf("%x: %v", data, err)
		}
		return
	}
	if err := protobuf.Unmarshal(must(protobuf.Marshal(&first)), &second); err != nil || prototest.Diff(first, second) != "" {
		t.Fatalf("%x: %v %s", data, err, prototest.Diff(first, second))
	}
}

func TestDamagedInput(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	for range rounds(200) {
		data := must(sorted.Marshal(prototest.Random(r)))
		for range 10 {
			checkInput(t, prototest.Damage(r, data))
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	r := rand.New(rand.NewPCG(4, 5))
	for range rounds(60) {
		f.Add(must(sorted.Marshal(prototest.Random(r))))
	}
	f.Fuzz(checkInput)
}

// The paths for text depend on its length, on where it lies, and on where the input or the buffer ends.
func TestTextOfEveryLength(t *testing.T) {
	page := strings.Repeat("0123456789abcdefghijklmnopqrstuvwxyz", 400)
	for n := 0; n < 5000; n += 1 + n/rounds(120) {
		text := page[n*61%4096:][:n]
		for _, s := range []string{text, "é" + text, text + "é", "\x80" + text, text + "\xc3", text[:n/2] + "\xff" + text[n/2:]} {
			valid, want := utf8.ValidString(s), nest(0x0a, []byte(s))
			got, err := protobuf.Marshal(&leaf{Name: s})
			if (err == nil) != valid || valid && s != "" && !bytes.Equal(got, want) {
				t.Fatalf("Marshal(%q) = %x, %v", s, got, err)
			}
			for _, padding := range []string{"", strings.Repeat("188001", 12)} {
				var v leaf
				if err := protobuf.Unmarshal(append(want, wire(padding)...), &v); (err == nil) != valid || valid && v.Name != s {
					t.Fatalf("Unmarshal(%q) = %q, %v", s, v.Name, err)
				}
			}
		}
	}
}

func TestShortTextBeyondASCII(t *testing.T) {
	pieces := []string{"a", "é", "\u07ff", "\u0800", "語", "\ud7ff", "\ufffd", "😀", "\x80", "\xbf", "\xc1", "\xc2", "\xdf", "\xe0", "\xe1", "\xec", "\xed", "\xa0", "\xf0"}
	r := rand.New(rand.NewPCG(6, 7))
	for range rounds(15000) {
		var text string
		for range 1 + r.IntN(12) {
			text += pieces[r.IntN(1+r.IntN(len(pieces)))]
		}
		v := leaf{Name: text[r.IntN(2):]} // what lies before a string must not matter
		got, err := protobuf.Marshal(&v)
		if (err == nil) != utf8.ValidString(v.Name) || err == nil && v.Name != "" && !bytes.Equal(got, nest(0x0a, []byte(v.Name))) {
			t.Fatalf("Marshal(%q) = %x, %v", v.Name, got, err)
		}
	}
}
