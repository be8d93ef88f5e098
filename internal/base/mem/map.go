package mem

import (
	"reflect"
	"unsafe"
)

// A Map moves the members of a map, whose type is known only at run time, to and from
// two arrays of its key and element types. Its methods take the address of the map.
//
// Given PunMaps, the commonest maps are spared the cost of reflection, by being treated as a map
// whose key hashes alike and whose element has the same size, alignment and pointers.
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
	m := &Map{TypeOf(t), TypeOf(t.Key()), TypeOf(t.Elem()), reflected{}}
	switch k := t.Key().Kind(); {
	case !PunMaps:
	case k == reflect.String:
		m.access = accessByElement[string](t.Elem())
	case k < reflect.Int || k > reflect.Uintptr:
	case t.Key().Size() == 8:
		m.access = accessByElement[uint64](t.Elem())
	case t.Key().Size() == 4:
		m.access = accessByElement[uint32](t.Elem())
	}
	return m
}

func accessByElement[K comparable](elem reflect.Type) mapAccess {
	switch k := elem.Kind(); {
	case k == reflect.String:
		return typed[K, string]{}
	case k == reflect.Slice:
		return typed[K, []byte]{}
	case k == reflect.Interface:
		return typed[K, any]{}
	case k == reflect.Pointer || k == reflect.Map:
		return typed[K, unsafe.Pointer]{}
	case k > reflect.Float64:
	case elem.Size() == 8:
		return typed[K, uint64]{}
	case elem.Size() == 4:
		return typed[K, uint32]{}
	case elem.Size() == 1:
		return typed[K, uint8]{}
	}
	return reflected{}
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

func (typed[K, V]) length(_ *Map, p unsafe.Pointer) int { return len(*(*map[K]V)(p)) }

func (typed[K, V]) read(_ *Map, p, keys, values unsafe.Pointer, n int) (i int) {
	ks, vs := unsafe.Slice((*K)(keys), n), unsafe.Slice((*V)(values), n)
	for k, v := range *(*map[K]V)(p) {
		if i == n {
			break
		}
		ks[i], vs[i] = k, v
		i++
	}
	return i
}

func (typed[K, V]) fill(_ *Map, p, keys, values unsafe.Pointer, n, hint int) {
	m, vs := (*map[K]V)(p), unsafe.Slice((*V)(values), n)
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
