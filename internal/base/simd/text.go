package simd

import (
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// maxChecked is the most text that assembly is given at once.
const maxChecked = 64 << 10

// validUTF8 is utf8.ValidString.
func validUTF8(s string) bool {
	if !AVX2() {
		return utf8.ValidString(s)
	}
	for len(s) > maxChecked {
		n := maxChecked
		for n > maxChecked-utf8.UTFMax && !utf8.RuneStart(s[n]) {
			n--
		}
		if !validUTF8Vector(s[:n]) {
			return false
		}
		s = s[n:]
		Yield()
	}
	return validUTF8Vector(s)
}

// copyUTF8Portable is CopyUTF8 wherever stores can't be masked, and for the longest strings.
func copyUTF8Portable(dst unsafe.Pointer, s string) bool {
	src, n := mem.StringData(s), len(s)
	var seen uint64
	switch {
	case n > 128:
		copy(mem.Bytes(dst, 0, n), s)
		return validUTF8(s)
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
	return seen&mem.Highs == 0 || validUTF8(s)
}
