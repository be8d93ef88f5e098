//go:build !purego && !go1.28

package simd

// stripVector is StripNewlines, for all of src but fewer than 64 bytes.
//
//go:noescape
func stripVector(dst, src []byte) (written, read int)
