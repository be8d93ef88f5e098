package jsonenc

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file decides how much of a type with MarshalJSONTo methods in it goes to a standard encoder at a time.

// streams reports whether t is written by a MarshalJSONTo that the engine has no short cut for.
func streams(t reflect.Type) bool { return schema.Has(t, compat.MarshalerTo) && t != compat.Number }

// leadsToStreaming reports whether root, or a type that it leads to, streams.
func leadsToStreaming(root reflect.Type) bool {
	for t, enter := range schema.Walk(root) {
		if streams(t) {
			return true
		}
		enter(schema.Parts(t)...)
	}
	return false
}

// mostlyStreams reports whether so much of a t streams that the standard library is quicker with all of it
// than the engine is with turning to that for each part. It looks only a few levels deep.
func mostlyStreams(t reflect.Type, level int) bool {
	const maxLevel = 4
	switch {
	case streams(t):
		return true
	case level == maxLevel || schema.EncodesItself(t):
		return false
	case t.Kind() != reflect.Struct:
		return schema.ElemOf(t) != nil && mostlyStreams(t.Elem(), level+1)
	}
	// The engine loses about as much on a field that streams as it gains on two that don't.
	gain := 0
	for _, f := range schema.Resolve(t, schema.Rules{Key: "json", V2: true}).Fields {
		if mostlyStreams(f.Type, level+1) {
			gain -= 2
		} else {
			gain++
		}
	}
	return gain < 0
}

// isQuickerInStandard reports whether encoding/json is given each t whole, for its speed alone.
func isQuickerInStandard(t reflect.Type, overrides fieldOverrides) bool {
	return compat.V2 && overrides == (fieldOverrides{}) && mostlyStreams(t, 0) && schema.TraitsOf(t)&schema.MayHaveAdditions == 0
}
