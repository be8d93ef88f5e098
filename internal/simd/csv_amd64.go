//go:build !purego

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

// fixedDelimiters maps the low four bits of the quote, CR and LF to that byte,
// and other nibbles to a byte that doesn't end in them.
var fixedDelimiters = [16]byte{0: 1, '"' & 15: '"', '\n': '\n', '\r': '\r'}
