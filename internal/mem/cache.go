package mem

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A TypeCache maps the dynamic type of an interface to a V that is made once.
// A direct-mapped table stands in front of the sync.Map, which is slow beside a tiny message.
type TypeCache[V any] struct {
	recent [1 << cacheBits]atomic.Pointer[cacheEntry[V]]
	all    sync.Map // reflect.Type to *cacheEntry[V]
}

const cacheBits = 12

type cacheEntry[V any] struct {
	typ   unsafe.Pointer
	value V
}

func cacheSlot(typ unsafe.Pointer) uint64 {
	return uint64(uintptr(typ)) * 0x9e3779b97f4a7c15 >> (64 - cacheBits)
}

// Recent returns the V of the type word typ, or nil if only Load can tell.
func (c *TypeCache[V]) Recent(typ unsafe.Pointer) *V {
	if e := c.recent[cacheSlot(typ)].Load(); e != nil && e.typ == typ {
		return &e.value
	}
	return nil
}

// Load returns the V of v's type, which build makes if there is none yet. v must not be nil.
func (c *TypeCache[V]) Load(v any, build func(reflect.Type) V) *V {
	t := reflect.TypeOf(v)
	found, ok := c.all.Load(t)
	if !ok {
		found, _ = c.all.LoadOrStore(t, &cacheEntry[V]{Unbox(v).Type, build(t)})
	}
	e := found.(*cacheEntry[V])
	c.recent[cacheSlot(e.typ)].Store(e)
	return &e.value
}
