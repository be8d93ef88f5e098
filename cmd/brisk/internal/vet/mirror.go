package vet

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// The codecs' rules for tags and fields read reflect's types. This file makes such types from those
// of source code, so that the checks ask the codecs and have no rules of their own.

var jsonRules = format.JSON.Rules

// elementOf returns what a pointer, slice, array, map or Optional holds, and otherwise nil.
func elementOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok && gotype.Kind(t) != reflect.Chan {
		return container.Elem()
	}
	return gotype.OptionalOf(t)
}

func hasOwnForm(t types.Type) bool {
	return hasMethod(t, jsonMethods...) || hasMethod(t, format.JSON.Unmarshalers...) || hasMethod(t, "UnmarshalText")
}

// mirror returns a type that a brisk tag fits just if it fits t.
func mirror(t types.Type) reflect.Type {
	const maxLayers = 100 // for type T []T
	core, layers := t, 0
	for ; layers < maxLayers && elementOf(core) != nil && (gotype.OptionalOf(core) != nil || gotype.Kind(core) == reflect.Pointer || !hasOwnForm(core)); layers++ {
		core = elementOf(core)
	}
	m := gotype.Specimen(core)
	switch name := typeName(core); {
	case name == "time.Time":
		m = schema.Time
	case name == "time.Duration":
		m = schema.Duration
	case hasOwnForm(core) && schema.ClassOf(m) == schema.Float:
		m = compat.RawMessage
	}
	if layers > 0 {
		return reflect.SliceOf(m)
	}
	return m
}

// A field is one that a format reads and writes, perhaps by way of embedded structs.
type field struct {
	*types.Var
	schema.Tag
	index []int
}

// resolve returns the fields of s. If keep isn't nil, it chooses among those that s itself declares.
func resolve(s *types.Struct, rules schema.Rules, keep func(i int) bool) (list []field) {
	for _, f := range schema.Resolve(skeleton(s, keep, nil), rules).Fields {
		list = append(list, field{gotype.FieldAt(s, f.Index), f.Tag, f.Index})
	}
	return list
}

// skeleton returns a struct with the names, tags and embedded structs of s, and strings for all else.
// outer lists the structs that embed s.
func skeleton(s *types.Struct, keep func(i int) bool, outer []*types.Struct) reflect.Type {
	fields := make([]reflect.StructField, s.NumFields())
	for i := range fields {
		v := s.Field(i)
		f := reflect.StructField{Name: v.Name(), Type: reflect.TypeFor[string](), Tag: reflect.StructTag(s.Tag(i))}
		inner, isStruct := indirect(v.Type()).Underlying().(*types.Struct)
		embeds := isStruct && (v.Embedded() || v.Exported() && hasOption(s.Tag(i), "json", "embed"))
		switch {
		case keep != nil && !keep(i), embeds && (inner == s || slices.Contains(outer, inner)), !embeds && !v.Exported():
			f.Name, f.PkgPath, f.Tag = fmt.Sprint("hidden", i), "mirror", ""
		case embeds:
			f.Type, f.Anonymous = skeleton(inner, nil, append(slices.Clip(outer), s)), v.Embedded()
			if !v.Exported() {
				f.Name = fmt.Sprint("Embedded__", i) // StructOf takes only exported ones
			}
		}
		fields[i] = f
	}
	return reflect.StructOf(fields)
}

func hasOption(tag, key, option string) bool {
	return slices.Contains(strings.Split(reflect.StructTag(tag).Get(key), ",")[1:], option)
}

// protoFaults returns what Protobuf has against t and the types that it leads to.
func protoFaults(t types.Type) []string {
	if _, err := new(protoschema.Resolver).Message(new(gotype.Universe).Proto(t)); err != nil {
		return strings.Split(err.Error(), "\n")
	}
	return nil
}
