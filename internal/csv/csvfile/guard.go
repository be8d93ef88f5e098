package csvfile

import (
	"strings"
	"unicode/utf8"
)

// guardMark makes a spreadsheet take a cell as text.
const guardMark = '\''

// needsGuard reports whether a spreadsheet might run s, or s looks like such text with the guard
// on. Guarding that too is what lets the guard be taken off exactly.
func needsGuard(s string) bool {
	s = strings.TrimLeft(s, "' ")
	switch first, _ := utf8.DecodeRuneInString(s); first {
	case '+', '-':
		return !isNumeral(s[1:])
	case '=', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠':
		return true
	}
	return false
}

// isNumeral reports whether s has only what numbers are written with, and so can't call or refer to anything.
func isNumeral(s string) bool {
	if i := strings.IndexAny(s, "eE"); i > 0 && i+1 < len(s) && s[i-1]-'0' < 10 {
		exponent := s[i+1:]
		if exponent[0] == '+' || exponent[0] == '-' {
			exponent = exponent[1:]
		}
		return strings.Trim(s[:i], "0123456789.") == "" && strings.Trim(exponent, "0123456789") == ""
	}
	return strings.Trim(s, "0123456789.,") == ""
}

// Unguard returns s without the guard, if it has what a Writer would have put on.
func Unguard(s string) string {
	if s != "" && s[0] == guardMark && needsGuard(s) {
		return s[1:]
	}
	return s
}

// unguard takes off each cell what keeps a spreadsheet from running it or making a number of it:
// the apostrophe, or the formula around ="007".
func (r *Row) unguard() {
	for i := range r.Cells {
		c, s := &r.Cells[i], r.String(i)
		if text, ok := strings.CutPrefix(s, `="`); ok && text != "" && strings.IndexByte(text, '"') == len(text)-1 {
			c.Start, c.End, c.Quoted = c.Start+2, c.End-1, len(text) > 1
		} else {
			c.Start = c.End - int32(len(Unguard(s)))
		}
	}
}
