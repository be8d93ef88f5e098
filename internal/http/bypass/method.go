package bypass

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

func jsonMethod(t reflect.Type, way schema.Direction) method {
	if way == schema.Decoding && (schema.Has(t, schema.JSONUnmarshaler) || schema.Has(t, compat.UnmarshalerFrom)) ||
		way == schema.Encoding && (schema.Has(t, schema.JSONMarshaler) || schema.Has(t, compat.MarshalerTo) || schema.Appends(t, true)) {
		return ownMethod
	}
	return textMethodOf(t, way)
}

// compareMethods says how a format gets around JSON if it calls the method here of a t, or returns "".
func compareMethods(t reflect.Type, way schema.Direction, inJSON, here method) string {
	switch {
	case inJSON == here && here != ownMethod:
		return ""
	case here == noMethod:
		return fmt.Sprintf("it doesn't call the method that JSON does of %v", t)
	case inJSON == noMethod && schema.ClassOf(t) != schema.Other, inJSON == noMethod && isBytes(t):
		return "" // JSON has all of it
	case isRecord(t) && (here == ownMethod || !jsonIsText(t)), textMethodOf(t, way) == noMethod:
		// A record's binary form is often meant for storage.
		return fmt.Sprintf("it calls a method of %v that JSON doesn't", t)
	case way == schema.Encoding && inJSON == ownMethod && !jsonIsText(t):
		return fmt.Sprintf("the JSON of %v is not its text", t)
	}
	return "" // a scalar, such as a UUID or a decimal
}

// isRecord reports whether t has fields of its own to show, as a nullable scalar has not.
func isRecord(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && len(schema.Resolve(t, schema.Rules{}).Fields) > 0 && !schema.IsNullable(t)
}

func isBytes(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() == reflect.Uint8
}

// jsonIsText reports whether a sample of t has the same JSON and text, but for quotes. That tells
// a decimal, which has a JSON method for the sake of numbers, from a secret, which has one to hide.
func jsonIsText(t reflect.Type) (same bool) {
	sample := reflect.New(t)
	if t.Kind() == reflect.String {
		sample.Elem().SetString("sample")
	}
	writer, ok := sample.Interface().(encoding.TextMarshaler)
	if !ok {
		return false
	}
	defer func() {
		if recover() != nil { // a method need not expect a value that no constructor has made
			same = false
		}
	}()
	text, textErr := writer.MarshalText()
	data, jsonErr := json.Marshal(writer)
	if textErr != nil || jsonErr != nil {
		return textErr != nil && jsonErr != nil
	}
	var unquoted string // which null leaves empty
	return string(data) == string(text) || json.Unmarshal(data, &unquoted) == nil && unquoted == string(text)
}
