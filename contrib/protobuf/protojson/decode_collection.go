package protojson

import (
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// list reads an array. Its elements are gathered in scratch space, and end in an allocation of just their size.
func (d *decoder) list(i int, v *mem.Slice, f *field) int {
	if d.levels <= 0 {
		return declined
	}
	i, more := d.first(i, '[')
	if !more {
		return i
	}
	d.levels--
	slab := d.slabs.Idle(f.elements)
	data, room := d.slabs.Open(slab)
	n := 0
	for ; more; n++ {
		if n == room {
			data, room = d.slabs.Grow(slab, data, n)
		}
		i, more = d.next(d.value(i, unsafe.Add(data, n*f.size), f), ']')
	}
	data = d.slabs.Close(slab, data, n)
	d.levels++
	if i != declined {
		*v = mem.Slice{Data: data, Len: n, Cap: n}
	}
	return i
}

// A column gathers the keys or the values of a map in scratch space.
type column struct {
	slab    *mem.Slab
	data    unsafe.Pointer
	n, room int
}

func (d *decoder) openColumn(of *mem.Element) column {
	c := column{slab: d.slabs.Idle(of)}
	c.data, c.room = c.slab.OpenScratch()
	return c
}

// extend returns the address of one more zero element, of the given size.
func (d *decoder) extend(c *column, size int) unsafe.Pointer {
	if c.n == c.room {
		c.data, c.room = d.slabs.GrowScratch(c.slab, c.data, c.n)
	}
	c.n++
	return unsafe.Add(c.data, (c.n-1)*size)
}

// entries reads an object into the nil map at v, which is made once its size is known.
func (d *decoder) entries(i int, v unsafe.Pointer, f *field) int {
	if d.levels <= 0 {
		return declined
	}
	d.levels--
	keys, values := d.openColumn(f.keys), d.openColumn(f.elements)
	i, more := d.first(i, '{')
	for more {
		name, at := d.name(i)
		if at == declined || !d.key(name, d.extend(&keys, f.keySize), f) {
			i = declined
			break
		}
		i, more = d.next(d.value(at, d.extend(&values, f.size), f), '}')
	}
	if i != declined {
		f.entries.Fill(v, keys.data, values.data, keys.n, keys.n)
		if f.entries.Len(v) < keys.n { // a key came twice
			i = declined
		}
	}
	values.slab.Discard(values.n)
	keys.slab.Discard(keys.n)
	d.levels++
	return i
}

// key stores at v the key of f that a borrowed name stands for, and reports whether there is one.
func (d *decoder) key(name string, v unsafe.Pointer, f *field) bool {
	switch f.keyKind {
	case kindString:
		*(*string)(v) = d.memory.Padded(mem.StringData(name), len(name))
		return true
	case kindBool:
		*(*bool)(v) = name == "true"
		return name == "true" || name == "false"
	case kindInt32, kindInt64:
		n, err := strconv.ParseInt(name, 10, 8*f.keySize) // a key may have a plus sign and leading zeros
		mem.StoreInteger(v, f.keySize, uint64(n))
		return err == nil
	}
	n, err := strconv.ParseUint(name, 10, 8*f.keySize)
	mem.StoreInteger(v, f.keySize, n)
	return err == nil
}
