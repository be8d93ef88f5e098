package convert

import (
	"io"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/simd"
)

// jsonText spells tokens as JSON.
type jsonText struct {
	buf    []byte
	indent bool
	depth  int
	last   token
}

func (w *jsonText) add(t *token) {
	if t.kind.ends() {
		if w.depth--; !w.last.kind.begins() {
			w.breakLine()
		}
	} else if w.depth > 0 && !w.last.key {
		if !w.last.kind.begins() {
			w.buf = append(w.buf, ',')
		}
		w.breakLine()
	}
	switch {
	case t.kind == kindString:
		w.buf = appendQuoted(w.buf, t.text)
	case t.kind < beginArray:
		w.buf = append(w.buf, t.text...)
	default:
		w.buf = append(w.buf, "[{]}"[t.kind-beginArray])
		w.depth += max(t.kind.nesting(), 0)
	}
	if t.key {
		if w.buf = append(w.buf, ':'); w.indent {
			w.buf = append(w.buf, ' ')
		}
	}
	w.last.kind, w.last.key = t.kind, t.key
}

func (w *jsonText) breakLine() {
	if w.indent {
		w.buf = append(w.buf, '\n')
		for range w.depth {
			w.buf = append(w.buf, "  "...)
		}
	}
}

var jsonEscapes = simd.NewEscapes(false, `\ufffd`)

// appendQuoted appends s, which is UTF-8, as a JSON string.
func appendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for s != "" {
		n := min(len(s), simd.MaxQuoted)
		for n < len(s) && !utf8.RuneStart(s[n]) {
			n--
		}
		// Quote stays within the room that is made here. Each piece's opening quote lands on the
		// last byte, which is put back, and its closing quote is dropped.
		dst = slices.Grow(dst, n*simd.QuoteGrowth+simd.QuoteSlack)
		base, at := mem.BytesData(dst), len(dst)-1
		last := dst[at]
		dst = dst[:mem.Distance(base, simd.Quote(unsafe.Add(base, at), s[:n], jsonEscapes))-1]
		dst[at], s = last, s[n:]
	}
	return append(dst, '"')
}

// A jsonSink writes each value with a line break after it.
type jsonSink struct {
	out  io.Writer
	text jsonText
}

func (s *jsonSink) write(t *token) error {
	w := &s.text
	if w.add(t); w.depth == 0 {
		w.buf = append(w.buf, '\n')
	} else if len(w.buf) < bufferSize {
		return nil
	}
	_, err := s.out.Write(w.buf)
	w.buf = w.buf[:0]
	return err
}

func (s *jsonSink) finish() error { return nil }
