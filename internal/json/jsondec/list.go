package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// This file decodes arrays. As in encoding/json, a slice that has capacity is decoded in place, over
// the elements that it holds, and an empty array gives an empty slice that is not nil.
//
// A new slice is built in a mem.Slab, and is stored in the target only once it has ended.

// slice decodes the array whose bracket is at i into the slice h.
func (d *decoder) slice(i int, h *mem.Slice, t *plan) int {
	if d.enter() {
		return d.markBroken()
	}
	c, i := d.Peek(i + 1)
	if c == ']' {
		*h = mem.EmptySlice()
		return d.leave(i, true)
	}
	if h.Cap > 0 || t.elem.size == 0 {
		return d.refill(i, h, t)
	}
	if t.slab.Exposed() && d.countsFirst(t.elem) {
		return d.countedSlice(i, h, t)
	}
	// The n elements so far lie at data, which has room for more until n reaches room.
	elem, s := t.elem, d.slabs.Idle(t.slab)
	data, room := d.slabs.Open(s)
	for n := 0; ; {
		if n == room {
			data, room = d.slabs.Grow(s, data, n)
		}
		p := unsafe.Add(data, n*elem.size)
		// The assembly takes as many as it can. If that is none, Go takes this one.
		if elem.inRuns {
			if end, count := d.elements(i, p, elem, room-n); count > 0 {
				i, n = end, n+count
				goto next
			}
		}
		n++
		// The commonest ops are written out, which spares each element a call of value.
		switch elem.op {
		case opStruct:
			if c == '{' && simd.AVX2() {
				end, count := d.objects(i, p, elem, room-n+1)
				i, n = end, n+count-1
				goto next
			} else if c == '{' {
				i = d.portableObject(i, p, elem)
				goto next
			}
		case opString:
			if c == '"' {
				*(*string)(p), i = d.str(i)
				goto next
			}
		case opInteger:
			if v, j := parseInteger(d.Base, i, elem); j > 0 {
				mem.StoreInteger(p, elem.size, v)
				i = j
				goto next
			}
		case opFloat64:
			if v, j := number.ParseFloat(d.Base, i); j > 0 {
				*(*float64)(p), i = v, j
				goto next
			}
		case opFloat32:
			if v, j := number.ParseFloat32(d.Base, i); j > 0 {
				*(*float32)(p), i = v, j
				goto next
			}
		case opArray:
			if c == '[' {
				i = d.array(i, p, elem)
				goto next
			}
		}
		i = d.value(i, p, elem)
	next:
		c, i = d.Peek(i)
		if c != ',' {
			*h = mem.Slice{Data: d.slabs.Close(s, data, n), Len: n, Cap: n}
			return d.leave(i, c == ']')
		}
		c, i = d.Peek(i + 1)
	}
}

// maxCountedDepth bounds the arrays within each other that are counted, as each costs a pass over its text.
const maxCountedDepth = 4

// countsFirst reports whether to count a slice's exposed elements, rather than grow it as append does.
// The end of one with an UnmarshalJSON must be found anyway. That of any other is quick to find in valid text,
// and its method would soon have the text validated.
func (d *decoder) countsFirst(elem *plan) bool {
	return !d.has(SharedBlocks) && (elem.op == opUnmarshaler || d.depth <= maxCountedDepth)
}

// countedSlice decodes the elements from i on. A user's method may keep an address within one, so they
// can't be built in scratch space. Their ends are found first, and then they are decoded where they will stay.
func (d *decoder) countedSlice(i int, h *mem.Slice, t *plan) int {
	if !d.validate() {
		return d.Len
	}
	ends := d.ends[:0]
	var c byte
	var after int
	for start := i; ; _, start = d.Peek(after + 1) {
		ends = append(ends, d.EndOfValid(start))
		c, after = d.Peek(ends[len(ends)-1])
		if c != ',' {
			break
		}
	}
	d.ends = ends
	const maxInflation = 32
	if int64(len(ends))*int64(t.elem.size) > maxInflation*int64(after-i) {
		return d.refill(i, h, t) // the first method may refuse, and then little must have been allocated
	}
	*h = mem.Slice{Data: d.slabs.Take(t.slab, len(ends)), Cap: len(ends)}
	if t.elem.op != opUnmarshaler {
		return d.refill(i, h, t)
	}
	for n, end := range ends {
		h.Len = n + 1
		element := unsafe.Add(h.Data, n*t.elem.size)
		d.unmarshalerUpTo(i, end, element, t.elem)
		if d.fault.stopped {
			return d.Len
		}
		_, i = d.Peek(end)
		_, i = d.Peek(i + 1)
	}
	return d.leave(after, true)
}

// refill decodes the elements from i on over those that h has, even beyond its length.
func (d *decoder) refill(i int, h *mem.Slice, t *plan) int {
	// Elements beyond the old length are not cleared first: encoding/json decodes over them too.
	for n := 0; ; i++ {
		if n == h.Cap {
			t.typ.At(unsafe.Pointer(h)).Grow(1)
		}
		h.Len = max(h.Len, n+1)
		element := unsafe.Add(h.Data, n*t.elem.size)
		if d.isV2() {
			d.clearElement(element, t.elem)
		}
		i = d.value(i, element, t.elem)
		n++
		var c byte
		c, i = d.Peek(i)
		if c != ',' {
			// After an error that stops it, Go 1.26 leaves the length as it has grown.
			if compat.V2 || !d.fault.stopped {
				h.Len = n
			}
			return d.leave(i, c == ']')
		}
	}
}

// array decodes the array whose bracket is at i into the Go array at p.
func (d *decoder) array(i int, p unsafe.Pointer, t *plan) int {
	if d.isV2() {
		return d.exactArray(i, p, t)
	}
	if d.enter() {
		return d.markBroken()
	}
	c, i := d.Peek(i + 1)
	elem, n := t.elem, 0
	for more := c != ']'; more; n++ {
		// What the Go array has no room for is dropped without an error.
		if n >= t.length {
			i = d.skip(i)
		} else if q := unsafe.Add(p, n*elem.size); elem.op != opFloat64 {
			i = d.value(i, q, elem)
		} else if v, j := number.ParseFloat(d.Base, i); j > 0 {
			*(*float64)(q), i = v, j
		} else {
			i = d.value(i, q, elem)
		}
		c, i = d.Peek(i)
		if c == ',' {
			_, i = d.Peek(i + 1)
		}
		more = c == ','
	}
	// A shorter array zeroes the rest of the Go array.
	if n < t.length && c == ']' {
		t.typ.At(p).Slice(n, t.length).Clear()
	}
	return d.leave(i, c == ']')
}
