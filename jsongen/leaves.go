package jsongen

import (
	stdjson "encoding/json"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// unmarshalLeaves is json.Unmarshal into the zero flat struct that v points to. It notes in set which leaves that stores.
//
// What an error leaves stored depends on the error and the toolchain, so this finds out by trial. A leaf that
// isn't zero was stored. To tell a stored zero from none, it decodes again into a struct in which no leaf is zero.
func unmarshalLeaves(data []byte, v any, set []bool) error {
	err := json.Unmarshal(data, v)
	decoded := reflect.ValueOf(v).Elem()
	probe := reflect.New(decoded.Type())
	probes := appendLeaves(nil, probe.Elem())
	for _, leaf := range probes {
		setNonzero(leaf)
	}
	// The error is the same again. This isn't json.Unmarshal, which would shadow the call twice.
	if jsonshadow.Standard.Load() {
		_ = stdjson.Unmarshal(data, probe.Interface())
	} else {
		_ = jsondec.Unmarshal(data, probe.Interface(), new(jsondec.Options))
	}
	for i, leaf := range appendLeaves(nil, decoded) {
		set[i] = !leaf.IsZero() || probes[i].IsZero()
	}
	return err
}

// appendLeaves appends the scalars and times in v.
func appendLeaves(leaves []reflect.Value, v reflect.Value) []reflect.Value {
	if v.Kind() != reflect.Struct || v.Type() == schema.Time {
		return append(leaves, v)
	}
	for _, f := range schema.Resolve(v.Type(), schema.JSON).Fields {
		leaves = appendLeaves(leaves, v.FieldByIndex(f.Index))
	}
	return leaves
}

func setNonzero(leaf reflect.Value) {
	switch {
	case leaf.CanInt():
		leaf.SetInt(1)
	case leaf.CanUint():
		leaf.SetUint(1)
	case leaf.CanFloat():
		leaf.SetFloat(1)
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(true)
	case leaf.Kind() == reflect.String:
		leaf.SetString("1")
	default:
		leaf.Set(reflect.ValueOf(time.Unix(1, 0)))
	}
}
