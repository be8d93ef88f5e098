package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// This file decodes the commonest maps, whose keys are strings and whose elements fit in registers.

// A member is a key and its value, on the way to a map.
type member[V any] struct {
	key   string
	value V
}

// key reads a map's key and its colon.
func (d *decoder) key(i int) (key string, _ int) {
	c, i := d.Peek(i)
	if c != '"' {
		return "", d.markBroken()
	}
	// Most have no escape, and the colon right after them.
	j := d.Stop(i + 1)
	if uint16(mem.Load32(d.Base, j)) == '"'|':'<<8 && !d.memory.FitsShort() {
		return d.memory.Padded(unsafe.Add(d.Base, i+1), j-i-1), j + 2
	}
	key, i = d.str(i)
	c, i = d.Peek(i)
	if c != ':' {
		return "", d.markBroken()
	}
	return key, i + 1
}

// smallMap is how many members a Go map takes before it first has to grow.
const smallMap = 8

// maxWaiting bounds the members that wait for their map, so that repeated keys can't inflate it.
const maxWaiting = 1024

// waiting holds the members of an object until their number is known, which saves growing
// the map step by step. The first few wait on the stack, and the rest in a shared slice.
type waiting[V any] struct {
	first [smallMap]member[V]
	n     int
	mark  int // where this object's part of the slice starts
}

// overflow adds a member that first has no room for.
func (w *waiting[V]) overflow(m map[string]V, rest *[]member[V], next member[V]) map[string]V {
	*rest = append(*rest, next)
	if len(*rest)-w.mark == maxWaiting {
		return w.settle(m, rest)
	}
	return m
}

// settle moves the members to m, which it makes if need be.
func (w *waiting[V]) settle(m map[string]V, rest *[]member[V]) map[string]V {
	more := (*rest)[w.mark:]
	if m == nil && len(more) == 0 {
		m = map[string]V{} // which is quicker than with a size that the compiler can't see
	} else if m == nil {
		m = make(map[string]V, w.n+len(more))
	}
	for k := range w.n {
		m[w.first[k].key] = w.first[k].value
	}
	w.n = 0
	if len(more) > 0 {
		for k := range more {
			m[more[k].key] = more[k].value
		}
		// The scratch space must not keep the result alive.
		clear(more)
		*rest = (*rest)[:w.mark]
	}
	return m
}

// members adds the members of the object at i to m, which may be nil. read decodes an element.
func members[V any](d *decoder, i int, m map[string]V, rest *[]member[V], read func(*decoder, int) (V, int)) (map[string]V, int) {
	if d.enter() {
		return m, d.markBroken()
	}
	// Nested objects share rest as a stack, each from its own mark on.
	w := waiting[V]{mark: len(*rest)}
	c, i := d.Peek(i + 1)
	count := 0
	for more := c != '}'; more; count++ {
		var next member[V]
		next.key, i = d.key(i)
		next.value, i = read(d, i)
		if w.n < smallMap {
			w.first[w.n] = next
			w.n++
		} else {
			m = w.overflow(m, rest, next)
		}
		c, i = d.Peek(i)
		more = c == ','
		if more {
			i++
		}
	}
	m = w.settle(m, rest)
	d.countMembers(len(m), count)
	return m, d.leave(i, c == '}')
}

// anyMap adds the members of the object at i to m, which may be nil.
func (d *decoder) anyMap(i int, m map[string]any) (map[string]any, int) {
	return members(d, i, m, &d.dynamic.members, (*decoder).any)
}

// stringMap decodes the object at i into m.
func (d *decoder) stringMap(i int, m *map[string]string, t *plan) int {
	*m, i = members(d, i, *m, &d.dynamic.strings, func(d *decoder, i int) (string, int) { return d.stringElement(i, t.elem) })
	return i
}

// stringElement returns "" for null and for a mismatch, as the member is added all the same.
func (d *decoder) stringElement(i int, t *plan) (string, int) {
	switch c, i := d.Peek(i); c {
	case '"':
		return d.str(i)
	case 'n':
		return "", d.skip(i)
	default:
		return "", d.skipMismatch(i, t)
	}
}

// rawElement returns a copy of the value at i, for a map of RawMessage.
func (d *decoder) rawElement(i int) (text []byte, end int) {
	_, i = d.Peek(i)
	end = d.raw(i, &text)
	return text, end
}

// wordMap fills a map of 64-bit numbers as one of uint64; see mem.Pun.
func (d *decoder) wordMap(i int, m *map[string]uint64, t *plan) int {
	*m, i = members(d, i, *m, &d.dynamic.words, func(d *decoder, i int) (uint64, int) { return d.wordElement(i, t.elem) })
	return i
}

// wordElement returns the bits of a 64-bit number of the type t.
func (d *decoder) wordElement(i int, t *plan) (uint64, int) {
	if t.op == opInteger {
		if v, end := parseInteger(d.Base, i, t); end > 0 {
			return v, end
		}
	}
	// A local would escape to the heap by way of value.
	d.dynamic.word = 0
	i = d.value(i, unsafe.Pointer(&d.dynamic.word), t)
	return d.dynamic.word, i
}
