package jsondec

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file puts errors into words for the sender of the input: in terms of JSON, and not of Go types.

// firstBytes is the inverse of kindName.
var firstBytes = map[string]byte{"string": '"', "object": '{', "array": '[', "bool": 't', "null": 'n', "number": '0'}

// Reason puts an error of decoding into plain words, as far as it can without the input.
func Reason(err error) string {
	if mismatch, ok := compat.AsTypeError(err); ok {
		kind, text, _ := strings.Cut(mismatch.Value, " ")
		return mismatchReason(mismatch, firstBytes[kind], text)
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return "a string that isn't base64"
	}
	if bad, ok := errors.AsType[*time.ParseError](err); ok && bad.Layout == time.RFC3339 || strings.HasPrefix(err.Error(), "Time.UnmarshalJSON") {
		return "expected " + wanted(schema.Time)
	}
	// These errors have no type of their own, so only their text tells them.
	switch text := strings.TrimPrefix(err.Error(), "json: "); {
	case strings.HasPrefix(text, "invalid use of ,string"):
		return "expected a value of the right kind inside a string"
	case strings.HasPrefix(text, "invalid number literal"):
		return "expected a number, found a string"
	default:
		return text
	}
}

// GuardedReason is Reason for an error that may not be about the input, and so may name Go types or hosts.
func GuardedReason(err error) string {
	reason := Reason(err)
	if syntax, _ := compat.AsSyntaxError(err); syntax != nil || !strings.HasSuffix(err.Error(), reason) || strings.HasPrefix(reason, "unknown field ") {
		return reason
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return "the input ends too early"
	}
	return "the input could not be decoded"
}

// mismatchReason is for a value with the given first byte and text, unquoted.
func mismatchReason(err *compat.TypeError, first byte, text string) string {
	if err.Type == nil {
		return "unexpected " + err.Value
	}
	t := schema.Indirect(err.Type)
	class := schema.ClassOf(t)
	numeric := class == schema.Int || class == schema.Uint || class == schema.Float
	switch {
	case schema.HasCodecMethods(t):
	case numeric && strings.HasPrefix(err.Value, "number "):
		return numberReason(t, err.Value[len("number "):])
	case numeric && first == '"' && number.Valid(text):
		return "a number in quotes"
	case class == schema.Bool && first == '"' && (text == "true" || text == "false"):
		return text + " in quotes"
	case first == '"' && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string that isn't base64"
	case wanted(t) == valueName(first), numeric && isNumber(first): // it has the string option
		return "expected a value of the right kind inside a string"
	}
	return "expected " + wanted(t) + ", found " + valueName(first)
}

// numberReason says why a number doesn't fit.
func numberReason(t reflect.Type, text string) string {
	switch class := schema.ClassOf(t); {
	case !number.Valid(text):
		return "expected " + wanted(t) + ", found other text"
	case class == schema.Float:
		return "a number that is too large"
	case strings.ContainsAny(text, ".eE"):
		return "expected an integer, found a number with a fraction or an exponent"
	case class == schema.Int:
		return fmt.Sprintf("an integer outside the range %d to %d", int64(-1)<<(t.Bits()-1), uint64(1)<<(t.Bits()-1)-1)
	}
	return fmt.Sprintf("an integer outside the range 0 to %d", ^uint64(0)>>(64-t.Bits()))
}

// wanted names the JSON that t holds.
func wanted(t reflect.Type) string {
	switch class, kind := schema.ClassOf(t), t.Kind(); {
	case t == schema.Time:
		return `a time such as "2006-01-02T15:04:05Z"`
	case t == compat.Number, class == schema.Float && !schema.HasCodecMethods(t):
		return "a number"
	case class == schema.String, schema.Has(t, schema.TextUnmarshaler):
		return "a string"
	case class == schema.Bool:
		return "true or false"
	case class != schema.Other:
		return "an integer"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string of base64"
	case kind == reflect.Slice, kind == reflect.Array:
		return "an array"
	case kind == reflect.Struct, kind == reflect.Map, schema.UnionOf(t) != nil:
		return "an object"
	}
	return "null"
}

// valueName names the value that starts with first, for people.
func valueName(first byte) string {
	switch kind := kindName(first); kind {
	case "object", "array":
		return "an " + kind
	case "bool":
		return "true or false"
	case "null":
		return kind
	default:
		return "a " + kind
	}
}
