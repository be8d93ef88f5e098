package xmlcodec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// mayNest reports whether encoding a t can reach an interface, or a type from within itself.
// inside is true for the types being looked at, and false for those that are done.
func mayNest(t reflect.Type, inside map[reflect.Type]bool) (may bool) {
	if open, seen := inside[t]; seen {
		return open
	}
	inside[t] = true
	switch t.Kind() {
	case reflect.Interface:
		may = true
	case reflect.Pointer, reflect.Slice, reflect.Array:
		may = mayNest(t.Elem(), inside)
	case reflect.Struct:
		for f := range t.Fields() {
			may = may || (isVisible(f) || schema.IsOptional(t)) && mayNest(f.Type, inside)
		}
	}
	inside[t] = false
	return may
}

// maxValueDepth leaves each level of elements a struct, a slice, a pointer and an interface.
const maxValueDepth = 4 * xmlscan.MaxDepth

// A reference is a pointer or a slice that a walk has followed.
type reference struct {
	typ reflect.Type
	to  unsafe.Pointer
	len int
}

// A walk has the references that lead to the value being looked at, from trustedDepth on.
type walk struct{ inside map[reference]bool }

// enter notes the pointer or slice v. It reports false if the walk is already inside it.
func (w *walk) enter(v reflect.Value) (_ reference, ok bool) {
	r := reference{typ: v.Type(), to: v.UnsafePointer()}
	if v.Kind() == reflect.Slice {
		r.len = v.Len()
	}
	if w.inside == nil {
		w.inside = map[reference]bool{}
	}
	ok, w.inside[r] = !w.inside[r], true
	return r, ok
}

// tooDeep reports whether v is cyclic, or as good as. encoding/xml would overflow the stack on it.
func (w *walk) tooDeep(v reflect.Value, depth int) bool {
	if k := v.Kind(); k <= reflect.Complex128 || k == reflect.String || encodesItself(v) {
		return false
	} else if depth > maxValueDepth {
		return true
	} else if depth >= trustedDepth && (k == reflect.Pointer || k == reflect.Slice) {
		r, ok := w.enter(v)
		if !ok {
			return true
		}
		defer delete(w.inside, r)
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return w.tooDeep(v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() > reflect.Complex128; i++ {
			if w.tooDeep(v.Index(i), depth+1) {
				return true
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if (isVisible(v.Type().Field(i)) || schema.IsOptional(v.Type())) && w.tooDeep(v.Field(i), depth+1) {
				return true
			}
		}
	}
	return false
}

func encodesItself(v reflect.Value) bool {
	t := v.Type()
	if k := t.Kind(); k == reflect.Pointer || k == reflect.Interface {
		return false // what it leads to decides
	}
	return schema.Offers(t, schema.ReceiverOf(v.CanAddr()), marshaler, schema.TextMarshaler)
}
