package mem

import (
	"reflect"
	"unsafe"
)

// To pun a map is to treat it as one of another type, so that ordinary range and assignment can take
// the place of reflection. All that this assumes about the runtime is that a map's layout follows from
// how its keys hash, and from the size, alignment and pointers of its elements.

// Pun returns the map at p as a map[K]V. [CanPun] or [CanPunToRead] must allow that for its type.
func Pun[K comparable, V any](p unsafe.Pointer) *map[K]V { return (*map[K]V)(p) }

// CanPun reports whether a map of type t may be read, made and filled as a map[K]V.
func CanPun[K comparable, V any](t reflect.Type) bool {
	pointers := pointersOf(t.Elem())
	return CanPunToRead[K, V](t) && pointers != otherPointers && pointers == pointersOf(reflect.TypeFor[V]())
}

// CanPunToRead reports whether a map of type t may be read as a map[K]V. V may lack the element's
// pointers, and then the caller must keep the map alive and unchanged while it uses what it has read.
func CanPunToRead[K comparable, V any](t reflect.Type) bool {
	return punMaps && hashAlike(t.Key(), reflect.TypeFor[K]()) && sameRoom(t.Elem(), reflect.TypeFor[V]())
}

// hashAlike holds for two kinds of string, and for integers of one size. A float hashes by its value.
func hashAlike(a, b reflect.Type) bool {
	isInteger := func(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr }
	return a.Kind() == reflect.String && b.Kind() == reflect.String || isInteger(a) && isInteger(b) && sameRoom(a, b)
}

func sameRoom(a, b reflect.Type) bool { return a.Size() == b.Size() && a.Align() == b.Align() }

// A pointerPattern says which words of a value the collector follows, given its size.
type pointerPattern uint8

const (
	otherPointers pointerPattern = iota // not known to match any
	noPointers
	firstWord
	interfaceWords
)

func pointersOf(t reflect.Type) pointerPattern {
	switch kind := t.Kind(); {
	case kind <= reflect.Float64:
		return noPointers
	case kind == reflect.String, kind == reflect.Slice, kind == reflect.Pointer, kind == reflect.Map, kind == reflect.UnsafePointer:
		return firstWord
	case kind == reflect.Interface:
		return interfaceWords
	}
	return otherPointers
}
