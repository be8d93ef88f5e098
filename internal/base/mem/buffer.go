package mem

import (
	"math/bits"
	"strings"
	"sync"
	"unsafe"
)

const (
	// SmallBuffer is the size up to which a pooled codec keeps its buffer however little it uses.
	SmallBuffer = 64 << 10
	// MaxPooled is the size of the largest buffer that any pool keeps.
	MaxPooled = 16 << 20
)

// buffers holds, by class, the first bytes of the buffers that codecs have given up.
// A class that falls out of use is emptied by the collector.
var buffers [4*24 + 1]sync.Pool

// classOf rounds n > 8 up to a size with three significant bits, and numbers those sizes.
func classOf(n int) (class, size int) {
	shift := bits.Len(uint(n-1)) - 3
	top := (n-1)>>shift + 1
	return 4*shift + top, top << shift
}

// NewBuffer returns at least n > 8 bytes with any contents.
func NewBuffer(n int) []byte {
	if n > MaxPooled {
		return Unzeroed(n)
	}
	class, size := classOf(n)
	if first, ok := buffers[class].Get().(*byte); ok {
		return unsafe.Slice(first, size)
	}
	return Unzeroed(size)
}

// FreeBuffer takes back a buffer from NewBuffer, or nil.
func FreeBuffer(b []byte) {
	if len(b) > 0 && len(b) <= MaxPooled {
		class, _ := classOf(len(b))
		buffers[class].Put(&b[0])
	}
}

// Unzeroed allocates n > 0 bytes with any contents. A Builder is the one way to ask for that.
func Unzeroed(n int) []byte {
	var b strings.Builder
	b.Grow(n)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}

// Oversized reports whether a pooled codec should give up size bytes after a call that
// needed only used. Otherwise small messages would keep a giant's buffer alive for ever.
func Oversized(size, used int) bool {
	return size > MaxPooled || Wasteful(size, used)
}

// Wasteful reports whether size bytes are too many to hold for the sake of used, while waiting.
func Wasteful(size, used int) bool { return size > SmallBuffer && used < size/8 }

// Fit returns b, or a copy if its capacity is Wasteful. It is for a pooled slice that is about to
// be given to a writer, which may block.
func Fit(b []byte) []byte {
	if Wasteful(cap(b), len(b)) {
		return append([]byte(nil), b...)
	}
	return b
}
