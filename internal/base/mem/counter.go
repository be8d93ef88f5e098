package mem

import (
	"sync/atomic"
	"unsafe"
)

const (
	stripeBits = 6
	cacheLine  = 64
)

// A Counter counts for many goroutines, which seldom share a cache line of it. The zero Counter is 0.
type Counter struct {
	stripes [1 << stripeBits]struct {
		n atomic.Uint64
		_ [cacheLine - 8]byte
	}
}

// Add counts one. It returns bits that are evenly spread from call to call, to take a sample by.
func (c *Counter) Add() uint32 {
	// The address of a local tells goroutines apart, and is never used as a pointer.
	const golden = 0x9e3779b97f4a7c15
	var local byte
	stripe := uint64(uintptr(unsafe.Pointer(&local))) * golden >> (64 - stripeBits)
	return uint32(c.stripes[stripe].n.Add(1) * golden >> 32)
}

// Load returns the count.
func (c *Counter) Load() (n uint64) {
	for i := range c.stripes {
		n += c.stripes[i].n.Load()
	}
	return n
}
