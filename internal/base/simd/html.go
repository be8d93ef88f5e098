package simd

import (
	"math/bits"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// separatorLead is the first byte of U+2028 and U+2029.
const separatorLead = 0xe2

// IndexUnsafe returns the offset of the first byte of b that is <, > or &, or could start
// U+2028 or U+2029. It returns len(b) if there is none.
func IndexUnsafe(b []byte) int {
	i := 0
	for AVX2() && len(b)-i >= 32 {
		window := b[i:min(i+indexWindow, len(b))]
		n := indexUnsafeVector(window)
		i += n
		if n < len(window) || i == len(b) {
			return i
		}
		Yield()
	}
	for ; i+8 <= len(b); i += 8 {
		const ones = mem.Ones
		w := mem.Load64(mem.BytesData(b), i)
		// Each has a zero byte where w has its character. < and > differ in one bit.
		amp, angle, lead := w^'&'*ones, (w|2*ones)^'>'*ones, w^separatorLead*ones
		// The lowest bit of found is exact. A borrow may set wrong ones above it.
		found := ((amp-ones)&^amp | (angle-ones)&^angle | (lead-ones)&^lead) & mem.Highs
		if found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(b) && b[i] != '&' && b[i]|2 != '>' && b[i] != separatorLead {
		i++
	}
	return i
}
