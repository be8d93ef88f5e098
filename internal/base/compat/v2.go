//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"encoding/json/jsontext"
	"reflect"
)

// V2 reports whether encoding/json runs on encoding/json/v2.
const V2 = true

type (
	// Options is that of jsontext, for the files that can't import it.
	Options = jsontext.Options
	// TextEncoder is the Encoder of jsontext.
	TextEncoder = jsontext.Encoder
	// TextDecoder is its Decoder.
	TextDecoder = jsontext.Decoder
)

// The streaming method sets, or nil if there are none.
var (
	MarshalerTo     = reflect.TypeFor[interface{ MarshalJSONTo(*jsontext.Encoder) error }]()
	UnmarshalerFrom = reflect.TypeFor[interface{ UnmarshalJSONFrom(*jsontext.Decoder) error }]()
)

// A TypeError has the fields of a json.UnmarshalTypeError, so that a pointer to one converts to the other.
type TypeError struct {
	Value  string
	Type   reflect.Type
	Offset int64
	Struct string
	Field  string
	Err    error
}

// SetCause records the error behind a mismatch, where the type has a field for it.
func SetCause(e *TypeError, cause error) { e.Err = cause }

// SyntaxErrorOf converts a tokenizer's error as encoding/json does. It returns nil for others.
func SyntaxErrorOf(err error) error {
	if _, ok := err.(*jsontext.SyntacticError); !ok {
		return nil
	}
	return Unmarshal([]byte("0"), &FailingJSON{Err: err})
}

// Unquote returns the value of the JSON string s, which must be well-formed UTF-8 and UTF-16.
// Only V2 has this rule.
func Unquote(s string) (string, error) {
	b, err := jsontext.AppendUnquote(nil, s)
	if err != nil {
		return "", SyntaxErrorOf(err)
	}
	return string(b), nil
}
