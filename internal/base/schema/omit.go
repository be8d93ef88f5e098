package schema

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// This file has the meaning of omitempty and omitzero, which in every format is that of encoding/json.

// An OmitTest reports whether the value at p is left out.
type OmitTest func(p unsafe.Pointer) bool

// An Omission says when a field is left out. An engine uses Test, or else Probe and then Rest.
type Omission struct {
	// Test is the whole rule, or nil if the field is always written.
	Test OmitTest
	// Probe is a test that needs no call, unless its Size is 0.
	Probe Probe
	// Rest is what is left to ask about a field that Probe doesn't leave out, or nil.
	Rest OmitTest
}

// A Probe leaves a field out if the integer of Size bytes at Offset in it has none of Bits.
type Probe struct {
	Offset, Size int
	Bits         uint64
}

// OmissionOf returns the rule for f. Unless f is addressable, an IsZero with a pointer receiver gets a copy.
func OmissionOf(f *Field, addressable bool) (o Omission) {
	if IsOptional(f.Type) { // whatever its tag says, since null would tell a reader to clear the field
		o.Test = func(p unsafe.Pointer) bool { return *(*Presence)(p) == Absent }
		o.Probe = probeOf(reflect.TypeFor[Presence](), false)
		return o
	}
	if !f.OmitEmpty && !f.OmitZero {
		return o
	}
	t := mem.TypeOf(f.Type)
	var empty, zero, method OmitTest
	if f.OmitEmpty {
		empty = EmptyTest(t)
	}
	if f.OmitZero && AsksIsZero(f.Type) {
		method = isZeroMethod(t, addressable)
		zero = method
	} else if f.OmitZero {
		zero = ZeroTest(t)
	}
	o.Test = either(empty, zero)
	// A probe may not come before a method that Go 1.27 would call first.
	if method == nil || f.Type.Kind() == reflect.Pointer || f.OmitEmpty && !compat.V2 {
		o.Probe, o.Rest = probeOf(f.Type, f.OmitEmpty), method
	}
	if f.Type.Kind() == reflect.Map { // which may be empty and not nil
		o.Rest = either(empty, method)
	}
	return o
}

// either joins two tests, of which any may be nil, in the order that the toolchain has them.
func either(empty, zero OmitTest) OmitTest {
	switch {
	case empty == nil:
		return zero
	case zero == nil:
		return empty
	case compat.V2:
		return func(p unsafe.Pointer) bool { return zero(p) || empty(p) }
	}
	return func(p unsafe.Pointer) bool { return empty(p) || zero(p) }
}

// probeOf knows the kinds whose zero value, or empty one, shows in one integer.
func probeOf(t reflect.Type, empty bool) Probe {
	const word = int(unsafe.Sizeof(uintptr(0)))
	kind, size := t.Kind(), int(t.Size())
	switch {
	case kind == reflect.String, kind == reflect.Slice && empty:
		return Probe{Offset: word, Size: word, Bits: math.MaxUint} // the length
	case kind == reflect.Slice, kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Interface:
		return Probe{Size: word, Bits: math.MaxUint}
	case ClassOf(t) == Other:
		return Probe{}
	case ClassOf(t) == Float:
		return Probe{Size: size, Bits: 1<<(8*size-1) - 1} // without the sign, as -0 is zero too
	}
	return Probe{Size: size, Bits: math.MaxUint64 >> (64 - 8*size)}
}

func (probe Probe) test() OmitTest {
	return func(p unsafe.Pointer) bool {
		return mem.LoadUnsigned(unsafe.Add(p, probe.Offset), probe.Size)&probe.Bits == 0
	}
}

// EmptyTest returns what omitempty asks of a t, or nil if a t is never empty.
func EmptyTest(t mem.Type) OmitTest {
	probe := probeOf(t.Type, true)
	switch kind := t.Type.Kind(); {
	case kind == reflect.Map:
		m := mem.MapOf(t.Type)
		return func(p unsafe.Pointer) bool { return *(*unsafe.Pointer)(p) == nil || m.Len(p) == 0 }
	case kind == reflect.Array && t.Type.Len() == 0:
		return func(unsafe.Pointer) bool { return true }
	case probe.Size > 0:
		return probe.test()
	}
	return nil
}

// ZeroTest returns a test for the zero value of t, which calls no method.
func ZeroTest(t mem.Type) OmitTest {
	if probe := probeOf(t.Type, false); probe.Size > 0 {
		return probe.test()
	}
	return func(p unsafe.Pointer) bool { return t.At(p).IsZero() }
}

// AsksIsZero reports whether `omitzero` asks a value of type t, and doesn't look at it.
func AsksIsZero(t reflect.Type) bool { return Offers(t, OnValue|OnAddress, IsZeroer) }

// isZeroMethod returns a test that asks the t at p, but never through a nil pointer.
func isZeroMethod(t mem.Type, addressable bool) OmitTest {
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
