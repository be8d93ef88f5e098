package number

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// PutShortFloat is PutFloat for Go code that has no assembly around it. It first tries a decimal
// of up to nine digits before the point and six after, as prices and measurements are. Two
// decimals of at most 15 digits never read as one float, so if that reads as f, it is the shortest.
func PutShortFloat(dst unsafe.Pointer, f float64) unsafe.Pointer {
	abs := math.Abs(f)
	scaled := int64(abs*1e6 + 0.5)
	if !(abs < 1e9) || float64(scaled)/1e6 != abs {
		return PutFloat(dst, f)
	}
	mem.Store8(dst, 0, '-')
	dst = unsafe.Add(dst, math.Float64bits(f)>>63)
	whole := uint64(int64(abs))
	if whole < 1e6 {
		dst = putDigits(dst, digits6(whole)<<16)
	} else {
		dst = PutUint(dst, whole)
	}
	// The point takes the place of a leading zero, and is dropped with the trailing ones if no digit follows.
	fraction := digits6(uint64(scaled)-whole*1e6) << 8
	mem.Store64(dst, 0, (fraction|zeros)-('0'-'.'))
	return unsafe.Add(dst, (bits.Len64(fraction)+7)/8)
}

// triples holds three digits of each number below 1000, in the form of digits8.
var triples = func() (t [1024]uint32) {
	for i := range uint64(1000) {
		t[i] = uint32(digits8(i) >> 40)
	}
	return t
}()

// digits6 is digits8 for v < 1e6 and six digits. Its look-ups take less time than the arithmetic.
func digits6(v uint64) uint64 {
	high := v * 4294968 >> 32 // v / 1000
	return uint64(triples[high&1023]) | uint64(triples[(v-high*1000)&1023])<<24
}
