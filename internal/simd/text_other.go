//go:build !amd64 || purego

package simd

import "unsafe"

// CopyUTF8 copies s to dst, and reports whether it is valid UTF-8. It writes only len(s) bytes.
func CopyUTF8(dst unsafe.Pointer, s string) bool { return copyUTF8Portable(dst, s) }

func validUTF8Vector(string) bool { panic("simd: no assembly") }
