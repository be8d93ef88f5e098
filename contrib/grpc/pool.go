package briskgrpc

import (
	"math/bits"
	"sync"
)

// maxClass is the exponent of the largest pooled size, 16 MiB.
const maxClass = 24

// A pool is a mem.BufferPool with a class for each power of two, whose buffers have any contents.
// gRPC's default one clears a whole MiB for every message above 32 KiB.
type pool [maxClass + 1]sync.Pool

var buffers pool

func classOf(size int) int { return bits.Len(uint(max(size, 1) - 1)) }

func (p *pool) Get(length int) *[]byte {
	class := classOf(length)
	if class > maxClass {
		return new(make([]byte, length))
	}
	if b, ok := p[class].Get().(*[]byte); ok {
		*b = (*b)[:length]
		return b
	}
	return new(make([]byte, length, 1<<class))
}

func (p *pool) Put(b *[]byte) {
	if class := classOf(cap(*b)); class <= maxClass {
		p[class].Put(b)
	}
}

// scratches holds the buffers that messages are encoded in, which never leave Marshal.
var scratches = sync.Pool{New: func() any { return new([]byte) }}

// releaseScratch pools b, unless it is large and mostly unused: small messages would keep it for ever.
func releaseScratch(b *[]byte) {
	if cap(*b) <= max(64<<10, 8*len(*b)) {
		scratches.Put(b)
	}
}
