//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

const hasAssembly = true

func detect() tier {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2:
		return portable
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VL:
		return avx512
	}
	return avx2
}

// indexVector is indexPortable for the vector tiers.
//
//go:noescape
func indexVector(x *Index, src unsafe.Pointer, at, n int, mode indexMode) suspects

// QuoteVector is Quote for the vector tiers, given at most MaxQuoted bytes. It returns nil on
// the portable tier, and for text that Quote must see: bad UTF-8, or a character that ends
// like U+2028 or U+2029.
//
//go:noescape
func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)

// The base64 kernels take whole vectors and return how many bytes of src they consumed.

//go:noescape
func encodeBase64Vector(dst, src []byte) int

//go:noescape
func decodeBase64Vector(dst, src []byte) int
