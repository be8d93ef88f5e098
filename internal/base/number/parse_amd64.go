//go:build !purego && !go1.28

package number

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// These two are assembly, so that the common case costs one call. They pass the rest to their Go twins.

// ParseFloat reads a JSON number. It declines one that is out of range.
//
//go:noescape
func ParseFloat(b unsafe.Pointer, i int) (float64, int)

// ParseFloat32 is ParseFloat for a float32.
//
//go:noescape
func ParseFloat32(b unsafe.Pointer, i int) (float32, int)

// Constants holds what assembly looks up to read numbers.
type Constants struct {
	Window        [64]byte // 32 zeros, then 32 ones: from offset k, a mask of the last k bytes
	Zero, Nine    [32]byte
	Bias, Most    [32]byte // adding Bias makes the digits the only signed bytes up to Most
	Pairs         [32]byte // the weights that join digits into twos, fours and eights
	Fours, Eights [16]uint16
	Exact         *float64 // 10^0, in each table of powers
	Leading       *uint64
	enabled       bool
}

type constants Constants

var vec = NewConstants()

// NewConstants is for a package that includes decimal_amd64.h, as assembly can't name another's variables.
func NewConstants() (c Constants) {
	for i := range 32 {
		c.Window[32+i], c.Zero[i], c.Nine[i], c.Pairs[i] = 0xff, '0', 9, [2]byte{10, 1}[i%2]
		c.Bias[i], c.Most[i] = 0x80-'0', 0x80+9
		c.Fours[i%16], c.Eights[i%16] = [2]uint16{100, 1}[i%2], [2]uint16{10000, 1}[i%2]
	}
	c.Exact, c.Leading, c.enabled = &exactPow10[0], &leadingPow10[-minPow10], simd.AVX2()
	return c
}
