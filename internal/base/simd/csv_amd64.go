//go:build !purego && !go1.28

package simd

import "unsafe"

//go:noescape
func markDelimitersVector(marks []uint16, text []byte, separator byte) int

// CopyToDelimiter copies s to dst up to its first delimiter, and returns how many bytes that is.
// The separator is ASCII.
//
// It is assembly on every tier, so that a short cell costs one call, and passes to its Go twin
// what it doesn't take.
//
//go:noescape
func CopyToDelimiter(dst unsafe.Pointer, s string, separator byte) int
