//go:build !purego && !go1.28

package simd

import "unsafe"

const hasAVX2Code, hasNEONCode = true, false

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

// depthVector takes n > 0 bytes of DepthBound's text, a multiple of Block.
//
//go:noescape
func depthVector(s *nesting, src unsafe.Pointer, n int)

// Prefetch asks the cache for the n bytes at address. It reads nothing, so they need not be mapped.
func Prefetch(address uintptr, n int)
