package protocodec

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// maxTiny is the size up to which bytes and lists of numbers are made as a scalar is, without an allocation each.
const maxTiny = 8

// tiny returns 0 < n <= maxTiny zero bytes, aligned for any number that fits.
func (d *decoder) tiny(n int) unsafe.Pointer { return d.memory.Scalar(1 << bits.Len(uint(n-1))) }

// allocate returns the empty value for a pointer to f.
func (d *decoder) allocate(f *field) unsafe.Pointer {
	switch {
	case f.op <= opResized || f.op == opDuration:
		return d.memory.Scalar(f.size)
	case f.op == opTime:
		return unsafe.Pointer(new(epoch))
	}
	return f.typ.New()
}

// newMessage returns the empty struct for the pointer f.
func (d *decoder) newMessage(f *field) unsafe.Pointer {
	if d.memory.Shares() && f.slab != nil {
		return d.slabs.Take(f.slab, 1)
	}
	m := f.inner.message
	if m.new != nil {
		return m.new()
	}
	return m.typ.New()
}

// newWrapper returns the empty wrapper for the member f of a generated oneof.
// It makes the value alone, which has the same size and the same pointers.
func (d *decoder) newWrapper(f *field) unsafe.Pointer {
	switch value := f.inner; {
	case value.op < opResized:
		return d.memory.Scalar(value.size)
	case d.memory.Shares():
		return d.slabs.Take(f.slab, 1)
	case value.op == opLink:
		return unsafe.Pointer(new(unsafe.Pointer))
	case value.op == opBytes:
		return unsafe.Pointer(new([]byte))
	}
	return unsafe.Pointer(new(string))
}

// links appends the run of messages at i to a list of pointers. It returns the offset after them, or -1.
func (d *decoder) links(i, end int, tag uint64, list *mem.Slice, f *field) int {
	n := d.run(i, end, tag)
	if !d.spend(i, n) {
		return -1
	}
	switch {
	case list.Cap == 0 && !d.memory.Shares():
		*(*[]unsafe.Pointer)(unsafe.Pointer(list)) = make([]unsafe.Pointer, 0, n)
	case list.Cap-list.Len < n:
		d.grow(list, n, f)
	}
	link, pointers := f.inner, unsafe.Slice((*unsafe.Pointer)(list.Data), list.Len+n)
	d.levels--
	for k := list.Len; k < len(pointers); k++ {
		size := uint64(mem.Load8(d.base, i+1))
		next := i + 2 + int(size)
		if mem.Load8(d.base, i)|byte(size) >= 0x80 {
			_, size, next = d.record(i, end)
		}
		pointers[k], list.Len = d.newMessage(link), k+1
		if d.levels < 0 && !d.tooDeep(i) || !d.fields(next-int(size), next, pointers[k], link.inner.message) {
			return -1
		}
		i = next
	}
	d.levels++
	return i
}
