// Package setting changes a setting that several formats' Configs have, in a codec of any format.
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
	return set(codec, true, func(config reflect.Value) reflect.Value { return config.MethodByName("WithSeparateStrings") })
}

// SortedKeys returns codec with WithSortedKeys(true), if it has that.
func SortedKeys(codec brisk.Codec) brisk.Codec {
	return set(codec, true, func(config reflect.Value) reflect.Value { return config.MethodByName("WithSortedKeys") })
}

// Limits returns codec with WithLimits(limits), if it has that.
func Limits(codec brisk.Codec, limits brisk.Limits) brisk.Codec {
	return set(codec, limits, func(config reflect.Value) reflect.Value { return config.MethodByName("WithLimits") })
}

// LimitsOf returns the limits of codec, or none if it doesn't tell.
func LimitsOf(codec brisk.Codec) brisk.Limits {
	if limited, ok := codec.(interface{ Limits() brisk.Limits }); ok {
		return limited.Limits()
	}
	return brisk.Limits{}
}

func set[T any](codec brisk.Codec, value T, find func(config reflect.Value) reflect.Value) brisk.Codec {
	config := reflect.Indirect(reflect.ValueOf(codec))
	if !config.IsValid() {
		return codec
	}
	method := find(config)
	// A codec that embeds a Config has the method too, but its result would lack the rest of that codec.
	want := reflect.FuncOf([]reflect.Type{reflect.TypeFor[T]()}, []reflect.Type{config.Type()}, false)
	if !method.IsValid() || method.Type() != want {
		return codec
	}
	if changed, ok := reflect.TypeAssert[brisk.Codec](method.Call([]reflect.Value{reflect.ValueOf(value)})[0]); ok {
		return changed
	}
	return codec
}
