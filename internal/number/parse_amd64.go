//go:build !purego

package number

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/simd"
)

// These two are assembly, so that the common case costs one call. They take a decimal of up to
// 19 significant digits and no exponent without a branch on its sign or length, and pass the rest to their Go twins.

// ParseFloat reads a JSON number. It declines one that is out of range.
//
//go:noescape
func ParseFloat(b unsafe.Pointer, i int) (float64, int)

// ParseFloat32 is ParseFloat for a float32.
//
//go:noescape
func ParseFloat32(b unsafe.Pointer, i int) (float32, int)

// constants holds what the assembly looks up.
type constants struct {
	window        [64]byte // 32 zeros, then 32 ones: from offset k, a mask of the last k bytes
	zero, nine    [32]byte
	pairs         [32]byte // the weights that join digits into twos, fours and eights
	fours, eights [16]uint16
	enabled       bool
}

var vec = func() (c constants) {
	for i := range 32 {
		c.window[32+i], c.zero[i], c.nine[i], c.pairs[i] = 0xff, '0', 9, [2]byte{10, 1}[i%2]
		c.fours[i%16], c.eights[i%16] = [2]uint16{100, 1}[i%2], [2]uint16{10000, 1}[i%2]
	}
	c.enabled = simd.AVX2()
	return c
}()
