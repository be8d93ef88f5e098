package mem

import (
	"reflect"
	"sync"
	"unsafe"
)

// An Element describes the element type of slices that slabs build.
type Element struct {
	id       int // its index in Slabs.byID
	size     int
	perBlock int // how many fill a shared block
	slice    Type
	pointers bool
	exposed  bool
	// words, for the commonest types, is the number of pointer-sized words, of which only
	// the first is a pointer. Those are made, copied and cleared without reflection.
	words int
}

type elementKey struct {
	t       reflect.Type
	exposed bool
}

// elements has every Element, so that equal types share their slabs.
var elements = struct {
	sync.Mutex
	all map[elementKey]*Element
}{all: map[elementKey]*Element{}}

// ElementOf describes t, or a byte if t has no size. An element is exposed if user code
// is given its address while it is being built, and so may keep that address.
func ElementOf(t reflect.Type, exposed bool) *Element {
	key := elementKey{t, exposed}
	if t.Size() == 0 {
		key = elementKey{t: reflect.TypeFor[byte]()}
	}
	elements.Lock()
	defer elements.Unlock()
	if elements.all[key] == nil {
		elements.all[key] = newElement(len(elements.all), key.t, key.exposed)
	}
	return elements.all[key]
}

func newElement(id int, t reflect.Type, exposed bool) *Element {
	// The runtime puts a header before a large object with pointers, which must not tip a block into the next size class.
	const mallocHeader = 8
	return &Element{
		id:       id,
		size:     int(t.Size()),
		perBlock: max(1, (BlockSize-mallocHeader)/int(t.Size())),
		slice:    TypeOf(reflect.SliceOf(t)),
		pointers: HasPointers(t),
		exposed:  exposed,
		words:    leadingPointerWords(t),
	}
}

// Exposed reports what ElementOf was told.
func (e *Element) Exposed() bool { return e.exposed }

// leadingPointerWords returns Element.words for t.
func leadingPointerWords(t reflect.Type) int {
	switch t.Kind() {
	case reflect.String, reflect.Slice, reflect.Pointer, reflect.Map:
		return int(t.Size() / unsafe.Sizeof(uintptr(0)))
	}
	return 0
}

// The functions below allocate, copy and clear elements so that the collector sees their pointers.

// allocate returns n > 0 zero elements that share their memory with nothing.
func (s *Slab) allocate(n int) unsafe.Pointer {
	switch {
	case s.words == 1:
		return unsafe.Pointer(&make([]unsafe.Pointer, n)[0])
	case s.words == 2:
		return unsafe.Pointer(&make([]string, n)[0])
	case s.words == 3:
		return unsafe.Pointer(&make([][]byte, n)[0])
	case !s.pointers:
		return plainMemory(n * s.size)
	}
	s.to.renew(n)
	data := s.to.Data
	s.to.Data = nil
	return data
}

// plainMemory allocates n > 0 zero bytes that hold no pointers, aligned for any type whose size divides n.
func plainMemory(n int) unsafe.Pointer {
	switch {
	case n%8 == 0:
		return unsafe.Pointer(&make([]uint64, n/8)[0])
	case n%4 == 0:
		return unsafe.Pointer(&make([]uint32, n/4)[0])
	case n%2 == 0:
		return unsafe.Pointer(&make([]uint16, n/2)[0])
	}
	return unsafe.Pointer(&make([]byte, n)[0])
}

// Copy copies n elements.
func (s *Slab) Copy(to, from unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case s.words == 1:
		copy(unsafe.Slice((*unsafe.Pointer)(to), n), unsafe.Slice((*unsafe.Pointer)(from), n))
	case s.words == 2:
		copy(unsafe.Slice((*string)(to), n), unsafe.Slice((*string)(from), n))
	case s.words == 3:
		copy(unsafe.Slice((*[]byte)(to), n), unsafe.Slice((*[]byte)(from), n))
	case s.pointers:
		s.to.Slice, s.from.Slice = Slice{to, n, n}, Slice{from, n, n}
		reflect.Copy(s.to.value, s.from.value)
		s.to.Data, s.from.Data = nil, nil
	default:
		copy(Bytes(to, 0, n*s.size), Bytes(from, 0, n*s.size))
	}
}

func (s *Slab) clear(p unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case s.words == 1:
		clear(unsafe.Slice((*unsafe.Pointer)(p), n))
	case s.words == 2:
		clear(unsafe.Slice((*string)(p), n))
	case s.words == 3:
		clear(unsafe.Slice((*[]byte)(p), n))
	case s.pointers:
		s.from.Slice = Slice{p, n, n}
		s.from.value.Clear()
		s.from.Data = nil
	default:
		clear(Bytes(p, 0, n*s.size))
	}
}

// growAsAppend returns a copy of the n elements at data with the room that append would give it.
// So elements move just when they would under the standard library, and the slice is as large.
func (s *Slab) growAsAppend(data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	s.to.Slice = Slice{data, n, n}
	s.to.value.Grow(1)
	data, s.to.Data = s.to.Data, nil
	return data, s.to.Cap
}
