//go:build !amd64 || purego || go1.28

package simd

import "unsafe"

// This file stands in for the kernels that only amd64 has.

type alphabetTables struct{}

func (*alphabetTables) fill(*Alphabet) {}

func bracketsVector(*nesting, unsafe.Pointer, int) int { panic("simd: no assembly") }
func depthVector(*nesting, unsafe.Pointer, int)        { panic("simd: no assembly") }
func validUTF8Vector(string) bool                      { panic("simd: no assembly") }

func indexUnsafeVector([]byte) int                 { return 0 }
func stripVector(_, _ []byte) (written, read int)  { return 0, 0 }
func encodeASCII85Vector(_, _ []byte) (groups int) { return 0 }
func decodeASCII85Vector(_, _ []byte) (groups int) { return 0 }

// CopyUTF8 copies s to dst, and reports whether it is valid UTF-8. It writes only len(s) bytes.
func CopyUTF8(dst unsafe.Pointer, s string) bool { return copyUTF8Portable(dst, s) }

// Prefetch asks the cache for the n bytes at address. It reads nothing, so they need not be mapped.
func Prefetch(uintptr, int) {}
