package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Assembly can't allocate, and has no write barrier to store a pointer with. So it lists the strings
// and the pointers to scalars that it reads, and Go makes and stores them when it returns.
type pendingWrites struct {
	count int
	list  [maxPending]pendingWrite
}

const maxPending = 64

type pendingWrite struct {
	slot        uintptr // the field or element, which the run's target keeps alive
	at          int     // the offset of a string's text, or of another value
	pointeeSize int     // of what the slot is to point to; 0 if the slot is a string itself
	data        uint64  // the length of a string, or the bits of another value
}

const stringSize = int(unsafe.Sizeof(""))

// flushPending makes the pending writes, whose slots lie in the same allocation as target.
// That is never on a stack, which could have moved: every target escapes.
func (d *decoder) flushPending(target unsafe.Pointer) {
	list := d.pending.list[:d.pending.count]
	d.pending.count = 0
	for k := range list {
		w := &list[k]
		// A pointer is derived from a pointer, and not from the bare address, as the rules for unsafe demand.
		slot := unsafe.Add(target, w.slot-uintptr(target))
		if w.pointeeSize != 0 && w.pointeeSize != stringSize {
			pointee := d.memory.Scalar(w.pointeeSize)
			mem.StoreInteger(pointee, w.pointeeSize, w.data)
			*(*unsafe.Pointer)(slot) = pointee
			continue
		}
		var s string
		if text, n := unsafe.Add(d.Base, w.at), int(w.data); d.memory.FitsShort() && n <= mem.ShortString {
			s = d.memory.Short(text, n)
		} else {
			s = d.memory.Padded(text, n)
		}
		if w.pointeeSize == 0 {
			*(*string)(slot) = s
		} else {
			*(**string)(slot) = d.memory.StringPointer(s)
		}
	}
}

// cancelPending takes back the last pending write, if it is for the value at i, which the assembly
// has begun and then left to Go. The slot was nil before.
func (d *decoder) cancelPending(target unsafe.Pointer, i int) {
	last := &d.pending.list[d.pending.count-1]
	if last.at == i {
		*(*unsafe.Pointer)(unsafe.Add(target, last.slot-uintptr(target))) = nil
		d.pending.count--
	}
}
