package schema

import (
	"encoding"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// Zeroer is what `omitzero` consults.
type Zeroer interface{ IsZero() bool }

// The types and method sets that formats treat specially.
var (
	Time = reflect.TypeFor[time.Time]()

	JSONMarshaler   = reflect.TypeFor[compat.Marshaler]()
	JSONUnmarshaler = reflect.TypeFor[compat.Unmarshaler]()
	TextAppender    = reflect.TypeFor[encoding.TextAppender]()
	TextMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	TextUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
	IsZeroer        = reflect.TypeFor[Zeroer]()
)

// JSONTextAppender is TextAppender if encoding/json calls that, and otherwise nil.
var JSONTextAppender = func() reflect.Type {
	if compat.V2 {
		return TextAppender
	}
	return nil
}()

// Has reports whether *t has the methods of the interface type methods, which may be nil.
// That is never so if t is a pointer or an interface.
func Has(t, methods reflect.Type) bool {
	if has, settled := byRegistration(t, methods); settled {
		return has
	}
	return methods != nil && reflect.PointerTo(t).Implements(methods)
}

// HasCodecMethods reports whether *t has a JSON or text method of either direction.
func HasCodecMethods(t reflect.Type) bool {
	return Offers(t, OnAddress, JSONMarshaler, TextAppender, TextMarshaler, compat.MarshalerTo,
		JSONUnmarshaler, TextUnmarshaler, compat.UnmarshalerFrom)
}

var jsonWriters = []reflect.Type{compat.MarshalerTo, JSONMarshaler, JSONTextAppender, TextMarshaler}

// EncodesItself reports whether *t has a method that writes its JSON.
func EncodesItself(t reflect.Type) bool {
	return Appends(t, true) || Offers(t, OnAddress, jsonWriters...)
}

// DecodesItself reports whether *t has a method that reads its JSON.
func DecodesItself(t reflect.Type) bool {
	return Offers(t, OnAddress, compat.UnmarshalerFrom, JSONUnmarshaler, TextUnmarshaler)
}

// Indirect returns T for an unnamed *T, and any other type as it is.
func Indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// A Class groups the kinds that formats treat alike but for their size.
type Class uint8

// The classes.
const (
	Other Class = iota
	Bool
	Int
	Uint
	Float
	String
)

// ClassOf returns the class of t's kind.
func ClassOf(t reflect.Type) Class {
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return Bool
	case k >= reflect.Int && k <= reflect.Int64:
		return Int
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return Uint
	case k == reflect.Float32 || k == reflect.Float64:
		return Float
	case k == reflect.String:
		return String
	}
	return Other
}
