package simd

import (
	"math/bits"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// IndexUnsafe returns the offset of the first byte of b that is <, > or &, or could start
// U+2028 or U+2029. It returns len(b) if there is none.
func IndexUnsafe(b []byte) int {
	i := 0
	for AVX2() && len(b)-i >= 32 {
		window := b[i:min(i+indexWindow, len(b))]
		n := indexUnsafeVector(window)
		if i += n; n < len(window) || i == len(b) {
			return i
		}
		Yield()
	}
	for ; i+8 <= len(b); i += 8 {
		const ones = mem.Ones
		w := mem.Load64(mem.BytesData(b), i)
		amp, angle, lead := w^'&'*ones, (w|2*ones)^'>'*ones, w^0xe2*ones
		if m := ((amp-ones)&^amp | (angle-ones)&^angle | (lead-ones)&^lead) & mem.Highs; m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	for i < len(b) && b[i] != '&' && b[i]|2 != '>' && b[i] != 0xe2 {
		i++
	}
	return i
}
