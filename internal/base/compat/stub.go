package compat

import "reflect"

// A Marshaler has the method of a json.Marshaler.
type Marshaler interface{ MarshalJSON() ([]byte, error) }

// An Unmarshaler has the method of a json.Unmarshaler.
type Unmarshaler interface{ UnmarshalJSON([]byte) error }

// The standard errors have private fields, and Go 1.27 rewrites some errors of methods. To get
// the same error without running a user's code twice, the engines pass its result to the
// standard library through one of these stubs.

// FailingJSON has JSON methods with a fixed result.
type FailingJSON struct {
	Out []byte
	Err error
}

// MarshalJSON returns the result.
func (f FailingJSON) MarshalJSON() ([]byte, error) { return f.Out, f.Err }

// UnmarshalJSON returns the error.
func (f *FailingJSON) UnmarshalJSON([]byte) error { return f.Err }

// FailingText has text methods with a fixed result.
type FailingText struct {
	Out []byte
	Err error
}

// MarshalText returns the result.
func (f FailingText) MarshalText() ([]byte, error) { return f.Out, f.Err }

// UnmarshalText returns the error.
func (f *FailingText) UnmarshalText([]byte) error { return f.Err }

// FailingAppender has an AppendText that returns Err.
type FailingAppender struct{ Err error }

// AppendText returns the error.
func (f FailingAppender) AppendText(b []byte) ([]byte, error) { return b, f.Err }

// The name of a wrapper struct's field, and its JSON up to the value.
const (
	WrapperField = "brisk-wrapper"
	WrapperStart = `{"` + WrapperField + `":`
)

// WrapperStruct returns a struct type whose one field has type t, and the string option if quoted.
// Laid over a value of type t, it lets the standard library treat that as any other field.
func WrapperStruct(t reflect.Type, quoted bool) reflect.Type {
	tag := WrapperField
	if quoted {
		tag += ",string"
	}
	return reflect.StructOf([]reflect.StructField{{Name: "Value", Type: t, Tag: reflect.StructTag(`json:"` + tag + `"`)}})
}
