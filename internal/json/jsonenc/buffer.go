package jsonenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	// slack is how many bytes may be written after a check of capacity. Ops may use up
	// opSlack of them, which leaves the rest for an encodeFunc or a kernel to write before it checks.
	slack, opSlack = 2048, 1536
	firstBuffer    = 4 * slack
)

// used returns how many bytes of the buffer lie before dst.
func (e *encoder) used(dst unsafe.Pointer) int { return mem.Distance(mem.BytesData(e.buf), dst) }

// output returns the buffer's contents up to dst.
func (e *encoder) output(dst unsafe.Pointer) []byte {
	return mem.Bytes(mem.BytesData(e.buf), 0, e.used(dst))
}

// offset returns the place of dst in the whole output.
func (e *encoder) offset(dst unsafe.Pointer) int64 { return e.flushed + int64(e.used(dst)) }

// use makes buf the buffer, and copies nothing.
func (e *encoder) use(buf []byte) {
	e.buf, e.limit = buf, uintptr(mem.BytesData(buf))+uintptr(len(buf)-slack)
}

// reserve makes room for n bytes and the slack.
func (e *encoder) reserve(dst unsafe.Pointer, n int) unsafe.Pointer {
	if uint64(uintptr(dst))+uint64(n) >= uint64(e.limit) {
		return e.grow(dst, n)
	}
	return dst
}

// grow is the slow path of reserve. It empties the buffer into the sink, or at least doubles it.
func (e *encoder) grow(dst unsafe.Pointer, n int) unsafe.Pointer {
	if e.sink != nil && e.plans.isV2() {
		dst = e.flushV2(dst)
		if e.used(dst)+n < len(e.buf)-slack {
			return dst
		}
	} else if e.sink != nil && e.used(dst) >= chunkSize {
		return e.reserve(e.flush(dst), n)
	}
	return e.moveTo(e.newBuffer(max(2*len(e.buf), e.used(dst)+n+2*slack)), dst)
}

// moveTo makes buf the buffer, with the output up to dst.
func (e *encoder) moveTo(buf []byte, dst unsafe.Pointer) unsafe.Pointer {
	used := copy(buf, e.output(dst))
	if !e.lent {
		mem.FreeBuffer(e.buf)
	}
	e.use(buf)
	return unsafe.Add(mem.BytesData(buf), used)
}

// write copies s. With a sink, a long one may leave the buffer in part.
func (e *encoder) write(dst unsafe.Pointer, s string) unsafe.Pointer {
	for ; len(s) > chunkSize && e.sink != nil; s = s[chunkSize:] {
		dst = e.writeWhole(dst, s[:chunkSize])
	}
	return e.writeWhole(dst, s)
}

// writeWhole copies s, which then lies in one piece before the result.
func (e *encoder) writeWhole(dst unsafe.Pointer, s string) unsafe.Pointer {
	dst = e.reserve(dst, len(s))
	return unsafe.Add(dst, copy(mem.Bytes(dst, 0, len(s)), s))
}
