package tokens

import "strings"

// IsInteger reports whether a number has neither a fraction nor an exponent.
func IsInteger(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '.' || c|0x20 == 'e' {
			return false
		}
	}
	return true
}

// Significant appends the digits of a number, without its exponent or the zeros at either end.
func Significant(dst []byte, text string) []byte {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		text = text[:i]
	}
	whole, fraction, _ := strings.Cut(strings.Trim(text, "-0."), ".")
	return append(append(dst, whole...), fraction...)
}
