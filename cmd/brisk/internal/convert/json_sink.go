package convert

import (
	"io"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// jsonText spells tokens as JSON.
type jsonText struct {
	buf    []byte
	indent bool
	depth  int
	last   tokens.Token
}

func (w *jsonText) add(t *tokens.Token) {
	if t.Kind.Ends() {
		if w.depth--; !w.last.Kind.Begins() {
			w.breakLine()
		}
	} else if w.depth > 0 && !w.last.Key {
		if !w.last.Kind.Begins() {
			w.buf = append(w.buf, ',')
		}
		w.breakLine()
	}
	switch {
	case t.Kind == tokens.String:
		w.buf = appendQuoted(w.buf, t.Text)
	case t.Kind < tokens.BeginArray:
		w.buf = append(w.buf, t.Text...)
	default:
		w.buf = append(w.buf, "[{]}"[t.Kind-tokens.BeginArray])
		w.depth += max(t.Kind.Nesting(), 0)
	}
	if t.Key {
		if w.buf = append(w.buf, ':'); w.indent {
			w.buf = append(w.buf, ' ')
		}
	}
	w.last.Kind, w.last.Key = t.Kind, t.Key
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

func (s *jsonSink) write(t *tokens.Token) error {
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
