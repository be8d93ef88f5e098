package mem

import (
	"cmp"
	"reflect"
	"unsafe"
)

// A Map moves the members of a map, whose type is known only at run time, to and from
// two arrays of its key and element types. Its methods take the address of the map.
// The commonest maps are punned, which spares them the cost of reflection.
type Map struct {
	Type
	Key, Elem Type
	access    mapAccess
}

type mapAccess interface {
	length(m *Map, p unsafe.Pointer) int
	read(m *Map, p, keys, values unsafe.Pointer, n int) int
	fill(m *Map, p, keys, values unsafe.Pointer, n, hint int)
}

// MapOf returns the Map of the map type t.
func MapOf(t reflect.Type) *Map {
	access := cmp.Or[mapAccess](punnedBy[string](t), punnedBy[uint64](t), punnedBy[uint32](t), reflected{})
	return &Map{TypeOf(t), TypeOf(t.Key()), TypeOf(t.Elem()), access}
}

// punnedBy returns the access to t as a map with keys of type K, or nil.
func punnedBy[K comparable](t reflect.Type) mapAccess {
	return cmp.Or(
		punned[K, string](t), punned[K, []byte](t), punned[K, any](t), punned[K, unsafe.Pointer](t),
		punned[K, uint64](t), punned[K, uint32](t), punned[K, uint8](t),
	)
}

func punned[K comparable, V any](t reflect.Type) mapAccess {
	if CanPun[K, V](t) {
		return typed[K, V]{}
	}
	return nil
}

// Len returns the number of members.
func (m *Map) Len(p unsafe.Pointer) int { return m.access.length(m, p) }

// Read copies up to n members out, in any order, and returns their number.
func (m *Map) Read(p, keys, values unsafe.Pointer, n int) int {
	return m.access.read(m, p, keys, values, n)
}

// Fill adds n members. If the map is nil, it first makes one with room for hint.
func (m *Map) Fill(p, keys, values unsafe.Pointer, n, hint int) {
	m.access.fill(m, p, keys, values, n, hint)
}

type typed[K comparable, V any] struct{}

func (typed[K, V]) length(_ *Map, p unsafe.Pointer) int { return len(*Pun[K, V](p)) }

func (typed[K, V]) read(_ *Map, p, keys, values unsafe.Pointer, n int) (i int) {
	ks, vs := unsafe.Slice((*K)(keys), n), unsafe.Slice((*V)(values), n)
	for k, v := range *Pun[K, V](p) {
		if i == n {
			break
		}
		ks[i], vs[i] = k, v
		i++
	}
	return i
}

func (typed[K, V]) fill(_ *Map, p, keys, values unsafe.Pointer, n, hint int) {
	m, vs := Pun[K, V](p), unsafe.Slice((*V)(values), n)
	if *m == nil {
		*m = make(map[K]V, hint)
	}
	for i, k := range unsafe.Slice((*K)(keys), n) {
		(*m)[k] = vs[i]
	}
}

type reflected struct{}

func (reflected) length(m *Map, p unsafe.Pointer) int { return m.At(p).Len() }

func (reflected) read(m *Map, p, keys, values unsafe.Pointer, n int) (i int) {
	keySize, elemSize := int(m.Key.Type.Size()), int(m.Elem.Type.Size())
	var members reflect.MapIter
	for members.Reset(m.At(p)); i < n && members.Next(); i++ {
		m.Key.At(unsafe.Add(keys, i*keySize)).SetIterKey(&members)
		m.Elem.At(unsafe.Add(values, i*elemSize)).SetIterValue(&members)
	}
	return i
}

func (reflected) fill(m *Map, p, keys, values unsafe.Pointer, n, hint int) {
	if *(*unsafe.Pointer)(p) == nil {
		*(*unsafe.Pointer)(p) = reflect.MakeMapWithSize(m.Type.Type, hint).UnsafePointer()
	}
	v, keySize, elemSize := m.At(p), int(m.Key.Type.Size()), int(m.Elem.Type.Size())
	for i := range n {
		v.SetMapIndex(m.Key.At(unsafe.Add(keys, i*keySize)), m.Elem.At(unsafe.Add(values, i*elemSize)))
	}
}
