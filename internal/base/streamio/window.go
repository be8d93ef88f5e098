package streamio

import (
	"io"
	"math/bits"
	"unsafe"
	"weak"
)

// UsualWindow is the size up to which a Window grows just because its reader has more to give, and
// the most that it asks for in one read. Both this and every other size of a Window are powers of two.
const UsualWindow = 64 << 10

// A Window is the part of a stream that is in memory.
//
// It grows with the bytes that have arrived, never with what they claim. Whenever it waits for its
// reader, and after Trim, it holds at most UsualWindow bytes, or four times what is unread. Its
// memory comes from no pool, so parts of it may be shown to a user's methods.
type Window struct {
	// Buf[Start:End] is unread. The owner consumes it by raising Start.
	// Fill and Trim may move it: they change all four fields, and keep nothing before Start.
	Buf        []byte
	Start, End int
	Base       int64 // Buf[i] is at the offset Base+i in the stream
	// Err is the reader's error. Fill reads no more until the owner clears it.
	Err error

	r             io.Reader
	first, margin int
	// The large buffers that it has given up, by the logarithm of their size. A stream of large
	// values takes them up again, and the collector takes them from one that has gone quiet.
	spares []weak.Pointer[byte]
}

// NewWindow returns a Window on r, which allocates first bytes at its first Fill. From then on, Buf
// has at least margin bytes with any contents before Start and after End, for loops that read or
// write past their text. first is a power of two, from 8*margin to UsualWindow.
func NewWindow(r io.Reader, first, margin int) Window {
	return Window{r: r, first: first, margin: margin}
}

// Reset starts on another stream, with the same buffer unless that is large.
func (w *Window) Reset(r io.Reader) {
	w.r, w.Err, w.Start = r, nil, w.End
	if w.Buf != nil {
		w.slide(min(len(w.Buf), UsualWindow))
	}
	w.Base = -int64(w.Start)
}

// Unread returns Buf[Start:End].
func (w *Window) Unread() []byte { return w.Buf[w.Start:w.End] }

// Offset returns the offset of Start in the stream.
func (w *Window) Offset() int64 { return w.Base + int64(w.Start) }

// Fill reads once, and reports whether that added anything. If not, Err says why.
// The bytes that it moves are in proportion to those that it reads, however short the reads are.
func (w *Window) Fill() bool {
	if w.Err != nil {
		return false
	}
	w.makeRoom()
	room := w.Buf[w.End : len(w.Buf)-w.margin]
	n, err := Read(w.r, room[:min(len(room), UsualWindow)])
	w.End += n
	w.Err = err
	return n > 0
}

func (w *Window) makeRoom() {
	size, unread := len(w.Buf), w.End-w.Start
	full := w.End == size-w.margin
	switch {
	case size == 0:
		w.slide(w.first)
	case w.oversized():
		w.shrink()
	case full && (unread > size/2 || size < UsualWindow):
		w.slide(2 * size)
	case full || unread == 0:
		w.slide(size)
	}
}

// Trim gives up the room that a large value needed. An owner that can be left idle calls it once it
// is done with a value.
func (w *Window) Trim() {
	if len(w.Buf) > UsualWindow {
		w.trimLarge()
	}
}

func (w *Window) trimLarge() {
	if w.oversized() {
		w.shrink()
	}
}

func (w *Window) oversized() bool {
	return len(w.Buf) > UsualWindow && w.End-w.Start < len(w.Buf)/4
}

// shrink moves to the smallest buffer that stays half free.
func (w *Window) shrink() {
	size := UsualWindow
	for size/2 < w.End-w.Start {
		size *= 2
	}
	w.slide(size)
}

// slide moves what is unread to the front of a buffer of the given size.
func (w *Window) slide(size int) {
	unread := w.Unread()
	if size != len(w.Buf) {
		w.Buf = w.exchange(size)
	}
	w.Base += int64(w.Start - w.margin)
	w.Start = w.margin
	w.End = w.margin + copy(w.Buf[w.margin:], unread)
}

// exchange gives up Buf for a buffer of another size.
func (w *Window) exchange(size int) []byte {
	if len(w.Buf) >= UsualWindow {
		*w.spare(len(w.Buf)) = weak.Make(&w.Buf[0])
	}
	if size >= UsualWindow && w.spares != nil {
		if first := w.spare(size).Value(); first != nil {
			return unsafe.Slice(first, size)
		}
	}
	return make([]byte, size)
}

func (w *Window) spare(size int) *weak.Pointer[byte] {
	i := bits.TrailingZeros(uint(size / UsualWindow))
	for len(w.spares) <= i {
		w.spares = append(w.spares, weak.Pointer[byte]{})
	}
	return &w.spares[i]
}
