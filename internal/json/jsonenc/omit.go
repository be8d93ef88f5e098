package jsonenc

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// omissionTests returns the tests for leaving out the field f at offset: a probe, unless its mask
// is zero, and then a function, unless that is nil.
func omissionTests(f *schema.Field, offset int, m mode, aligned bool) (test probe, absent omitFunc) {
	t, k := mem.TypeOf(f.Type), f.Type.Kind()
	if f.OmitZero && schema.IsOptional(f.Type) {
		if aligned {
			return probeOf(reflect.TypeFor[schema.Presence](), offset, false), nil
		}
		return probe{}, func(p unsafe.Pointer) bool { return *(*schema.Presence)(p) == schema.Absent }
	}
	var empty, zero omitFunc // for omitempty and omitzero, where the probe alone can't tell
	zeroer := f.OmitZero && schema.AsksIsZero(f.Type)
	// A probe may not come before a method that Go 1.27 would call first.
	if aligned && (f.OmitEmpty || f.OmitZero) && (!zeroer || k == reflect.Pointer || f.OmitEmpty && !compat.V2) {
		test = probeOf(f.Type, offset, f.OmitEmpty)
	}
	if f.OmitEmpty && k != reflect.Struct && (test.mask == 0 || k == reflect.Map) {
		empty = emptinessTest(t)
	}
	switch {
	case zeroer:
		zero = schema.IsZeroMethod(t, m&addressable != 0)
	case f.OmitZero && test.mask == 0:
		zero = func(p unsafe.Pointer) bool { return t.At(p).IsZero() }
	}
	switch {
	case empty == nil:
		return test, zero
	case zero == nil:
		return test, empty
	case compat.V2:
		return test, func(p unsafe.Pointer) bool { return zero(p) || empty(p) }
	}
	return test, func(p unsafe.Pointer) bool { return empty(p) || zero(p) }
}

// probeOf knows the kinds whose zero value, or empty one, shows in one aligned word.
func probeOf(t reflect.Type, offset int, empty bool) probe {
	const all = math.MaxUint
	k := t.Kind()
	switch {
	case k == reflect.String, k == reflect.Slice && empty:
		return probe{mask: all, offset: offset + int(wordSize)}
	case k == reflect.Slice, k == reflect.Pointer, k == reflect.Map, k == reflect.Interface:
		return probe{mask: all, offset: offset}
	case schema.ClassOf(t) == schema.Other || t.Size() > wordSize:
		return probe{}
	}
	// Building the mask in memory makes it right for either byte order.
	var word uint64
	within := offset % int(wordSize)
	field := unsafe.Add(unsafe.Pointer(&word), within)
	switch t.Kind() {
	case reflect.Float32: // -0 is zero too
		*(*uint32)(field) = math.MaxInt32
	case reflect.Float64:
		*(*uint64)(field) = math.MaxInt64
	default:
		for i := range int(t.Size()) {
			mem.Store8(field, i, 0xff)
		}
	}
	return probe{mask: *(*uintptr)(unsafe.Pointer(&word)), offset: offset - within}
}

// emptinessTest returns what omitempty asks of a t, or nil if a t is never empty.
func emptinessTest(t mem.Type) omitFunc {
	k := t.Type.Kind()
	switch {
	case k == reflect.String, k == reflect.Slice, k == reflect.Map, k == reflect.Array:
		return func(p unsafe.Pointer) bool { return t.At(p).Len() == 0 }
	case k == reflect.Pointer, k == reflect.Interface, schema.ClassOf(t.Type) != schema.Other:
		return func(p unsafe.Pointer) bool { return t.At(p).IsZero() }
	}
	return nil
}
