package msgpackdec

import (
	"fmt"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// list opens the array at i, which may be failed. If there is none, n is negative
// and the value has been dealt with.
func (d *decoder) list(i int, p unsafe.Pointer, t *plan) (n, end int) {
	if i == failed {
		return -1, failed
	}
	switch n, end = d.header(i, wire.FixArray); {
	case n >= 0 || end == failed:
		return n, end
	case d.isNil(i):
		return -1, d.null(i, p, t)
	case d.isUndefined(i, t):
		return -1, d.value(i, p, t)
	case t.kind != msgpacktype.Struct && d.isEmpty(i, wire.Map):
		return d.header(i, wire.FixMap)
	}
	return -1, d.mismatch(i, t)
}

// isEmpty reports whether the value at i is an empty array or map, as kind says. PHP and Lua have one
// type for both, and so may write an empty one as either.
func (d *decoder) isEmpty(i int, kind wire.Kind) bool {
	token := wire.Next(d.data, i)
	return token.Kind == kind && token.Bits == 0
}

// slice replaces the slice h with the array at i. It keeps h's memory if that is enough.
func (d *decoder) slice(i int, h *mem.Slice, t *plan) int {
	n := d.shortHeader(i, wire.FixArray)
	if n >= 0 {
		i++
	} else {
		n, i = d.list(i, unsafe.Pointer(h), t)
	}
	switch size := t.elem.size; {
	case n < 0:
		return i
	case n <= h.Cap && h.Data != nil:
		h.Len = n
		t.typ.At(unsafe.Pointer(h)).Clear()
	case n == 0:
		*h = mem.EmptySlice()
	case d.afford(n, size) == n:
		*h = mem.Slice{Data: d.slabs.Take(t.slab, n), Len: n, Cap: n}
	default:
		return d.leave(d.grow(i, h, n, t))
	}
	return d.leave(d.run(i, h.Data, n, t.elem))
}

// grow decodes n elements into a slice that gets more room only as they turn out to be there.
func (d *decoder) grow(i int, h *mem.Slice, n int, t *plan) int {
	for *h = (mem.Slice{}); h.Len < n && i != failed; {
		done, more := h.Len, min(h.Len+1, n-h.Len)
		t.typ.At(unsafe.Pointer(h)).Grow(more)
		h.Len += more
		i = d.run(i, unsafe.Add(h.Data, done*t.elem.size), more, t.elem)
	}
	return i
}

// array decodes the array at start into the Go array at p, whose length it must have.
func (d *decoder) array(start int, p unsafe.Pointer, t *plan) int {
	n, i := d.list(start, p, t)
	switch {
	case n < 0:
		return i
	case n != t.length:
		return d.refuse(start, fmt.Sprintf("expected %d elements, found %d", t.length, n), nil)
	}
	return d.leave(d.run(i, p, n, t.elem))
}

// run decodes n values that lie side by side, both at i and at p.
func (d *decoder) run(i int, p unsafe.Pointer, n int, t *plan) int {
	for k := 0; k < n && i != failed; k++ {
		switch t.op {
		case opStruct:
			i = d.object(i, unsafe.Add(p, k*t.size), t)
			continue
		case opString:
			for ; k < n && uint(i) < d.safe; k++ {
				size := int(mem.Load8(d.base, i) - wire.FixStr)
				if size > wire.MaxFixStr || size >= len(d.data)-i {
					break
				}
				if d.memory.FitsShort() {
					*(*string)(unsafe.Add(p, k*t.size)) = d.memory.Short(unsafe.Add(d.base, i+1), size)
				} else {
					*(*string)(unsafe.Add(p, k*t.size)) = d.memory.Padded(unsafe.Add(d.base, i+1), size)
				}
				i += 1 + size
			}
		case opFloat32:
			for ; k < n && uint(i) < d.safe && mem.Load8(d.base, i) == wire.Single; k, i = k+1, i+5 {
				*(*uint32)(unsafe.Add(p, 4*k)) = wire.Big32(d.base, i+1)
			}
		case opFloat64:
			for ; k < n && uint(i) < d.safe && mem.Load8(d.base, i) == wire.Double; k, i = k+1, i+9 {
				*(*uint64)(unsafe.Add(p, 8*k)) = wire.Big64(d.base, i+1)
			}
		case opInteger:
			for ; k < n && uint(i) < d.safe; k++ {
				c := mem.Load8(d.base, i)
				v, size := wire.LoadInt(d.base, i, c)
				if !t.holds(v, size, c) {
					break
				}
				mem.StoreInteger(unsafe.Add(p, k*t.size), t.size, uint64(v))
				i += size
			}
		}
		if k < n {
			i = d.element(i, unsafe.Add(p, k*t.size), t)
		}
	}
	return i
}
