package schema

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// AppendFolded appends a form of name that is the same for all names that strings.EqualFold
// finds equal. If name has an ASCII spelling, the form is that, in lower case.
func AppendFolded(dst []byte, name string) []byte {
	for _, r := range name {
		if r >= utf8.RuneSelf {
			for first, other := r, unicode.SimpleFold(r); other != first; other = unicode.SimpleFold(other) {
				r = min(r, other)
			}
		}
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// FoldOrder returns the indices of the fields that a name in another letter case may match,
// in order of precedence.
func (s *Struct) FoldOrder(rules Rules) []int {
	var order []int
	for i, f := range s.Fields {
		if f.CaseIgnore || !f.CaseStrict {
			order = append(order, i)
		}
	}
	if rules.V2 {
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(len(s.Fields[a].Index), len(s.Fields[b].Index))
		})
	}
	return order
}
