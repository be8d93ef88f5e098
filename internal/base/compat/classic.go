//go:build !(go1.27 && goexperiment.jsonv2)

package compat

import "reflect"

// V2 reports whether encoding/json runs on encoding/json/v2.
const V2 = false

// The streaming method sets, or nil if there are none.
var (
	MarshalerTo     reflect.Type
	UnmarshalerFrom reflect.Type
)

// A TypeError has the fields of a json.UnmarshalTypeError, so that a pointer to one converts to the other.
type TypeError struct {
	Value  string
	Type   reflect.Type
	Offset int64
	Struct string
	Field  string
}

// SetCause records the error behind a mismatch, where the type has a field for it.
func SetCause(*TypeError, error) {}

// SyntaxErrorOf converts a tokenizer's error as encoding/json does. It returns nil for others.
func SyntaxErrorOf(error) error { return nil }

// Unquote returns the value of the JSON string s, which must be well-formed UTF-8 and UTF-16.
// Only V2 has this rule.
func Unquote(string) (string, error) { panic("compat: Unquote needs V2") }

// MarshalWrapped returns the JSON of the field of the wrapper struct v. An error tells the place that
// the field has in the whole output, which where returns as a JSON Pointer and an offset.
func MarshalWrapped(any, EncodeSettings, func() (string, int)) ([]byte, error) {
	panic("compat: MarshalWrapped needs V2")
}

// UnmarshalMatching decodes with settings that only V2 has.
func UnmarshalMatching([]byte, any, Matching) error { panic("compat: UnmarshalMatching needs V2") }
