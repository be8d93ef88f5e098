package mem

import (
	"reflect"
	"unsafe"
)

// A Type turns the address of a value into a reflect.Value or an interface without
// the look-ups that reflect.NewAt and a type assertion repeat on every call.
type Type struct {
	// Not embedded: a wrapper of MethodByName would keep the linker from dropping unused methods in the whole program.
	Type    reflect.Type
	pointer unsafe.Pointer // the type word of *T
}

// TypeOf returns the Type of t.
func TypeOf(t reflect.Type) Type {
	return Type{t, Unbox(reflect.Zero(reflect.PointerTo(t)).Interface()).Type}
}

// Pointer returns p as a *T.
func (t *Type) Pointer(p unsafe.Pointer) any { return Box(t.pointer, p) }

// At returns the settable value at p.
func (t *Type) At(p unsafe.Pointer) reflect.Value { return reflect.ValueOf(t.Pointer(p)).Elem() }

// New allocates a zero value.
func (t *Type) New() unsafe.Pointer { return reflect.New(t.Type).UnsafePointer() }

// Methods is the method table of some *T for one interface type.
type Methods struct{ table unsafe.Pointer }

// MethodsOf returns the table of *T for the interface type I, which *T must implement.
func MethodsOf[I any](t Type) Methods {
	v := t.Pointer(nil).(I)
	return Methods{(*Interface)(unsafe.Pointer(&v)).Type}
}

// Bind returns the *T at p as an I, which must be the type that m was made for.
func Bind[I any](m Methods, p unsafe.Pointer) I {
	return *(*I)(unsafe.Pointer(&Interface{m.table, p}))
}

// HasPointers reports whether the collector scans values of type t.
func HasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if HasPointers(f.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

// PointerShaped reports whether an interface holds a value of type t in its data word,
// rather than behind it.
func PointerShaped(t reflect.Type) bool {
	return t.Size() == unsafe.Sizeof(uintptr(0)) && Unbox(reflect.Zero(t).Interface()).Data == nil
}
