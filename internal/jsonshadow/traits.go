// Package jsonshadow decides which calls have an exact equivalent in encoding/json, and finds
// where the results of the two differ.
package jsonshadow

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/schema"
)

// Survey reports whether encoding/json treats v as brisk does, and whether either may call a
// user's method. It looks into the interfaces that v holds.
func Survey(v any) (standard, methods bool) {
	all := traitsOf(reflect.ValueOf(v), 0)
	return all&briskOnly == 0, all&schema.UserMethods != 0
}

const briskOnly = schema.OptedIn | schema.HasOptional

func traitsOf(v reflect.Value, depth int) schema.Traits {
	// Deeper than this is very probably a cycle, on some of which encoding/json never returns.
	const maxDepth = 1000
	if !v.IsValid() {
		return 0
	} else if depth > maxDepth {
		return schema.OptedIn
	}
	all := schema.TraitsOf(v.Type())
	if all&schema.Dynamic == 0 {
		return all
	}
	visit := func(inner reflect.Value) bool {
		if all&briskOnly == 0 {
			all |= traitsOf(inner, depth+1)
		}
		return all&briskOnly == 0
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		visit(v.Elem())
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v = v.Slice(0, v.Cap()) // decoding reuses what lies beyond the length
		}
		for i := 0; i < v.Len() && visit(v.Index(i)); i++ {
		}
	case reflect.Map:
		for members := v.MapRange(); members.Next() && visit(members.Key()) && visit(members.Value()); {
		}
	case reflect.Struct:
		for f, inner := range v.Fields() {
			if (f.IsExported() || f.Anonymous) && f.Tag.Get("json") != "-" {
				visit(inner)
			}
		}
	}
	return all
}
