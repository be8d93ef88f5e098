package weight

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// IsFlat reports whether a value of type t refers to nothing that can be changed.
func IsFlat(t reflect.Type) bool { return copyingOf(t).flat }

// Detach replaces whatever *p refers to by a copy, but for what never changes, such as strings. It reports
// false if there is a part that it can't copy, and *p is then of no use.
func Detach[T any](p *T) bool { return detach(reflect.ValueOf(p).Elem(), 0) }

// A copying says how to detach the values of a type.
type copying struct {
	flat   bool
	opaque bool  // only its methods know what it shares, and may rely on that
	fields []int // those of a struct that aren't flat
}

var copyings mem.Memo[*copying]

func copyingOf(t reflect.Type) *copying { return copyings.Load(t, newCopying) }

func newCopying(t reflect.Type) *copying {
	c := &copying{flat: true}
	switch {
	case !mem.HasPointers(t), t.Kind() == reflect.String, t == timeType, t == addressType:
	case t.Kind() == reflect.Array:
		c.flat = IsFlat(t.Elem())
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if !IsFlat(t.Field(i).Type) {
				c.flat, c.fields = false, append(c.fields, i)
				c.opaque = c.opaque || isPrivate(t, i) || decodesItself(t)
			}
		}
	default:
		c.flat = false
	}
	return c
}

// maxDepth ends the walk of a cycle, which a method may have made.
const maxDepth = 1000

// detach takes a v that can be set, and whose own memory is the caller's already.
func detach(v reflect.Value, depth int) bool {
	c := copyingOf(v.Type())
	depth++
	switch kind := v.Kind(); {
	case c.flat:
	case c.opaque || depth > maxDepth:
		return v.IsZero()
	case kind == reflect.Struct:
		for _, i := range c.fields {
			if !detach(field(v, i), depth) {
				return false
			}
		}
	case kind == reflect.Array:
		return detachElements(v, depth)
	case v.IsNil():
	case kind == reflect.Slice:
		own := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(own, v)
		v.Set(own)
		return detachElements(own, depth)
	case kind == reflect.Pointer:
		own := settable(v.Elem())
		v.Set(own.Addr())
		return detach(own, depth)
	case kind == reflect.Interface:
		return detachBoxed(v, depth)
	case kind == reflect.Map:
		return detachMap(v, depth)
	default: // a function, a channel or an unsafe.Pointer
		return false
	}
	return true
}

func detachElements(v reflect.Value, depth int) bool {
	if IsFlat(v.Type().Elem()) {
		return true
	}
	for i := range v.Len() {
		if !detach(v.Index(i), depth) {
			return false
		}
	}
	return true
}

func detachBoxed(v reflect.Value, depth int) bool {
	if IsFlat(v.Elem().Type()) {
		return true
	}
	own := settable(v.Elem())
	ok := detach(own, depth)
	v.Set(own)
	return ok
}

func detachMap(v reflect.Value, depth int) bool {
	t := v.Type()
	own := reflect.MakeMapWithSize(t, v.Len())
	key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for members := v.MapRange(); members.Next(); {
		key.SetIterKey(members)
		value.SetIterValue(members)
		if !detach(key, depth) || !detach(value, depth) {
			return false
		}
		own.SetMapIndex(key, value)
	}
	v.Set(own)
	return true
}
