//go:build !purego && !go1.28

package simd

import "unsafe"

// CopyUTF8 copies s to dst, and reports whether it is valid UTF-8. It writes only len(s) bytes.
//
//go:noescape
func CopyUTF8(dst unsafe.Pointer, s string) bool

var _ = copyUTF8Portable // the assembly jumps to it

//go:noescape
func validUTF8Vector(s string) bool
