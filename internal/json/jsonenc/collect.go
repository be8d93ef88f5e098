package jsonenc

import (
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A collection is a copy of a map's members, in any order.
type collection struct {
	keys   []string
	values unsafe.Pointer
	size   int // of a value

	names              []byte    // keeps alive the keys that were made from numbers
	keySlab, valueSlab *mem.Slab // what to give back, if the copy is in slabs
}

// A collector copies the members of the map whose word is m. It may set the error.
type collector func(e *encoder, t *mapPlan, m unsafe.Pointer) collection

// member returns the addresses of the i-th key and value.
func (c *collection) member(i int) member {
	return member{uintptr(unsafe.Pointer(&c.keys[i])), uintptr(c.values) + uintptr(i*c.size)}
}

// release clears the copies, so that a pooled encoder keeps nothing of the user's alive.
func (c *collection) release() {
	if c.keySlab != nil {
		c.valueSlab.Discard(cap(c.keys))
		c.keySlab.Discard(cap(c.keys))
	}
}

// chooseCollector picks the quickest way that is safe for t's keys and elements.
func (t *mapPlan) chooseCollector() {
	t.slab, t.collectVisibly = mem.ElementOf(t.elem.Type, false), collectByReflection
	plain := t.plainCollector()
	switch {
	case t.typ.Type == reflect.TypeFor[map[string]any]():
		t.collectVisibly = collectAny
	case plain != nil:
		t.collectVisibly = plain.revealed
	}
	t.collect = t.collectVisibly
	if plain != nil && isPlain(t.typ.Type) {
		t.collect = plain
	}
}

// plainCollector returns the one that fits t's keys and the size of its elements, or nil.
func (t *mapPlan) plainCollector() collector {
	for _, c := range plainCollectors {
		switch {
		case t.key.method != noMethod:
		case t.key.class == schema.String && !t.key.replacesBadUTF8 && c.fitsStrings(t.typ.Type):
			return c.byString
		case (t.key.class == schema.Int || t.key.class == schema.Uint) && c.fitsIntegers(t.typ.Type):
			return c.byInteger
		}
	}
	return nil
}

// revealed is a plain collector for a map that user code may change. Before any runs, it moves the copies to where the garbage collector sees them.
func (collect collector) revealed(e *encoder, t *mapPlan, m unsafe.Pointer) collection {
	hidden := collect(e, t, m)
	c := e.slabRoom(t, len(hidden.keys))
	c.keys = append(c.keys, hidden.keys...)
	c.valueSlab.Copy(c.values, hidden.values, len(c.keys))
	runtime.KeepAlive(hidden)
	return c
}

// A plain collector puns a map as one whose elements are integers, which takes half the time of reflection.
//
// The copies are hidden from the garbage collector, and so need no write barriers and no clearing.
// The map keeps alive what they point to, since no user code can run and change it.
type plainCollector struct {
	fitsStrings, fitsIntegers func(reflect.Type) bool
	byString, byInteger       collector
}

// plainCollectors covers the elements of 1 or 4 bytes, and of up to 12 words.
var plainCollectors = []plainCollector{
	plainOf[uint8](), plainOf[uint32](), plainOf[[1]uintptr](), plainOf[[2]uintptr](), plainOf[[3]uintptr](),
	plainOf[[4]uintptr](), plainOf[[5]uintptr](), plainOf[[6]uintptr](), plainOf[[7]uintptr](), plainOf[[8]uintptr](),
	plainOf[[9]uintptr](), plainOf[[10]uintptr](), plainOf[[11]uintptr](), plainOf[[12]uintptr](),
}

// A hiddenString has the layout of a string, with no pointer for the collector to see.
type hiddenString struct{ data, length uintptr }

func hide(s string) hiddenString { return hiddenString{uintptr(mem.StringData(s)), uintptr(len(s))} }

// hiddenRoom returns room for n keys and n values of the given size, in e.words.
func (e *encoder) hiddenRoom(n, size int) (collection, []hiddenString) {
	mark, words := len(e.words), (n+1)*(2*int(wordSize)+size)/int(wordSize)
	e.words = slices.Grow(e.words, words)[:mark+words]
	keys := unsafe.Pointer(&e.words[mark])
	return collection{keys: unsafe.Slice((*string)(keys), n), values: unsafe.Pointer(&e.words[mark+2*n]), size: size},
		unsafe.Slice((*hiddenString)(keys), n)
}

// plainOf returns the collectors for elements with the size and alignment of V.
func plainOf[V any]() plainCollector {
	byString := func(e *encoder, _ *mapPlan, word unsafe.Pointer) collection {
		m, i := *mem.Pun[string, V](unsafe.Pointer(&word)), 0
		c, keys := e.hiddenRoom(len(m), int(unsafe.Sizeof(*new(V))))
		values := unsafe.Slice((*V)(c.values), len(m))
		for k, v := range m {
			keys[i], values[i] = hide(k), v
			i++
		}
		return c
	}
	byInteger := func(e *encoder, t *mapPlan, word unsafe.Pointer) collection {
		m, i := *mem.Pun[uint64, V](unsafe.Pointer(&word)), 0
		c, keys := e.hiddenRoom(len(m), int(unsafe.Sizeof(*new(V))))
		values := unsafe.Slice((*V)(c.values), len(m))
		e.reserveNames(len("-9223372036854775808")*len(m) + number.Room)
		for k, v := range m {
			keys[i], values[i] = hide(e.integerName(k, t.key.class)), v
			i++
		}
		c.names = e.names
		return c
	}
	return plainCollector{mem.CanPunToRead[string, V], mem.CanPunToRead[uint64, V], byString, byInteger}
}

var stringSlab = mem.ElementOf(reflect.TypeFor[string](), false)

// slabRoom returns room for n members, in memory of their real types.
func (e *encoder) slabRoom(t *mapPlan, n int) collection {
	e.scratch = true // even an empty map may have made a slab
	c := collection{size: int(t.elem.Type.Size()), keySlab: e.slabs.Idle(stringSlab)}
	c.keys = unsafe.Slice((*string)(e.slabs.OpenScratchFor(c.keySlab, n)), n)[:0]
	c.valueSlab = e.slabs.Idle(t.slab)
	c.values = e.slabs.OpenScratchFor(c.valueSlab, n)
	return c
}

// collectAny is the collector of a map[string]any, whose values may run user code.
func collectAny(e *encoder, t *mapPlan, word unsafe.Pointer) collection {
	m := *(*map[string]any)(unsafe.Pointer(&word))
	c := e.slabRoom(t, len(m))
	values := unsafe.Slice((*any)(c.values), len(m))
	for k, v := range m {
		values[len(c.keys)] = v
		c.keys = append(c.keys, k)
	}
	return c
}

// collectByReflection is the collector of any map. A key's method may change the map, so it stops when its room is full.
func collectByReflection(e *encoder, t *mapPlan, word unsafe.Pointer) collection {
	e.cell = word
	m := t.typ.At(unsafe.Pointer(&e.cell))
	c := e.slabRoom(t, m.Len())
	s := e.slabs.Idle(t.key.slab)
	cell := e.slabs.OpenScratchFor(s, 1)
	key := t.key.typ.At(cell)
	var members reflect.MapIter
	members.Reset(m)
	for len(c.keys) < cap(c.keys) && e.err == nil && members.Next() {
		key.SetIterKey(&members)
		t.elem.At(unsafe.Add(c.values, len(c.keys)*c.size)).SetIterValue(&members)
		c.keys = append(c.keys, e.keyName(t, key, cell))
	}
	s.Discard(1)
	return c
}
