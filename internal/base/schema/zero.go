package schema

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// AsksIsZero reports whether `omitzero` asks a value of type t, and doesn't look at it.
func AsksIsZero(t reflect.Type) bool { return t.Implements(IsZeroer) || Has(t, IsZeroer) }

// IsZeroMethod returns a function that asks the t at p, but never through a nil pointer.
// Unless that t is addressable, a method with a pointer receiver gets a copy.
func IsZeroMethod(t mem.Type, addressable bool) func(p unsafe.Pointer) bool {
	switch {
	case t.Type == Time:
		return func(p unsafe.Pointer) bool { return (*time.Time)(p).IsZero() }
	case t.Type.Kind() == reflect.Interface:
		return func(p unsafe.Pointer) bool {
			v := t.At(p).Elem()
			return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(Zeroer).IsZero()
		}
	case t.Type.Kind() == reflect.Pointer:
		methods := mem.MethodsOf[Zeroer](mem.TypeOf(t.Type.Elem()))
		return func(p unsafe.Pointer) bool {
			p = *(*unsafe.Pointer)(p)
			return p == nil || mem.Bind[Zeroer](methods, p).IsZero()
		}
	}
	methods := mem.MethodsOf[Zeroer](t)
	if addressable || t.Type.Implements(IsZeroer) {
		return func(p unsafe.Pointer) bool { return mem.Bind[Zeroer](methods, p).IsZero() }
	}
	return func(p unsafe.Pointer) bool { // the method may change or keep its receiver
		clone := t.New()
		t.At(clone).Set(t.At(p))
		return mem.Bind[Zeroer](methods, clone).IsZero()
	}
}
