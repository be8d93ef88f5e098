package msgpackwire

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Nothing in this file checks bounds: 9 bytes must be readable at p+i.

// Big32 reads a big-endian word at p+i.
func Big32(p unsafe.Pointer, i int) uint32 { return bits.ReverseBytes32(mem.Load32(p, i)) }

// Big64 reads a big-endian word at p+i.
func Big64(p unsafe.Pointer, i int) uint64 { return bits.ReverseBytes64(mem.Load64(p, i)) }

// An intForm says how to cut an integer out of the word that starts skip bytes into it.
type intForm struct {
	mask              int64 // undoes the extension of the sign, for an unsigned form
	skip, shift, size uint8
}

var intForms = func() (all [256]intForm) {
	for c, f := range forms {
		if f.kind != Uint && f.kind != Negative {
			continue
		}
		all[c] = intForm{mask: -1, skip: min(f.width, 1), shift: 64 - 8*max(f.width, 1), size: 1 + f.width}
		if f.kind == Uint {
			all[c].mask = int64(^uint64(0) >> all[c].shift)
		}
	}
	return all
}()

// IntOf is LoadInt for the first byte c, and the 8 after it as a big-endian word.
func IntOf(c byte, rest uint64) (v int64, size int) {
	f := &intForms[c]
	if f.skip == 0 {
		rest = uint64(c) << 56
	}
	return int64(rest) >> (f.shift & 63) & f.mask, int(f.size)
}

// LoadInt reads the integer at p+i, whose first byte is c, with no branch on its width.
// The size is zero if it is no integer. A Uint64 of 1<<63 or more comes out negative.
func LoadInt(p unsafe.Pointer, i int, c byte) (v int64, size int) {
	f := &intForms[c]
	return int64(Big64(p, i+int(f.skip))) >> (f.shift & 63) & f.mask, int(f.size)
}
