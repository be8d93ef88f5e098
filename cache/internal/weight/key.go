package weight

import (
	"reflect"
	"strings"
	"time"
)

// Key replaces the strings in the key *p by copies, and returns the bytes that it then keeps alive.
// The caller's strings may be parts of larger ones, or views of bytes that will change.
// What the key's pointers point to is someone else's, and isn't counted.
func Key[K comparable](p *K) int { return ownKey(reflect.ValueOf(p).Elem()) }

func ownKey(v reflect.Value) (size int) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(strings.Clone(v.String()))
		return Allocation(v.Len())
	case v.Type() == timeType:
		return zoneSize(v.Interface().(time.Time))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			size += ownKey(field(v, i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			size += ownKey(v.Index(i))
		}
	case kind == reflect.Interface && !v.IsNil():
		inner := settable(v.Elem())
		size = ownKey(inner) + boxSize(inner.Type())
		v.Set(inner)
	}
	return size
}

// settable returns a copy of v that has an address.
func settable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// field returns a field of the addressable v without the restrictions on a private one.
// The address and the type are the field's own, so the collector sees nothing new.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
