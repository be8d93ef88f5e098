package simd

import (
	"math/bits"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// IsNewline reports whether c is CR or LF.
func IsNewline(c byte) bool { return c == '\n' || c == '\r' }

// StripNewlines copies src to dst without CR and LF, and returns the length of that. It may use
// len(src) bytes of dst, which must not overlap src. It is for pieces of a few kilobytes.
func StripNewlines(dst, src []byte) int {
	dst = dst[:len(src)]
	to, from := mem.BytesData(dst), mem.BytesData(src)
	o, i := 0, 0
	if AVX2() {
		o, i = stripVector(dst, src)
	}
	for i <= len(src)-8 {
		w := mem.Load64(from, i)
		mem.Store64(to, o, w)
		low := (w - ('\r'+1)*mem.Ones) &^ w & mem.Highs // its first bit marks a byte up to CR
		if low == 0 {
			o, i = o+8, i+8
			continue
		}
		n := bits.TrailingZeros64(low) >> 3
		if o, i = o+n, i+n+1; !IsNewline(src[i-1]) {
			o++
		}
	}
	for _, c := range src[i:] {
		if !IsNewline(c) {
			dst[o] = c
			o++
		}
	}
	return o
}
