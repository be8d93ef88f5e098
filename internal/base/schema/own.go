package schema

import (
	"errors"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// module is the import path of the root package, wherever the module is published.
var module = strings.TrimSuffix(reflect.TypeFor[Presence]().PkgPath(), "/internal/base/schema")

// Wraps reports whether t is one of brisk's public struct types, and starts with a field of the
// internal type marker. That is how engines know the types of packages that they can't import.
// A type that a user defines from one has lost its methods, and so doesn't count.
func Wraps(t, marker reflect.Type) bool {
	path, ok := strings.CutPrefix(t.PkgPath(), module)
	return !compat.BuiltIn && ok && (path == "" || path == "/encoding/json") &&
		t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == marker
}

// A Fragment is the layout of a json.Fragment: valid, compact JSON, or nothing.
type Fragment struct {
	Raw    string // without HTML escaping
	Unsafe bool   // HTML escaping would change it
	Deep   bool   // it nests deeper than FragmentDepth
}

// FragmentDepth is the nesting up to which a Fragment is spliced without another look.
const FragmentDepth = 1000

// IsFragment reports whether t is json.Fragment.
func IsFragment(t reflect.Type) bool { return Wraps(t, reflect.TypeFor[Fragment]()) }

// A Presence is the first byte of a brisk.Optional. Unless it is Present, the value is zero.
type Presence uint8

// The states of an Optional.
const (
	Absent Presence = iota
	Null
	Present
)

// OptionalOf returns the type and the offset of the value, if t is a brisk.Optional.
func OptionalOf(t reflect.Type) (elem reflect.Type, offset int, ok bool) {
	if !Wraps(t, reflect.TypeFor[Presence]()) {
		return nil, 0, false
	}
	return t.Field(1).Type, int(t.Field(1).Offset), true
}

// IsOptional reports whether t is a brisk.Optional.
func IsOptional(t reflect.Type) bool { return Wraps(t, reflect.TypeFor[Presence]()) }

// ErrAbsent is the error for an absent Optional that is neither a struct's field nor a map's value.
var ErrAbsent = errors.New("an absent brisk.Optional has no form: only a struct or a map can leave it out")

// WithoutAbsent returns m, a map of Optionals, or a copy that lacks its absent ones.
func WithoutAbsent(m reflect.Value) reflect.Value {
	isAbsent := func(optional reflect.Value) bool { return Presence(optional.Field(0).Uint()) == Absent }
	absent := 0
	for _, optional := range m.Seq2() {
		if isAbsent(optional) {
			absent++
		}
	}
	if absent == 0 {
		return m
	}
	kept := reflect.MakeMapWithSize(m.Type(), m.Len()-absent)
	for key, optional := range m.Seq2() {
		if !isAbsent(optional) {
			kept.SetMapIndex(key, optional)
		}
	}
	return kept
}

// ElemOf returns what the pointer, slice, array, map or Optional t holds, and otherwise nil.
func ElemOf(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return t.Elem()
	}
	elem, _, _ := OptionalOf(t)
	return elem
}

// Core returns what lies within all the layers that ElemOf takes off. It stops at a type with
// methods of its own for JSON, and at one such as `type T []T`, which has no core.
func Core(t reflect.Type) reflect.Type {
	const maxLayers = 100
	for range maxLayers {
		elem := ElemOf(t)
		if elem == nil || HasOwnForm(t) && !IsOptional(t) {
			break
		}
		t = elem
	}
	return t
}
