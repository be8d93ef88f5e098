package simd

import (
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/mem"
)

// CopyUTF8 copies s to dst, and reports whether it is valid UTF-8. It writes only len(s) bytes.
func CopyUTF8(dst unsafe.Pointer, s string) bool {
	src, n := mem.StringData(s), len(s)
	var seen uint64
	switch {
	case n > 128:
		copy(mem.Bytes(dst, 0, n), s)
		return utf8.ValidString(s)
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			w := mem.Load64(src, i)
			mem.Store64(dst, i, w)
			seen |= w
		}
		w := mem.Load64(src, n-8)
		mem.Store64(dst, n-8, w)
		seen |= w
	case n >= 4:
		first, last := mem.Load32(src, 0), mem.Load32(src, n-4)
		mem.Store32(dst, 0, first)
		mem.Store32(dst, n-4, last)
		seen = uint64(first | last)
	case n > 0:
		first, middle, last := mem.Load8(src, 0), mem.Load8(src, n>>1), mem.Load8(src, n-1)
		mem.Store8(dst, 0, first)
		mem.Store8(dst, n>>1, middle)
		mem.Store8(dst, n-1, last)
		seen = uint64(first | middle | last)
	}
	return seen&mem.Highs == 0 || utf8.ValidString(s)
}
