//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"bytes"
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

// MarshalWrapped returns the JSON of the field of the wrapper struct v. An error tells the place that
// the field has in the whole output, which where returns as a JSON Pointer and an offset.
func MarshalWrapped(v any, s EncodeSettings, where func() (pointer string, offset int)) ([]byte, error) {
	var out bytes.Buffer
	enc := jsontext.NewEncoder(&out, defaultOptionsV1(), jsontext.EscapeForHTML(s.EscapeHTML),
		jsonv2.Deterministic(s.Sorted), jsonv2.FormatNilSliceAsNull(s.NilAsNull), jsonv2.FormatNilMapAsNull(s.NilAsNull))
	err := jsonv2.MarshalEncode(enc, v)
	if err == nil {
		return out.Bytes()[len(WrapperStart) : out.Len()-len("}\n")], nil
	}
	pointer, offset := where()
	shift := int64(offset - len(WrapperStart))
	if _, cause := AsMarshalerError(err); cause != nil {
		// A smaller offset is not the tokenizer's, but part of the method's own error.
		if syntax, offset := AsSyntaxError(*cause); syntax != nil && syntax == *cause && *offset >= enc.OutputOffset() {
			*cause = shifted(syntax, shift)
		}
	} else if refusal := AsUnsupportedValueError(err); refusal != nil {
		// Only the text of this error has the place. One within a catch-all counts from its start, and stays.
		var moved jsontext.SyntacticError
		var inner string
		cause, place, _ := strings.Cut(strings.TrimPrefix(*refusal, "jsontext: "), " within ")
		if _, err := fmt.Sscanf(place, "%q after offset %d", &inner, &moved.ByteOffset); err == nil && strings.HasPrefix(inner, "/"+WrapperField) {
			moved.Err, moved.ByteOffset = errors.New(cause), moved.ByteOffset+shift
			moved.JSONPointer = jsontext.Pointer(pointer + strings.TrimPrefix(inner, "/"+WrapperField))
			*refusal = moved.Error()
		}
	}
	return nil, err
}

// shifted returns a copy of a json.SyntaxError, which may be a user's, with shift added to its Offset.
func shifted(syntax error, shift int64) error {
	original := reflect.ValueOf(syntax).Elem()
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	moved, offset := AsSyntaxError(clone.Interface().(error))
	*offset += shift
	return moved
}

// UnmarshalMatching decodes with settings that only V2 has.
func UnmarshalMatching(data []byte, v any, m Matching) error {
	options := []jsonv2.Options{
		defaultOptionsV1(), jsonv2.MatchCaseInsensitiveNames(!m.ExactCase),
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
	*v = newNumber(text)
	return err
})
