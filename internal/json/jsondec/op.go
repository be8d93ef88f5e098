package jsondec

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file chooses the op of a type.

// An op says how to decode one Go type.
type op uint8

// The assembly relies on the order of the first five.
const (
	opString op = iota
	opInteger
	opFloat64
	opFloat32
	opBool
	opStruct
	opSlice
	opPointer
	opAny // an empty interface
	opArray
	opBytes         // a slice of bytes, from base64 or from an array
	opMap           // any map but the next four
	opStringMap     // map[string]string
	opAnyMap        // map[string]any
	opWordMap       // a map from strings to 64-bit numbers
	opRawMap        // map[string]json.RawMessage
	opInterface     // one with methods
	opTime          // time.Time, without a call of its method
	opRaw           // json.RawMessage, likewise
	opNumber        // json.Number
	opQuoted        // a field with the string option
	opUnmarshaler   // by UnmarshalJSON
	opText          // by UnmarshalText
	opStandard      // by the standard library
	opSlowField     // a field that is tracked or behind embedded pointers; no plan has this op
	opTrackedStruct // a struct with tracked fields
	opOptional      // brisk.Optional
	opTimeInForm    // a time or duration in the form that a tag gives
	opUnion         // a registered interface
	opFunc          // by the plan's function
	opInvalid       // a type with a malformed tag
	opUnsupported   // a channel, a function and the like: any value but null is a mismatch
)

// opFor chooses how t is decoded. The order of the cases is encoding/json's order of precedence.
func opFor(t reflect.Type, m mode) op {
	if m&quoted != 0 {
		plain := opFor(t, m&^quoted)
		if takesQuotes(t, plain) {
			return opQuoted
		}
		return plain
	}
	switch methods := m&noMethods == 0; {
	case m&asText != 0:
		return opText
	case m&asUnmarshaler != 0:
		return opUnmarshaler
	case t == compat.Number:
		return opNumber
	case schema.IsOptional(t):
		return opOptional
	case !methods:
	case t == schema.Time:
		return opTime
	case t == compat.RawMessage:
		return opRaw
	default:
		if chosen, ok := schema.ChooseMethod(t, schema.OnAddress, methodOps...); ok {
			return chosen
		}
	}
	return opForKind(t)
}

// takesQuotes reports whether the string option has an effect on t, whose op is otherwise plain.
func takesQuotes(t reflect.Type, plain op) bool {
	if !compat.V2 {
		return schema.ClassOf(schema.Indirect(t)) != schema.Other
	}
	if plain == opPointer {
		return t.Elem().Kind() != reflect.Pointer && t.Elem().Kind() != reflect.Interface
	}
	return plain == opNumber || plain == opForKind(t) && schema.ClassOf(t) != schema.Other
}

// opForKind is opFor for a type whose methods play no part.
func opForKind(t reflect.Type) op {
	switch t.Kind() {
	case reflect.String:
		return opString
	case reflect.Bool:
		return opBool
	case reflect.Float64:
		return opFloat64
	case reflect.Float32:
		return opFloat32
	case reflect.Array:
		return opArray
	case reflect.Map:
		return opForMap(t)
	case reflect.Pointer:
		return opPointer
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return opBytes
		}
		return opSlice
	case reflect.Interface:
		if schema.UnionOf(t) != nil {
			return opUnion
		} else if t.NumMethod() == 0 {
			return opAny
		}
		return opInterface
	case reflect.Struct:
		if compat.V2 && schema.Resolve(t, schema.JSON).Foreign() {
			return opStandard
		}
		return opStruct
	}
	if schema.ClassOf(t) != schema.Other {
		return opInteger
	}
	return opUnsupported
}

// methodOps has the op for each method that reads a value, in the order of their precedence.
var methodOps = []schema.Method[op]{
	{As: opStandard, Set: compat.UnmarshalerFrom},
	{As: opUnmarshaler, Set: schema.JSONUnmarshaler},
	{As: opText, Set: schema.TextUnmarshaler},
}
