//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"
)

// V2 reports whether encoding/json runs on encoding/json/v2.
const V2 = true

// MarshalerTo and UnmarshalerFrom are the streaming method sets, or nil if there are none.
var MarshalerTo, UnmarshalerFrom = reflect.TypeFor[jsonv2.MarshalerTo](), reflect.TypeFor[jsonv2.UnmarshalerFrom]()

// SetCause records the error behind a mismatch, where the type has a field for it.
func SetCause(e *json.UnmarshalTypeError, cause error) { e.Err = cause }

// SyntaxErrorOf converts a tokenizer's error as encoding/json does. It returns nil for others.
func SyntaxErrorOf(err error) error {
	if _, ok := err.(*jsontext.SyntacticError); !ok { //nolint:errorlint // wrapped errors don't count
		return nil
	}
	return json.Unmarshal([]byte("0"), &FailingJSON{Err: err})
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
