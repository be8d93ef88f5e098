//go:build 386 || amd64 || arm64 || ppc64le || wasm

package mem

import "unsafe"

// These machines are little-endian and allow any alignment. A plain access costs less of
// the inliner's budget than encoding/binary, and the callers need all of it.

// Load32 reads a little-endian word at p+i.
func Load32(p unsafe.Pointer, i int) uint32 { return *(*uint32)(unsafe.Add(p, i)) }

// Load64 reads a little-endian word at p+i.
func Load64(p unsafe.Pointer, i int) uint64 { return *(*uint64)(unsafe.Add(p, i)) }

// Store32 writes a little-endian word at p+i.
func Store32(p unsafe.Pointer, i int, v uint32) { *(*uint32)(unsafe.Add(p, i)) = v }

// Store64 writes a little-endian word at p+i.
func Store64(p unsafe.Pointer, i int, v uint64) { *(*uint64)(unsafe.Add(p, i)) = v }
