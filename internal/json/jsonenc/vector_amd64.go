//go:build !purego && !go1.28

package jsonenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

const hasAssembly = true

// runVector carries out the ops from o on. It returns the first that it can't do, whose text
// it has written. It also stops at a check of capacity once room is used up, and every few KiB,
// since it can't be preempted.
//
//go:noescape
func runVector(o *op, dst unsafe.Pointer, room int, specials *[32]byte, frames *[maxFrames]frame) (*op, unsafe.Pointer)

// sortVector is the first step of SortKeys, for at least one key and at most fewKeys.
//
//go:noescape
func sortVector(order *uint64, keys []string)

// handlers returns the address of each opcode's assembly. The last stands for all that Go does.
func handlers() *[opCall + 1]uintptr

// handlerOf returns 0 on the portable tier.
func handlerOf(code opcode) uintptr {
	if !simd.AVX2() {
		return 0
	}
	return handlers()[min(code, opCall)]
}

// For the assembly, which sees only the constants of its own package.
const (
	minExp   = number.MinExp
	minScale = number.MinScale
	present  = schema.Present
)

// The bytes of UTF-8's two-byte characters.
const (
	firstLead, lastLead     = 0xc2, 0xdf
	firstSecond, lastSecond = 0x80, 0xbf
)

// A scale puts the offsets of number.Scale in go_asm.h.
type scale number.Scale

// constants holds what the assembly looks up.
type constants struct {
	space, backslash [32]byte
	// Subtracting a bias makes a range of bytes the greatest signed ones.
	leadBias, beforeLeads     [32]byte
	secondBias, beforeSeconds [32]byte

	reverse [32]byte // from offset k, a shuffle that reverses 16 bytes and drops the first k
	// Each step of the conversion to digits splits every lane in two: it multiplies by a
	// reciprocal for the quotient, and adds a multiple of that to move it to the upper half.
	by1e4, move1e4 [2]uint64
	by100, move100 [4]uint32
	by10, move10   [8]uint16
	zeros          [16]byte

	// Adding the entry for a number's leading zero bits leaves its length in the top byte.
	lengths [65]uint64
	huge    uint64 // the least number that is too long for that

	magnitude  [2]uint64 // the bits of a float but its sign
	whole      float64   // the least float with a spacing of one
	fixedLimit uint64

	bools      [2]uint64
	floatType  unsafe.Pointer
	stringType unsafe.Pointer
	scales     *number.Scale
}

var vec = func() (c constants) {
	for i := range 32 {
		c.space[i], c.backslash[i], c.reverse[i], c.zeros[i%16] = ' ', '\\', byte(15-i), '0'
		c.leadBias[i], c.beforeLeads[i] = lastLead-0x7f, 0x7f-(lastLead-firstLead)-1
		c.secondBias[i], c.beforeSeconds[i] = lastSecond-0x7f, 0x7f-(lastSecond-firstSecond)-1
		c.by1e4[i%2], c.move1e4[i%2] = 1<<40/10000+1, 1<<32-10000
		c.by100[i%4], c.move100[i%4] = 1<<19/100+1, 1<<16-100
		c.by10[i%8], c.move10[i%8] = 1<<16/10+1, 1<<8-10
	}
	c.huge, c.lengths[64] = 1e16, 1<<56
	for bit, length, next := 0, uint64(1), uint64(10); 1<<bit < c.huge; bit++ {
		if 1<<bit >= next {
			length, next = length+1, next*10
		}
		c.lengths[63-bit] = (length+1)<<56 - min(next, c.huge)
	}
	c.bools, c.stringType, c.scales = boolWords, mem.Unbox("").Type, &number.Scales[0]
	c.magnitude[0], c.whole, c.fixedLimit = 1<<63-1, 1<<52, number.FixedLimit
	c.floatType = mem.Unbox(0.0).Type
	return c
}()
