package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/schema"
)

// A filler adds n keys and values, which each lie side by side, to the map at p.
// It makes the map if need be.
type filler func(t *plan, p, keys, values unsafe.Pointer, n int)

// fillerOf spares the commonest maps the cost of reflection, by filling them as a map whose key
// hashes alike and whose element has the same size, alignment and pointers. The runtime can't
// tell the two apart; TestMapsOfEveryLayout holds that.
func fillerOf(key, elem reflect.Type) filler {
	switch class := schema.ClassOf(key); {
	case class == schema.String:
		return fillerByElement[string](elem)
	case (class == schema.Int || class == schema.Uint) && key.Size() == 8:
		return fillerByElement[uint64](elem)
	}
	return fillByReflection
}

func fillerByElement[K comparable](elem reflect.Type) filler {
	switch k := elem.Kind(); {
	case k == reflect.String:
		return fill[K, string]
	case k == reflect.Slice:
		return fill[K, []byte]
	case k == reflect.Pointer || k == reflect.Map:
		return fill[K, unsafe.Pointer]
	case schema.ClassOf(elem) == schema.Other:
	case elem.Size() == 8:
		return fill[K, uint64]
	case elem.Size() == 1:
		return fill[K, uint8]
	}
	return fillByReflection
}

func fill[K comparable, V any](_ *plan, p, keys, values unsafe.Pointer, n int) {
	m := *(*map[K]V)(p)
	if m == nil {
		m = make(map[K]V, n)
		*(*map[K]V)(p) = m
	}
	for k, key := range unsafe.Slice((*K)(keys), n) {
		m[key] = unsafe.Slice((*V)(values), n)[k]
	}
}

func fillByReflection(t *plan, p, keys, values unsafe.Pointer, n int) {
	if *(*unsafe.Pointer)(p) == nil {
		*(*unsafe.Pointer)(p) = reflect.MakeMapWithSize(t.typ.Type, n).UnsafePointer()
	}
	m, key := t.typ.At(p), t.table.key
	for k := range n {
		m.SetMapIndex(key.typ.At(unsafe.Add(keys, k*key.size)), t.elem.typ.At(unsafe.Add(values, k*t.elem.size)))
	}
}
