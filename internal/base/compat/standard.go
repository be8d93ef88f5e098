package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
)

// This file is the JSON engine's only way to encoding/json. Where the engine is built into that
// package, and so can't import it, brisk go swaps this file for one with the same names.

// BuiltIn reports whether the engine is part of the standard encoding/json. The program has then
// opted into nothing, so brisk's tags, unions, methods and types have no effect.
const BuiltIn = false

// No package initialiser of the JSON engine may read these: under brisk go they are set later.
var (
	Number     = reflect.TypeFor[json.Number]()
	RawMessage = reflect.TypeFor[json.RawMessage]()

	EmptyNumber any = json.Number("")
)

// Marshal is [json.Marshal].
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal is [json.Unmarshal].
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// Valid is [json.Valid].
func Valid(data []byte) bool { return json.Valid(data) }

// Compact is [json.Compact].
func Compact(dst *bytes.Buffer, src []byte) error { return json.Compact(dst, src) }

// Indent is [json.Indent].
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return json.Indent(dst, src, prefix, indent)
}

// HTMLEscape is [json.HTMLEscape].
func HTMLEscape(dst *bytes.Buffer, src []byte) { json.HTMLEscape(dst, src) }

// NewEncoder is [json.NewEncoder].
func NewEncoder(w io.Writer) *json.Encoder { return json.NewEncoder(w) }

// NewDecoder is [json.NewDecoder].
func NewDecoder(r io.Reader) *json.Decoder { return json.NewDecoder(r) }

// Delim returns a bracket as a [json.Delim].
func Delim(bracket byte) any { return json.Delim(bracket) }

// NewTypeError returns the [json.UnmarshalTypeError] whose fields e is.
func NewTypeError(e *TypeError) error { return (*json.UnmarshalTypeError)(e) }

// NewInvalidUnmarshalError returns a [json.InvalidUnmarshalError].
func NewInvalidUnmarshalError(t reflect.Type) error { return &json.InvalidUnmarshalError{Type: t} }

// NewUnsupportedTypeError returns a [json.UnsupportedTypeError].
func NewUnsupportedTypeError(t reflect.Type) error { return &json.UnsupportedTypeError{Type: t} }

// NewUnsupportedValueError returns a [json.UnsupportedValueError].
func NewUnsupportedValueError(v reflect.Value, text string) error {
	return &json.UnsupportedValueError{Value: v, Str: text}
}

// TypeErrorOf returns the fields of err if it is a [json.UnmarshalTypeError] itself, and otherwise nil.
func TypeErrorOf(err error) *TypeError {
	e, _ := err.(*json.UnmarshalTypeError)
	return (*TypeError)(e)
}

// AsTypeError returns the fields of the [json.UnmarshalTypeError] that err is or wraps.
func AsTypeError(err error) (*TypeError, bool) {
	e, ok := errors.AsType[*json.UnmarshalTypeError](err)
	return (*TypeError)(e), ok
}

// AsSyntaxError returns the [json.SyntaxError] that err is or wraps and its Offset, or nil.
func AsSyntaxError(err error) (syntax error, offset *int64) { //nolint:staticcheck // the error is what was found
	if e, _ := errors.AsType[*json.SyntaxError](err); e != nil {
		return e, &e.Offset
	}
	return nil, nil
}

// AsMarshalerError returns the fields of the [json.MarshalerError] that err is or wraps, or nil.
func AsMarshalerError(err error) (typ *reflect.Type, cause *error) {
	if e, _ := errors.AsType[*json.MarshalerError](err); e != nil {
		return &e.Type, &e.Err
	}
	return nil, nil
}

// AsUnsupportedValueError returns the Str of the [json.UnsupportedValueError] that err is or wraps, or nil.
func AsUnsupportedValueError(err error) (text *string) {
	if e, _ := errors.AsType[*json.UnsupportedValueError](err); e != nil {
		return &e.Str
	}
	return nil
}
