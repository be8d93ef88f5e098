package mem

import "unsafe"

// Nothing in this file checks bounds. Each caller owns the memory that it names.

// Ones and Highs hold the lowest and the highest bit of each byte of a word.
const (
	Ones  = 0x0101010101010101
	Highs = 0x80 * Ones
)

// Load8 reads the byte at p+i.
func Load8(p unsafe.Pointer, i int) byte { return *(*byte)(unsafe.Add(p, i)) }

// Store8 writes the byte at p+i.
func Store8(p unsafe.Pointer, i int, c byte) { *(*byte)(unsafe.Add(p, i)) = c }

// Put writes c at p and returns the position after it.
func Put(p unsafe.Pointer, c byte) unsafe.Pointer {
	*(*byte)(p) = c
	return unsafe.Add(p, 1)
}

// Copy32 copies 32 bytes as two halves, because one 32-byte assignment calls memmove.
func Copy32(dst, src unsafe.Pointer) {
	*(*[16]byte)(dst) = *(*[16]byte)(src)
	*(*[16]byte)(unsafe.Add(dst, 16)) = *(*[16]byte)(unsafe.Add(src, 16))
}

// Bytes returns the n bytes at p+i, without a copy.
func Bytes(p unsafe.Pointer, i, n int) []byte {
	return *(*[]byte)(unsafe.Pointer(&Slice{unsafe.Add(p, i), n, n}))
}

// String returns the n bytes at p+i, without a copy.
func String(p unsafe.Pointer, i, n int) string {
	return *(*string)(unsafe.Pointer(&stringHeader{unsafe.Add(p, i), n}))
}

// AsString returns b as a string that lasts until b changes.
func AsString(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

// AsBytes returns s as bytes that must not be changed.
func AsBytes(s string) []byte { return Bytes(StringData(s), 0, len(s)) }

// StringData returns the address of s's first byte.
func StringData(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s)) }

// BytesData returns the address of b's first byte.
func BytesData(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// Distance returns the number of bytes from start to end.
func Distance(start, end unsafe.Pointer) int { return int(uintptr(end) - uintptr(start)) }

// IsZero reports whether the n bytes at p are all zero.
func IsZero(p unsafe.Pointer, n int) bool {
	var seen uint64
	if n < 8 {
		for i := range n {
			seen |= uint64(Load8(p, i))
		}
		return seen == 0
	}
	for i := 0; i < n-8; i += 8 {
		seen |= Load64(p, i)
	}
	return seen|Load64(p, n-8) == 0
}

type stringHeader struct {
	data unsafe.Pointer
	len  int
}

// A Slice is a slice of any type.
type Slice struct {
	Data     unsafe.Pointer
	Len, Cap int
}

var nothing uint64

// EmptySlice returns a slice that is empty but not nil.
func EmptySlice() Slice { return Slice{Data: unsafe.Pointer(&nothing)} }

// An Interface is the two words of an interface value. Type is nil for a nil interface.
type Interface struct{ Type, Data unsafe.Pointer }

// Unbox returns the words of v.
func Unbox(v any) Interface { return *(*Interface)(unsafe.Pointer(&v)) }

// Box makes an empty interface from its words. Unless typ is pointer-shaped,
// data points to the value, which must never change again.
func Box(typ, data unsafe.Pointer) any { return *(*any)(unsafe.Pointer(&Interface{typ, data})) }
