package mem

import "reflect"

// CopyOf returns a shallow copy of v that has an address.
func CopyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Settable returns v with an address, and usable though it is an unexported field. If v has no address
// it is copied, so then it must not be such a field. A Value that isn't valid stays as it is.
func Settable(v reflect.Value) reflect.Value {
	switch {
	case !v.IsValid() || v.CanSet():
		return v
	case v.CanAddr(): // the address and the type are the field's own, so the collector sees nothing new
		return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	return CopyOf(v)
}
