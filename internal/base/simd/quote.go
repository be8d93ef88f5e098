package simd

import (
	"math/bits"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	// MaxQuoted is the longest string that one call of QuoteVector may take.
	MaxQuoted = 16 << 10
	// QuoteGrowth is the most bytes that one byte of a string becomes.
	QuoteGrowth = 6
	// QuoteSlack is how many bytes quoting may write besides those.
	QuoteSlack = 2*Block + 2
)

// Escapes says how to write a JSON string.
type Escapes struct {
	// specials holds, at its low nibble, each printable byte but the backslash that is escaped.
	specials [32]byte
	// text holds each byte's escape, with the length in the top byte. The last bytes of
	// U+2028 and U+2029 have those characters' escapes.
	text [256]uint64
	// invalid stands for a byte of bad UTF-8, in the form of text.
	invalid uint64
	// htmlMask is mem.Highs if <, > and & are escaped.
	htmlMask uint64
}

// packEscape returns s in the form of Escapes.text.
func packEscape(s string) uint64 {
	var b [8]byte
	b[7] = byte(copy(b[:], s))
	return mem.Load64(unsafe.Pointer(&b), 0)
}

// NewEscapes returns rules that write the at most six bytes of invalid for each byte of bad UTF-8.
func NewEscapes(html bool, invalid string) *Escapes {
	const hex = "0123456789abcdef"
	e, specials := &Escapes{invalid: packEscape(invalid)}, `"`
	if html {
		e.htmlMask, specials = mem.Highs, `"&<>`
	}
	numeric := func(c int) uint64 { return packEscape(`\u00` + hex[c>>4:c>>4+1] + hex[c&15:c&15+1]) }
	for c := range int(' ') {
		e.text[c] = numeric(c)
	}
	e.text[0xa8], e.text[0xa9] = packEscape(`\u2028`), packEscape(`\u2029`)
	for i := range e.specials {
		e.specials[i] = byte(i&15 ^ 1) // equals no byte with this nibble
	}
	for _, c := range []byte(specials) {
		e.specials[c&15], e.specials[16+c&15], e.text[c] = c, c, numeric(int(c))
	}
	for i, c := range []byte("\"\\\b\f\n\r\t") {
		e.text[c] = packEscape(`\` + `"\bfnrt`[i:i+1])
	}
	return e
}

// KeepSeparators has U+2028 and U+2029 written as they are, and returns e.
func (e *Escapes) KeepSeparators() *Escapes {
	e.text[0xa8], e.text[0xa9] = packEscape("\u2028"), packEscape("\u2029")
	return e
}

// Specials returns, twice over, a table by low nibble of the printable bytes that are escaped,
// other than the backslash.
func (e *Escapes) Specials() *[32]byte { return &e.specials }

// special is zero if no byte of w needs an escape or is beyond ASCII. Otherwise its lowest
// bit lies in the first such byte.
func (e *Escapes) special(w uint64) uint64 {
	const ones = mem.Ones
	// A byte less than what is subtracted borrows, which sets its high bit. Flipping one bit
	// brings the quote down among the control bytes, and setting it makes < into >.
	always := w | (w ^ 2*ones - 0x21*ones) | (w ^ '\\'*ones - ones)
	html := (w ^ '&'*ones - ones) | ((w | 2*ones) ^ '>'*ones - ones)
	return always&mem.Highs | html&e.htmlMask
}

// Quote writes s as a JSON string and returns the end. dst must have room for
// QuoteGrowth*len(s)+QuoteSlack bytes.
func Quote(dst unsafe.Pointer, s string, e *Escapes) unsafe.Pointer {
	const spaces uint64 = ' ' * mem.Ones
	src, n, i := mem.StringData(s), len(s), 0
	dst = mem.Put(dst, '"')
	for i < n {
		// The last word overlaps the one before, or is pieced together, and ends in spaces.
		var w uint64
		left := n - i
		switch {
		case left >= 8:
			w, left = mem.Load64(src, i), 8
		case n >= 8:
			w = mem.Load64(src, n-8)>>(-left*8&63) | spaces<<(left*8&63)
		default:
			w = LoadShort(s[i:]) | spaces<<(left*8&63)
		}
		mem.Store64(dst, 0, w)
		found := e.special(w)
		if found == 0 {
			dst, i = unsafe.Add(dst, left), i+left
			continue
		}
		plain := bits.TrailingZeros64(found) >> 3
		dst, i = unsafe.Add(dst, plain), i+plain
		c := mem.Load8(src, i)
		if c < utf8.RuneSelf {
			dst, i = putEscape(dst, e.text[c]), i+1
		} else {
			dst, i = e.beyondASCII(dst, s, i)
		}
	}
	return mem.Put(dst, '"')
}

// LoadShort returns the fewer than 8 bytes of s as a little-endian word.
func LoadShort(s string) uint64 {
	p, n := mem.StringData(s), len(s)
	switch {
	case n >= 4:
		return uint64(mem.Load32(p, 0)) | uint64(mem.Load32(p, n-4))<<((n-4)*8&63)
	case n > 0:
		return uint64(mem.Load8(p, 0)) | uint64(mem.Load8(p, n/2))<<(n/2*8&63) | uint64(mem.Load8(p, n-1))<<((n-1)*8&63)
	}
	return 0
}

// putEscape stores all 8 bytes, and keeps as many as the last says.
func putEscape(dst unsafe.Pointer, escape uint64) unsafe.Pointer {
	mem.Store64(dst, 0, escape)
	return unsafe.Add(dst, escape>>56)
}

// beyondASCII writes the run of bytes beyond ASCII at s[i:].
func (e *Escapes) beyondASCII(dst unsafe.Pointer, s string, i int) (unsafe.Pointer, int) {
	src := mem.StringData(s)
	for i < len(s) && s[i] >= utf8.RuneSelf {
		if i+4 <= len(s) {
			// Two bytes led by C2 to DF, or three led by E3 to EC, need no closer look.
			w := mem.Load32(src, i)
			mem.Store32(dst, 0, w)
			if w&0xc000 == 0x8000 && byte(w)-0xc2 <= 0xdf-0xc2 {
				dst, i = unsafe.Add(dst, 2), i+2
				continue
			}
			if w&0xc0c000 == 0x808000 && byte(w)-0xe3 <= 0xec-0xe3 {
				dst, i = unsafe.Add(dst, 3), i+3
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case size == 1:
			dst = putEscape(dst, e.invalid)
		case r|1 == '\u2029':
			dst = putEscape(dst, e.text[s[i+2]])
		default:
			dst = unsafe.Add(dst, copy(mem.Bytes(dst, 0, size), s[i:]))
		}
		i += size
	}
	return dst, i
}
