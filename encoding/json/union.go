package json

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// RegisterUnion makes the named interface type I a tagged union: the string member key of an
// object picks the Go type, wherever in the object it stands. cases has a value of each type,
// which may be a pointer, under its name. The name "" takes every name that isn't listed, and
// objects that have none; without it those are errors.
//
// A value of type I is then an object that has the key beside its other members, as in
// {"type":"click","x":1}. A struct field of type I with the tag brisk:"payload" is any JSON value,
// and the struct's string field with the name key holds the name, as in {"type":"click","data":{"x":1}}.
//
// Encoding writes the name, also where a case is the argument of [Marshal] or lies in an any. A field
// or an element that is declared with the case's own type has none.
//
// Call it from an init function. It panics if I is no named interface, has been registered,
// encoded or decoded before, or has no cases or a nil one.
func RegisterUnion[I any](key string, cases map[string]I) {
	types := make(map[string]reflect.Type, len(cases))
	for name, v := range cases {
		types[name] = reflect.TypeOf(v)
	}
	if err := schema.RegisterUnion(reflect.TypeFor[I](), key, types); err != nil {
		panic(fmt.Sprintf("json: can't register %v as a union: %v", reflect.TypeFor[I](), err))
	}
}
