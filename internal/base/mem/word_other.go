//go:build !(386 || amd64 || arm64 || ppc64le || wasm)

package mem

import (
	"encoding/binary"
	"unsafe"
)

// Load32 reads a little-endian word at p+i.
func Load32(p unsafe.Pointer, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(p, i))[:])
}

// Load64 reads a little-endian word at p+i.
func Load64(p unsafe.Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, i))[:])
}

// Store32 writes a little-endian word at p+i.
func Store32(p unsafe.Pointer, i int, v uint32) {
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(p, i))[:], v)
}

// Store64 writes a little-endian word at p+i.
func Store64(p unsafe.Pointer, i int, v uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(p, i))[:], v)
}
