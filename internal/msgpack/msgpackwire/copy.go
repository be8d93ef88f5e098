package msgpackwire

import "unsafe"

// These copy n bytes by moves that overlap, touch no others, and are small enough to inline.

// CopyTiny copies from 1 to 3 bytes.
func CopyTiny(dst, src unsafe.Pointer, n int) {
	*(*byte)(dst) = *(*byte)(src)
	*(*byte)(unsafe.Add(dst, n>>1)) = *(*byte)(unsafe.Add(src, n>>1))
	*(*byte)(unsafe.Add(dst, n-1)) = *(*byte)(unsafe.Add(src, n-1))
}

// CopyShort copies from 4 to 16 bytes, with no branch between those lengths.
func CopyShort(dst, src unsafe.Pointer, n int) {
	step, last := n>>3<<2, n-4
	*(*[4]byte)(dst) = *(*[4]byte)(src)
	*(*[4]byte)(unsafe.Add(dst, step)) = *(*[4]byte)(unsafe.Add(src, step))
	*(*[4]byte)(unsafe.Add(dst, last-step)) = *(*[4]byte)(unsafe.Add(src, last-step))
	*(*[4]byte)(unsafe.Add(dst, last)) = *(*[4]byte)(unsafe.Add(src, last))
}

// CopyLong copies 16 bytes or more.
func CopyLong(dst, src unsafe.Pointer, n int) {
	for i := 0; i < n-16; i += 16 {
		*(*[16]byte)(unsafe.Add(dst, i)) = *(*[16]byte)(unsafe.Add(src, i))
	}
	*(*[16]byte)(unsafe.Add(dst, n-16)) = *(*[16]byte)(unsafe.Add(src, n-16))
}
