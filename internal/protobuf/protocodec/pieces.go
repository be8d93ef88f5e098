package protocodec

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A piece is a long value that the encoder has counted, and left where it is. So it is copied
// just once, straight to the result, and not at all to learn a message's size.
type piece struct {
	data   string
	after  int  // how many bytes of the buffer follow it
	isText bool // it must be UTF-8
}

// minPiece is the length from which a second copy costs more than a piece does.
const minPiece = 1024

var errTooLarge = errors.New("the message is larger than the 2 GiB that the format allows")

// leaveRoom counts n bytes as written, though the buffer doesn't hold them.
func (e *encoder) leaveRoom(dst unsafe.Pointer, n int) unsafe.Pointer {
	if n > MaxBytes-e.written(dst) {
		return e.fail(errTooLarge)
	}
	e.origin += uintptr(n)
	return dst
}

func (e *encoder) addPiece(dst unsafe.Pointer, data string, isText bool) unsafe.Pointer {
	e.pieces = append(e.pieces, piece{data, mem.Distance(dst, e.end), isText})
	return e.leaveRoom(dst, len(data))
}

// assemble appends the output from start on, with its pieces in their places. It reports whether their text is valid.
func (e *encoder) assemble(dst []byte, start unsafe.Pointer) (_ []byte, valid bool) {
	buffered := mem.Bytes(start, 0, mem.Distance(start, e.end))
	switch {
	case len(e.pieces) > 0 && dst == nil:
		dst = mem.Unzeroed(e.written(start))[:0]
	case len(e.pieces) > 0:
		dst = slices.Grow(dst, e.written(start))
	case dst == nil:
		return result(buffered), true
	}
	for _, p := range slices.Backward(e.pieces) {
		before := len(buffered) - p.after
		dst, buffered = append(dst, buffered[:before]...), buffered[before:]
		place := dst[len(dst) : len(dst)+len(p.data)]
		if !p.isText {
			copy(place, p.data)
		} else if !simd.CopyUTF8(mem.BytesData(place), p.data) {
			return nil, false
		}
		dst = dst[:len(dst)+len(place)]
	}
	return append(dst, buffered...), true
}

// dropPieces ends a call, after which the pool must keep nothing of the message alive.
func (e *encoder) dropPieces() {
	const mostKept = 1024
	e.origin = uintptr(e.end)
	if len(e.pieces) > mostKept {
		e.pieces = nil
	} else if len(e.pieces) > 0 {
		clear(e.pieces)
		e.pieces = e.pieces[:0]
	}
}
