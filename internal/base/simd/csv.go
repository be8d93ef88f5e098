package simd

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// The delimiters of CSV are the quote, CR, LF and a separator.

const (
	// MaxMarked is the most text that MarkDelimiters takes.
	MaxMarked = 32 << 10
	// MarkSlack is how many more marks than there are bytes of text MarkDelimiters may write.
	MarkSlack = 16
	// CopySlack is how many more bytes than there are in its text CopyToDelimiter may write.
	CopySlack = 32
)

// MarkDelimiters stores the offset of each delimiter of text in marks, and returns their number.
// The separator is ASCII.
func MarkDelimiters(marks []uint16, text []byte, separator byte) int {
	if len(text) > MaxMarked || len(marks) < len(text)+MarkSlack {
		panic("simd: too much text to mark")
	}
	if vectorized() {
		return markDelimitersVector(marks, text, separator)
	}
	n, i := 0, 0
	for ; i+Block <= len(text); i += Block {
		var found uint64 // a bit for each byte, so that the loop below ends once a block
		for k := 0; k < Block; k += 8 {
			const gather = 0x0002040810204081 // moves the high bit of each byte into the top byte
			found = found>>8 | delimitersIn(mem.Load64(mem.BytesData(text), i+k), separator)*gather&(0xff<<56)
		}
		for ; found != 0; found &= found - 1 {
			marks[n] = uint16(i + bits.TrailingZeros64(found))
			n++
		}
	}
	for ; i < len(text); i++ {
		if isDelimiter(text[i], separator) {
			marks[n] = uint16(i)
			n++
		}
	}
	return n
}

// ValidUTF8 is utf8.Valid.
func ValidUTF8(text []byte) bool { return validUTF8(mem.AsString(text)) }

func isDelimiter(c, separator byte) bool { return c == separator || c == '"' || c == '\n' || c == '\r' }

// delimitersIn sets the high bit of each byte of w that is a delimiter. The separator is ASCII.
func delimitersIn(w uint64, separator byte) uint64 {
	const ones, lows = mem.Ones, 0x7f * mem.Ones
	v := w & lows // so that no sum carries into the next byte
	others := ((v ^ '"'*ones) + lows) & ((v ^ '\n'*ones) + lows) & ((v ^ '\r'*ones) + lows) & ((v ^ uint64(separator)*ones) + lows)
	return ^(others | w) & mem.Highs
}

//nolint:unused // on amd64, only assembly jumps to it
func copyToDelimiter(dst unsafe.Pointer, s string, separator byte) int {
	src := mem.StringData(s)
	if len(s) < 8 {
		for i, c := range []byte(s) {
			if isDelimiter(c, separator) {
				return i
			}
			mem.Store8(dst, i, c)
		}
		return len(s)
	}
	for i := 0; ; i = min(i+8, len(s)-8) {
		w := mem.Load64(src, i)
		mem.Store64(dst, i, w)
		if found := delimitersIn(w, separator); found != 0 || i == len(s)-8 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}
