//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

const hasAVX2Code, hasNEONCode = true, false

func detect() tier {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasFMA || !x.HasPCLMULQDQ || !x.HasPOPCNT:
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
// the portable tier, and for bad UTF-8, which only Quote mends.
//
//go:noescape
func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)

// indexUnsafeVector is IndexUnsafe for at least 32 bytes.
//
//go:noescape
func indexUnsafeVector(b []byte) int

// bracketsVector is bracketsPortable for the vector tiers.
//
//go:noescape
func bracketsVector(s *nesting, src unsafe.Pointer, n int) int

// Prefetch asks the cache for the n bytes at address. It reads nothing, so they need not be mapped.
func Prefetch(address uintptr, n int)
