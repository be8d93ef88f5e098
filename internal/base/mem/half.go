package mem

import "unsafe"

// Load16 reads two little-endian bytes at p+i.
func Load16(p unsafe.Pointer, i int) uint16 {
	b := (*[2]byte)(unsafe.Add(p, i))
	return uint16(b[0]) | uint16(b[1])<<8
}

// Store16 writes two little-endian bytes at p+i.
func Store16(p unsafe.Pointer, i int, v uint16) {
	b := (*[2]byte)(unsafe.Add(p, i))
	b[0], b[1] = byte(v), byte(v>>8)
}
