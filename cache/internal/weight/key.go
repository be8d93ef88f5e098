package weight

import (
	"reflect"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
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
			size += ownKey(mem.Settable(v.Field(i)))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			size += ownKey(v.Index(i))
		}
	case kind == reflect.Interface && !v.IsNil():
		inner := mem.CopyOf(v.Elem())
		size = ownKey(inner) + boxSize(inner.Type())
		v.Set(inner)
	}
	return size
}
