package mem

import (
	"math/bits"
	"sync"
	"unsafe"
)

const (
	// SmallBuffer is the size up to which a pooled codec keeps its buffer however little it uses.
	SmallBuffer = 64 << 10
	// MaxPooled is the size of the largest buffer that any pool keeps.
	MaxPooled = 16 << 20
)

// buffers holds, by the logarithm of their size, the first bytes of the buffers that codecs have
// given up. A class that falls out of use is emptied by the collector.
var buffers [25]sync.Pool

// NewBuffer returns at least n bytes with any contents.
func NewBuffer(n int) []byte {
	if n > MaxPooled {
		return make([]byte, n)
	}
	class := bits.Len(uint(n - 1))
	if first, ok := buffers[class].Get().(*byte); ok {
		return unsafe.Slice(first, 1<<class)
	}
	return make([]byte, 1<<class)
}

// FreeBuffer takes back a buffer from NewBuffer, or nil.
func FreeBuffer(b []byte) {
	if len(b) > 0 && len(b) <= MaxPooled {
		buffers[bits.Len(uint(len(b)-1))].Put(&b[0])
	}
}

// Oversized reports whether a pooled codec should give up size bytes after a call that
// needed only used. Otherwise small messages would keep a giant's buffer alive for ever.
func Oversized(size, used int) bool {
	return size > SmallBuffer && (size > MaxPooled || used < size/8)
}
