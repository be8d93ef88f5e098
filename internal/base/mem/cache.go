package mem

import (
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A TypeCache maps the dynamic type of an interface to a V that is made once.
// It is a hash table whose chains only grow, so a look-up never writes to shared memory.
type TypeCache[V any] struct {
	chains [1 << cacheBits]atomic.Pointer[cacheEntry[V]]
}

const cacheBits = 12

type cacheEntry[V any] struct {
	typ   unsafe.Pointer
	next  *cacheEntry[V]
	value V
}

// cacheSlot is Fibonacci hashing of a type's address.
func cacheSlot(typ unsafe.Pointer) uint64 {
	return uint64(uintptr(typ)) * 0x9e3779b97f4a7c15 >> (64 - cacheBits)
}

// Find returns the V of the type word typ, or nil if none has been made.
func (c *TypeCache[V]) Find(typ unsafe.Pointer) *V {
	for e := c.chains[cacheSlot(typ)].Load(); e != nil; e = e.next {
		if e.typ == typ {
			return &e.value
		}
	}
	return nil
}

// Load returns the V of v's type, which build makes if there is none yet. v must not be nil.
// Of several that are built at once, every caller gets the same one.
func (c *TypeCache[V]) Load(v any, build func(reflect.Type) V) *V {
	typ := Unbox(v).Type
	if found := c.Find(typ); found != nil {
		return found
	}
	e, chain := &cacheEntry[V]{typ: typ, value: build(reflect.TypeOf(v))}, &c.chains[cacheSlot(typ)]
	for {
		e.next = chain.Load()
		if found := c.Find(typ); found != nil {
			return found
		} else if chain.CompareAndSwap(e.next, e) {
			return &e.value
		}
	}
}
