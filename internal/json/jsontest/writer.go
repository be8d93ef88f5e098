package jsontest

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

type layout int

const (
	compact layout = iota
	spaced         // ", " and ": "
	indented
	ragged // any whitespace between any two tokens
)

// writer writes one document with the habits of one producer.
type writer struct {
	*Gen
	out   []byte
	parts int // values left before containers stay empty
	depth int

	layout          layout
	newline, indent string
	shuffled        bool
	asciiOnly       bool

	// Each habit shows once in so many chances, or never if it is zero.
	nulls, omissions, unknowns, duplicates, recasings, escapes int
	mismatches                                                 int // a value of the wrong kind
	oddities                                                   int // the right kind with doubtful contents
}

func (g *Gen) newWriter(parts int) *writer {
	habit := func() int { return Pick(g, 0, 0, 0, 3, 12) }
	return &writer{
		Gen: g, parts: parts,
		layout:  Pick(g, compact, compact, spaced, indented, ragged),
		newline: Pick(g, "\n", "\r\n"), indent: Pick(g, "  ", "    ", "\t"),
		shuffled: g.OneIn(3), asciiOnly: g.OneIn(4),
		nulls: habit(), omissions: habit(), unknowns: habit(), duplicates: habit(), recasings: habit(),
		escapes: habit(), mismatches: 2 * habit(), oddities: habit(),
	}
}

func (w *writer) put(s string) { w.out = append(w.out, s...) }

// margin writes the whitespace that only a ragged document has.
func (w *writer) margin() {
	if w.layout == ragged && w.OneIn(2) {
		w.put(w.drawn("   \t\r\n", w.IntN(Pick(w.Gen, 3, 3, 3, 3, 10, 140))))
	}
}

func (w *writer) lineBreak() {
	if w.layout == indented {
		w.put(w.newline + strings.Repeat(w.indent, w.depth))
	}
	w.margin()
}

func (w *writer) container(opening, closing string, n int, item func(i int)) {
	w.put(opening)
	w.depth++
	for i := range n {
		if i > 0 {
			w.put(",")
			if w.layout == spaced {
				w.put(" ")
			}
		}
		w.lineBreak()
		item(i)
		w.margin()
	}
	w.depth--
	if n > 0 || w.OneIn(4) {
		w.lineBreak()
	}
	w.put(closing)
}

func (w *writer) key(name string) {
	w.quote(name)
	w.margin()
	w.put(":")
	if w.layout == spaced || w.layout == indented {
		w.put(" ")
	}
	w.margin()
}

var brokenSurrogates = []string{`\ud83c`, `\uDF4E`, `\udf4e\ud83c`, `\ud83c\u0041`, `\ud83c\ud83c\udf4e`, `\ud83c\n`}

// quote writes s as a string. Invalid UTF-8 goes out as it is.
func (w *writer) quote(s string) {
	w.put(`"`)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		short := strings.IndexRune("\"\\/\b\f\n\r\t", r)
		switch {
		case r == utf8.RuneError && size == 1:
			w.put(s[:1])
		case w.OneIn(w.escapes), short < 0 && r < ' ', w.asciiOnly && r >= utf8.RuneSelf:
			for _, unit := range utf16.AppendRune(nil, r) {
				w.out = fmt.Appendf(w.out, Pick(w.Gen, `\u%04x`, `\u%04X`), unit)
			}
		case short >= 0 && (r != '/' || w.asciiOnly):
			w.out = append(w.out, '\\', `"\/bfnrt`[short])
		default:
			w.put(s[:size])
		}
		s = s[size:]
	}
	if w.OneIn(4 * w.escapes) {
		w.put(Pick(w.Gen, brokenSurrogates...))
	}
	w.put(`"`)
}
