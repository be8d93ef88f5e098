package jsonscan

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexDigits holds the value of each hexadecimal digit, and -1 for other bytes.
var hexDigits = func() (t [256]int8) {
	for c := range t {
		t[c] = int8(max(strings.IndexByte("0123456789abcdef", byte(c)), strings.IndexByte("0123456789ABCDEF", byte(c))))
	}
	return t
}()

// hex4 returns the value of the four digits at i, or a negative number.
func hex4(b unsafe.Pointer, i int) rune {
	w := mem.Load32(b, i)
	return rune(hexDigits[byte(w)])<<12 | rune(hexDigits[byte(w>>8)])<<8 | rune(hexDigits[byte(w>>16)])<<4 | rune(hexDigits[w>>24])
}

// Borrow returns the value of the string whose quote is at i, which lasts until the next
// one is read, and the offset after it. That is -1 if the string is malformed.
func (t *Text) Borrow(i int) (string, int) {
	j := t.Stop(i + 1)
	if t.At(j) != '"' {
		return t.Unescape(i+1, j)
	}
	return t.String(i+1, j), j + 1
}

// plainSlack is how many bytes may be read or written after an unescaped string.
const plainSlack = 32 + utf8.UTFMax

// Unescape is Borrow for a string that starts at i, after its quote, and has a stop at j.
// Bad UTF-8 and unpaired surrogates become U+FFFD.
func (t *Text) Unescape(i, j int) (string, int) {
	// Each round copies the plain run from i to j, and then deals with the stop at j.
	b, n, suspect := t.Base, 0, false
	for {
		if n+j-i+plainSlack > len(t.plain) {
			t.plain = append(t.plain[:n], make([]byte, n+j-i+8*plainSlack)...)
		}
		out := mem.BytesData(t.plain)
		if j-i <= 32 {
			mem.Copy32(unsafe.Add(out, n), unsafe.Add(b, i))
		} else {
			copy(t.plain[n:], t.Bytes(i, j))
		}
		n += j - i
		w := mem.Load32(b, j)
		switch c := byte(w); {
		case c == '"':
			s := mem.String(out, 0, n)
			if suspect && !utf8.ValidString(s) {
				s = t.mend(s)
			}
			return s, j + 1
		case uint16(w) == '\\'|'u'<<8:
			r := hex4(b, j+2)
			if r < 0 {
				return "", -1
			}
			i = j + 6
			if utf16.IsSurrogate(r) {
				r, i = t.pairWith(r, i)
			}
			n += utf8.EncodeRune(mem.Bytes(out, n, utf8.UTFMax), r)
		case c == '\\' && shortEscapes[byte(w>>8)] != 0:
			mem.Store8(out, n, shortEscapes[byte(w>>8)])
			n, i = n+1, j+2
		case c >= utf8.RuneSelf:
			mem.Store8(out, n, c)
			n, i, suspect = n+1, j+1, true
			t.watch.oddText = true
		default:
			return "", -1
		}
		j = i
		if mem.Load8(b, i) != '\\' {
			j = t.Stop(i)
		}
	}
}

// ScratchSize returns the size of the room for unescaped strings, and for the hashes of names.
func (t *Text) ScratchSize() int { return len(t.plain) + t.names.size }

// DropScratch drops that room. A value that is being watched for names is then in doubt.
func (t *Text) DropScratch() {
	if t.names.on && t.names.size > 0 {
		t.Doubt()
	}
	t.plain, t.names.tables, t.names.size = nil, nil, 0
}

// pairWith joins the surrogate r with its other half at i, if that is there.
func (t *Text) pairWith(r rune, i int) (rune, int) {
	if uint16(mem.Load32(t.Base, i)) == '\\'|'u'<<8 {
		r = utf16.DecodeRune(r, hex4(t.Base, i+2))
		if r != utf8.RuneError {
			return r, i + 6
		}
	}
	t.watch.oddText = true
	return utf8.RuneError, i
}

// mend replaces each byte of bad UTF-8 in s, which starts t.plain.
func (t *Text) mend(s string) string {
	out := t.plain[:len(s)]
	for _, r := range s {
		out = utf8.AppendRune(out, r)
	}
	out = slices.Grow(out, plainSlack)
	t.plain = out[:cap(out)]
	return mem.AsString(out[len(s):])
}
