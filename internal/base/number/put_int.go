package number

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// digits8 spreads v < 1e8 into eight digits, the first in the lowest byte.
// Each step divides every lane at once, by 1e4, 100 and 10, with a multiplication.
func digits8(v uint64) uint64 {
	v = v<<32 - (v*109951163>>40)*(10000<<32-1)
	v = v<<16 - (v*10486>>20&0x7f0000007f)*(100<<16-1)
	return v<<8 - (v*103>>10&0x000f000f000f000f)*(10<<8-1)
}

// putDigits writes the result of digits8 without its leading zeros.
func putDigits(dst unsafe.Pointer, d uint64) unsafe.Pointer {
	skip := uint(bits.TrailingZeros64(d|1<<56)) & 56
	mem.Store64(dst, 0, (d|zeros)>>skip)
	return unsafe.Add(dst, 8-skip/8)
}

// Small bounds the numbers that PutSmall writes.
const Small = 1000

// smallInts holds the text of each small number, with its length in the top byte.
var smallInts = func() (t [Small]uint32) {
	for i := range t {
		var b [8]byte
		n := mem.Distance(unsafe.Pointer(&b), putDigits(unsafe.Pointer(&b), digits8(uint64(i))))
		t[i] = mem.Load32(unsafe.Pointer(&b), 0) | uint32(n)<<24
	}
	return t
}()

// PutSmall writes v < Small. Unlike PutUint, it inlines.
func PutSmall(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	text := smallInts[v]
	mem.Store32(dst, 0, text)
	return unsafe.Add(dst, text>>24)
}

// PutInt writes i in decimal.
func PutInt(dst unsafe.Pointer, i int64) unsafe.Pointer {
	mem.Store8(dst, 0, '-')
	sign := i >> 63
	return PutUint(unsafe.Add(dst, -sign), uint64(i^sign-sign))
}

// PutUint writes v in decimal.
func PutUint(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	if v < Small {
		return PutSmall(dst, v)
	}
	if v < 1e8 {
		return putDigits(dst, digits8(v))
	}
	high := v / 1e8
	switch {
	case high < Small:
		dst = PutSmall(dst, high)
	case high < 1e8:
		dst = putDigits(dst, digits8(high))
	default:
		dst = putDigits(dst, digits8(high/1e8))
		mem.Store64(dst, 0, digits8(high%1e8)|zeros)
		dst = unsafe.Add(dst, 8)
	}
	mem.Store64(dst, 0, digits8(v-high*1e8)|zeros)
	return unsafe.Add(dst, 8)
}
