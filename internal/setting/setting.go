// Package setting turns on a setting that several formats' Configs have, in a codec of any format.
//
// It finds the method by reflection, as each format's returns its own type, and importing them all
// would put them in every program. Each name is a constant, so that the linker can drop other methods.
package setting

import (
	"reflect"

	"github.com/brisk-go/brisk"
)

// SeparateStrings returns codec with WithSeparateStrings(true), if it has that.
func SeparateStrings(codec brisk.Codec) brisk.Codec {
	return turnOn(codec, func(config reflect.Value) reflect.Value { return config.MethodByName("WithSeparateStrings") })
}

// SortedKeys returns codec with WithSortedKeys(true), if it has that.
func SortedKeys(codec brisk.Codec) brisk.Codec {
	return turnOn(codec, func(config reflect.Value) reflect.Value { return config.MethodByName("WithSortedKeys") })
}

func turnOn(codec brisk.Codec, find func(config reflect.Value) reflect.Value) brisk.Codec {
	config := reflect.Indirect(reflect.ValueOf(codec))
	if !config.IsValid() {
		return codec
	}
	method := find(config)
	// A codec that embeds a Config has the method too, but its result would lack the rest of that codec.
	want := reflect.FuncOf([]reflect.Type{reflect.TypeFor[bool]()}, []reflect.Type{config.Type()}, false)
	if !method.IsValid() || method.Type() != want {
		return codec
	}
	if changed, ok := reflect.TypeAssert[brisk.Codec](method.Call([]reflect.Value{reflect.ValueOf(true)})[0]); ok {
		return changed
	}
	return codec
}
