package jsonenc

import (
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A largeBuffer is a buffer of more than mem.SmallBuffer bytes, between two calls.
type largeBuffer struct {
	buf       []byte
	marshaled int // as in an encoder
}

// largeBuffers is apart from encoders, so that a call that writes little never has a large buffer.
// And encoders that nest, through methods that call Marshal, pass one from level to level.
var largeBuffers sync.Pool

// newBuffer returns at least n bytes. It prefers an idle large buffer of any size, which saves
// the copies of growing to that size again.
func (e *encoder) newBuffer(n int) []byte {
	if e.streaming {
		return mem.NewBuffer(n)
	}
	if idle, ok := largeBuffers.Get().(*largeBuffer); ok {
		e.holder = idle
	} else if e.holder == nil {
		e.holder = new(largeBuffer)
	}
	buf := e.holder.buf
	e.holder.buf = nil
	if len(buf) >= n {
		return buf
	}
	mem.FreeBuffer(buf)
	return mem.NewBuffer(n)
}

// returnLargeBuffer replaces the buffer, of which n bytes were needed, by an empty one of the given size.
func (e *encoder) returnLargeBuffer(n, size int) {
	// Each buffer that goes to the pool follows a try to take one, which bounds what it holds.
	if e.holder == nil || mem.Oversized(len(e.buf), n) {
		mem.FreeBuffer(e.buf)
	} else {
		*e.holder = largeBuffer{e.buf, e.marshaled}
		largeBuffers.Put(e.holder)
		e.holder = nil
	}
	e.marshaled = 0
	e.use(mem.NewBuffer(size))
}

// shrink leaves a buffer that is far too large for the output up to dst and n more bytes. It comes before
// whatever may block or call Marshal, where each waiting call or level would otherwise hold one.
func (e *encoder) shrink(dst unsafe.Pointer, n int) unsafe.Pointer {
	need := e.used(dst) + n + 2*slack
	if !mem.Wasteful(len(e.buf), need) || e.lent {
		return dst
	}
	return e.moveTo(mem.NewBuffer(2*need), dst)
}
