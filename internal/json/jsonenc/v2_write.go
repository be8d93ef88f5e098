package jsonenc

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file is MarshalWrite. A long output leaves the buffer in pieces, but only what lies before a comma:
// omitempty takes nothing back beyond one. An error has a JSON Pointer, so the way through that text is noted first.

// pieceSize is the most that one write has.
const pieceSize = 256 << 10

// MarshalWrite is json.MarshalWrite, unless it says that the call is the standard library's.
func (v *PlansV2) MarshalWrite(w io.Writer, value any, s *compat.Settings) (done bool, err error) {
	if value == nil || w == nil {
		return false, nil
	}
	_, inMemory := w.(*bytes.Buffer)
	if r := v.rootOf(value); r.standard || r.streams && !inMemory {
		return false, nil
	}
	e := v.set.newEncoder()
	if !inMemory && !v.tentative { // which couldn't give up once they had written
		e.sink = w
	}
	text, err := e.encodeV2(value, s)
	if err != nil {
		_ = e.releaseWithError()
		return err != errGaveUp, err
	}
	e.sink, e.flushed, e.trail = nil, 0, trail{}
	if inMemory {
		_, err = w.Write(text)
	} else {
		if !s.Has(compat.Multiline) {
			text = e.output(e.fit(unsafe.Add(mem.BytesData(text), len(text)), 0))
		}
		err = writePieces(w, text)
	}
	e.release(len(text))
	return true, err
}

// writePieces returns the error that encoding/json/v2 makes of the writer's.
func writePieces(w io.Writer, text []byte) error {
	for piece := range slices.Chunk(text, pieceSize) {
		if _, err := w.Write(piece); err != nil {
			return compat.StandardV2.MarshalWrite(failingWriter{err}, 0) // it has a private type
		}
	}
	return nil
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// flushV2 gives the sink the whole pieces that are final, if the buffer has enough for that to be worth a scan.
func (e *encoder) flushV2(dst unsafe.Pointer) unsafe.Pointer {
	text := e.output(dst)
	if len(text) < 2*pieceSize || e.openCatchAlls > 0 {
		return dst
	}
	ahead := trail{at: e.trail.at, levels: slices.Clone(e.trail.levels)}
	if !ahead.follow(text, len(text)-pieceSize/2) {
		return dst
	}
	n := (ahead.at - 1) / pieceSize * pieceSize
	if err := writePieces(e.sink, text[:n]); err != nil {
		e.fail(err)
		e.unwind()
	}
	ahead.at -= n
	e.trail, e.flushed = ahead, e.flushed+int64(n)
	return unsafe.Add(mem.BytesData(text), copy(text, text[n:]))
}

// A trail is the arrays and objects that are open at an offset in the buffer.
type trail struct {
	at     int
	levels []trailLevel
}

type trailLevel struct {
	isObject bool
	index    int
	name     []byte // quoted, or nil before the member's name
}

// follow goes on through compact JSON. It stops after the first comma from the offset goal on, and reports whether there is one.
func (t *trail) follow(text []byte, goal int) (found bool) {
	for i := t.at; i < len(text) && !found; i++ {
		last := len(t.levels) - 1
		switch c := text[i]; c {
		case '"':
			start := i
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if last >= 0 && t.levels[last].name == nil {
				t.levels[last].name = text[start:min(i+1, len(text))]
			}
		case '{', '[':
			t.levels = append(t.levels, trailLevel{isObject: c == '{'})
		case '}', ']':
			t.levels = t.levels[:max(last, 0)]
		case ',':
			t.levels[last].index++
			t.levels[last].name = nil
			t.at, found = i+1, i >= goal
		}
	}
	for k := range t.levels {
		t.levels[k].name = bytes.Clone(t.levels[k].name) // the buffer is about to change
	}
	return found
}

// place returns that of the value which comes next, at offset.
func (t *trail) place(offset int) compat.Place {
	var out strings.Builder
	inArray := false
	for _, level := range t.levels {
		inArray = !level.isObject
		if inArray {
			out.WriteString("/" + strconv.Itoa(level.index))
		} else if name, ok := jsonscan.Unquote(string(level.name)); ok {
			out.WriteString(jsonpointer.Step(name))
		}
	}
	return compat.Place{Offset: offset, Pointer: out.String(), InArray: inArray}
}
