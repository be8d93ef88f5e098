package jsontest

import (
	"bytes"
	"slices"
)

var debris = []string{
	"{", "}", "[", "]", ",", ":", `"`, `\`, "'", "-", "+", ".", "e", "0", "9", " ", "\n", "\t",
	"\x00", "\x1f", "\x7f", "\f", "\v", "\x80", "\xff", "\xe2\x82", "é", "\u00a0", "\ufeff", "🍎",
	"null", "nul", "tru", "False", "NaN", "//", "/**/", `""`, "{}", "[]", ",,", `"k":`,
	`\u`, `\u12`, `\u12g4`, `\ud83c\u`, `\ud83c\uz`, `\x41`, `\'`,
}

// Damage returns a copy of doc with a fault or two. The result is usually not
// valid JSON, though a change inside a string or number may leave it so.
func (g *Gen) Damage(doc []byte) []byte {
	at := g.IntN(len(doc) + 1)
	if g.OneIn(2) {
		// Most bytes are inside strings, but most of the grammar is not.
		at += max(0, bytes.IndexAny(doc[at:], `{}[],:"\`))
	}
	head, tail := doc[:at], doc[at:]
	rest := tail[min(1, len(tail)):]
	piece := []byte(Pick(g, debris...))
	switch g.IntN(8) {
	case 0, 1:
		doc = slices.Clone(head)
	case 2:
		doc = slices.Concat(head, rest)
	case 3:
		doc = slices.Concat(head, piece, rest)
	case 4:
		doc = slices.Concat(head, piece, tail)
	case 5:
		doc = slices.Concat(head, []byte{byte(g.Uint32())}, rest)
	case 6:
		doc = slices.Concat(head, doc[g.IntN(len(doc)+1):])
	default:
		doc = slices.Concat(doc, piece)
	}
	if g.OneIn(6) {
		return g.Damage(doc)
	}
	return doc
}
