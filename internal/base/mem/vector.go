package mem

import (
	"reflect"
	"unsafe"
)

// A vector is a slice whose element type is known only at run time. Reflection allocates,
// copies and clears it, so the collector sees all three. It must not be moved after init.
type vector struct {
	Slice
	value reflect.Value // Slice, with its real type
}

func (v *vector) init(slice *Type) { v.value = slice.At(unsafe.Pointer(&v.Slice)) }

// renew points v at fresh memory for at least n elements.
func (v *vector) renew(n int) {
	v.Slice = Slice{}
	v.value.Grow(n)
}
