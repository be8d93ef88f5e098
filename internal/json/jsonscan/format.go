package jsonscan

import (
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// An Escaping is a set of characters to escape in text that is JSON already.
type Escaping uint8

// The characters that are unsafe in a page.
const (
	HTML       Escaping = 1 << iota // <, > and &
	Separators                      // U+2028 and U+2029
)

// Always returns the characters that encoding/json escapes in a marshaler's result even without HTML escaping.
func Always() Escaping {
	if compat.V2 {
		return Separators
	}
	return 0
}

// AppendEscaped appends src with the characters of set escaped.
func AppendEscaped(dst, src []byte, set Escaping) []byte {
	const hex = "0123456789abcdef"
	done := 0
	for i := 0; set != 0; i++ {
		i += simd.IndexUnsafe(src[i:])
		if i == len(src) {
			break
		}
		switch c := src[i]; {
		case (c == '&' || c|2 == '>') && set&HTML != 0:
			dst = append(append(dst, src[done:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
			done = i + 1
		case c == 0xe2 && set&Separators != 0 && i+2 < len(src) && src[i+1] == 0x80 && src[i+2]|1 == 0xa9:
			dst = append(append(dst, src[done:i]...), '\\', 'u', '2', '0', '2', hex[src[i+2]&15])
			done = i + 3
		}
	}
	return append(dst, src[done:]...)
}

// AppendIndent appends the text with each element on a line of its own. The text must be
// valid but for its depth, which is what the result ok is about.
func (t *Text) AppendIndent(dst []byte, prefix, indent string) (_ []byte, ok bool) {
	var short [128]byte
	line := append(append(short[:0], '\n'), prefix...) // what starts a line at this depth
	c, i := t.Peek(0)
	for depth := 0; ; c, i = t.Peek(i) {
		start := i
		i++
		switch c {
		case ',':
			dst = append(append(dst, c), line...)
			continue
		case ':':
			dst = append(dst, c, ' ')
			continue
		case '{', '[':
			if depth == MaxDepth {
				return dst, false
			}
			if next, j := t.Peek(i); next == CloserOf(c) {
				dst, i = append(dst, c, next), j+1
				break
			}
			depth, line = depth+1, append(line, indent...)
			dst = append(append(dst, c), line...)
		case '}', ']':
			depth, line = depth-1, line[:len(line)-len(indent)]
			dst = append(append(dst, line...), c)
		case '"':
			i = t.StringEnd(start)
			dst = append(dst, t.Bytes(start, i)...)
		default:
			for c = t.At(i); c > ' ' && c != ',' && !IsCloser(c); c = t.At(i) {
				i++
			}
			dst = append(dst, t.Bytes(start, i)...)
		}
		if depth == 0 {
			return appendTrailer(dst, t.String(i, t.Len), prefix, indent), true
		}
	}
}

// appendTrailer appends the white space after the value. Go 1.27 takes the spaces that start
// a line of it for indentation, and overwrites them if the indentation is not blank.
func appendTrailer(dst []byte, trailer, prefix, indent string) []byte {
	if !compat.V2 || !strings.Contains(trailer, "\n ") || strings.Trim(prefix+indent, " \t") == "" {
		return append(dst, trailer...)
	}
	column := -1 // in a line's leading spaces
	for _, c := range []byte(trailer) {
		switch {
		case c == '\n':
			column = 0
		case c != ' ' || column < 0:
			column = -1
		case column < len(prefix):
			c, column = prefix[column], column+1
		case indent != "":
			c, column = indent[(column-len(prefix))%len(indent)], column+1
		}
		dst = append(dst, c)
	}
	return dst
}
