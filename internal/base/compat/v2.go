//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// V2 reports whether encoding/json runs on encoding/json/v2.
const V2 = true

// The streaming method sets, or nil if there are none.
var (
	MarshalerTo     = reflect.TypeFor[jsonv2.MarshalerTo]()
	UnmarshalerFrom = reflect.TypeFor[jsonv2.UnmarshalerFrom]()
)

// SetCause records the error behind a mismatch, where the type has a field for it.
func SetCause(e *json.UnmarshalTypeError, cause error) { e.Err = cause }

// SyntaxErrorOf converts a tokenizer's error as encoding/json does. It returns nil for others.
func SyntaxErrorOf(err error) error {
	if _, ok := err.(*jsontext.SyntacticError); !ok {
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

// MarshalWrapped returns the JSON of the field of the wrapper struct v. An error tells the place that
// the field has in the whole output, which where returns as a JSON Pointer and an offset.
func MarshalWrapped(v any, s EncodeSettings, where func() (pointer string, offset int)) ([]byte, error) {
	var out bytes.Buffer
	enc := jsontext.NewEncoder(&out, json.DefaultOptionsV1(), jsontext.EscapeForHTML(s.EscapeHTML),
		jsonv2.Deterministic(s.Sorted), jsonv2.FormatNilSliceAsNull(s.NilAsNull), jsonv2.FormatNilMapAsNull(s.NilAsNull))
	err := jsonv2.MarshalEncode(enc, v)
	if err == nil {
		return out.Bytes()[len(WrapperStart) : out.Len()-len("}\n")], nil
	}
	pointer, offset := where()
	shift := int64(offset - len(WrapperStart))
	if failure, ok := errors.AsType[*json.MarshalerError](err); ok {
		// A smaller offset is not the tokenizer's, but part of the method's own error.
		if syntax, ok := failure.Err.(*json.SyntaxError); ok && syntax.Offset >= enc.OutputOffset() {
			moved := *syntax
			moved.Offset += shift
			failure.Err = &moved
		}
	} else if refusal, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
		// Only the text of this error has the place. One within a catch-all counts from its start, and stays.
		var moved jsontext.SyntacticError
		var inner string
		cause, place, _ := strings.Cut(strings.TrimPrefix(refusal.Str, "jsontext: "), " within ")
		if _, err := fmt.Sscanf(place, "%q after offset %d", &inner, &moved.ByteOffset); err == nil && strings.HasPrefix(inner, "/"+WrapperField) {
			moved.Err, moved.ByteOffset = errors.New(cause), moved.ByteOffset+shift
			moved.JSONPointer = jsontext.Pointer(pointer + strings.TrimPrefix(inner, "/"+WrapperField))
			refusal.Str = moved.Error()
		}
	}
	return nil, err
}

// Unmarshal decodes with settings that only V2 has.
func Unmarshal(data []byte, v any, m Matching) error {
	options := []jsonv2.Options{
		json.DefaultOptionsV1(), jsonv2.MatchCaseInsensitiveNames(!m.ExactCase),
		jsontext.AllowDuplicateNames(!m.Unique), jsonv2.RejectUnknownMembers(m.RejectUnknown),
	}
	if m.UseNumber {
		options = append(options, jsonv2.WithUnmarshalers(numbersAsText))
	}
	return jsonv2.Unmarshal(data, v, options...)
}

var numbersAsText = jsonv2.UnmarshalFromFunc(func(dec *jsontext.Decoder, v *any) error {
	if dec.PeekKind() != '0' || *v != nil {
		return errors.ErrUnsupported
	}
	text, err := dec.ReadValue()
	*v = json.Number(text)
	return err
})
