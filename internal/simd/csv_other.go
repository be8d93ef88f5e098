//go:build !amd64 || purego

package simd

import "unsafe"

func markDelimitersVector([]uint16, []byte, byte) int { panic("simd: no assembly") }

// CopyToDelimiter copies s to dst up to its first delimiter, and returns how many bytes that is.
// The separator is ASCII.
func CopyToDelimiter(dst unsafe.Pointer, s string, separator byte) int {
	return copyToDelimiter(dst, s, separator)
}
