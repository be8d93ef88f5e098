//go:build (!amd64 && !arm64) || purego || go1.28

package simd

import "unsafe"

// This file stands in for the kernels that both amd64 and arm64 have.

const hasAVX2Code, hasNEONCode = false, false

func detect() tier { return portable }

func indexVector(*Index, unsafe.Pointer, int, int, indexMode) suspects { panic("simd: no assembly") }
func markDelimitersVector([]uint16, []byte, byte) int                  { panic("simd: no assembly") }

func encodeVector(_ *Alphabet, _, _ []byte) int          { return 0 }
func decodeVector(*Alphabet, unsafe.Pointer, []byte) int { return 0 }

// QuoteVector needs assembly, which this build lacks. It returns nil.
func QuoteVector(unsafe.Pointer, string, *Escapes) unsafe.Pointer { return nil }

// CopyToDelimiter copies s to dst up to its first delimiter, and returns how many bytes that is.
// The separator is ASCII.
func CopyToDelimiter(dst unsafe.Pointer, s string, separator byte) int {
	return copyToDelimiter(dst, s, separator)
}
