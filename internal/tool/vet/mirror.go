package vet

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/protoschema"
	"github.com/brisk-go/brisk/internal/schema"
)

// The codecs' rules for tags and fields read reflect's types. This file makes such types from those
// of source code, so that the checks ask the codecs and have no rules of their own.

var (
	jsonRules    = schema.Rules{Key: "json", V2: compat.V2}
	msgpackRules = schema.Rules{Key: "msgpack", Fallback: "json"}
	csvRules     = schema.Rules{Key: "csv", Fallback: "json"}
)

var basicMirrors = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Uintptr: uintptr(0), types.UnsafePointer: unsafe.Pointer(nil),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
}

// specimen returns some type of the same kind as t.
func specimen(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if value, ok := basicMirrors[types.Default(t).(*types.Basic).Kind()]; ok {
			return reflect.TypeOf(value)
		}
	case *types.Pointer:
		return reflect.TypeFor[*any]()
	case *types.Slice:
		return reflect.TypeFor[[]any]()
	case *types.Array:
		return reflect.TypeFor[[1]any]()
	case *types.Map:
		return reflect.TypeFor[map[string]any]()
	case *types.Struct:
		return reflect.TypeFor[struct{}]()
	case *types.Chan:
		return reflect.TypeFor[chan any]()
	case *types.Signature:
		return reflect.TypeFor[func()]()
	}
	return reflect.TypeFor[any]()
}

func kindOf(t types.Type) reflect.Kind { return specimen(t).Kind() }

// optionalOf returns T for a brisk.Optional[T], and otherwise nil.
func optionalOf(t types.Type) types.Type {
	if named, ok := types.Unalias(t).(*types.Named); ok && typeName(named) == briskPath+".Optional" {
		return named.TypeArgs().At(0)
	}
	return nil
}

// elementOf returns what a pointer, slice, array, map or Optional holds, and otherwise nil.
func elementOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok && kindOf(t) != reflect.Chan {
		return container.Elem()
	}
	return optionalOf(t)
}

func hasOwnForm(t types.Type) bool {
	return hasMethod(t, jsonMethods...) || hasMethod(t, "UnmarshalJSON", "UnmarshalText", "UnmarshalJSONFrom")
}

// mirror returns a type that a brisk tag fits just if it fits t.
func mirror(t types.Type) reflect.Type {
	const maxLayers = 100 // for type T []T
	core, layers := t, 0
	for ; layers < maxLayers && elementOf(core) != nil && (optionalOf(core) != nil || kindOf(core) == reflect.Pointer || !hasOwnForm(core)); layers++ {
		core = elementOf(core)
	}
	m := specimen(core)
	switch name := typeName(core); {
	case name == "time.Time":
		m = schema.Time
	case name == "time.Duration":
		m = schema.Duration
	case hasOwnForm(core) && schema.ClassOf(m) == schema.Float:
		m = schema.RawMessage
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
		var v *types.Var
		owner := s
		for _, i := range f.Index {
			v = owner.Field(i)
			owner, _ = indirect(v.Type()).Underlying().(*types.Struct)
		}
		list = append(list, field{v, f.Tag, f.Index})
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

// A protoType is a type of source code, as Protobuf's rules want it.
type protoType struct{ types.Type }

// protoFaults returns what Protobuf has against t and the types that it leads to.
func protoFaults(t types.Type) []string {
	if _, err := new(protoschema.Resolver).Message(protoType{t}); err != nil {
		return strings.Split(err.Error(), "\n")
	}
	return nil
}

func (t protoType) String() string {
	if _, isLiteral := t.Type.(*types.Struct); isLiteral {
		return "struct"
	}
	return types.TypeString(t.Type, (*types.Package).Name)
}

func (t protoType) Kind() reflect.Kind { return kindOf(t.Type) }

func (t protoType) Role() protoschema.Role {
	switch face, isInterface := t.Underlying().(*types.Interface); {
	case t.Kind() == reflect.Pointer:
		return protoschema.Ordinary
	case isInterface && face.Empty():
		return protoschema.AnyType
	case isInterface, t.Kind() == reflect.Uint8 && typeName(t.Type) != "":
		return protoschema.Ordinary
	case optionalOf(t.Type) != nil:
		return protoschema.OptionalType
	case typeName(t.Type) == briskPath+".Masked":
		return protoschema.MaskedType
	case hasMethod(t.Type, "ProtoMessage"):
		return protoschema.Generated
	}
	return protoschema.Reflected{Type: mirror(t.Type)}.Role()
}

func (t protoType) Elem() protoschema.Type { return protoType{types.Unalias(elementOf(t.Type))} }

func (t protoType) Key() protoschema.Type {
	return protoType{types.Unalias(t.Underlying().(*types.Map).Key())}
}

// Fields leaves out those whose type depends on a type parameter.
func (t protoType) Fields() (list []protoschema.StructField) {
	s := t.Underlying().(*types.Struct)
	for i, v := range slices.Collect(s.Fields()) {
		if !isOpen(v.Type()) {
			list = append(list, protoschema.StructField{
				Name: v.Name(), Exported: v.Exported(), Embedded: v.Embedded(),
				Type: protoType{types.Unalias(v.Type())}, Tag: reflect.StructTag(s.Tag(i)),
			})
		}
	}
	return list
}

// isOpen reports whether t is a type parameter, or is made from one other than as a field.
func isOpen(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), isOpen)
	case *types.Map:
		return isOpen(t.Key()) || isOpen(t.Elem())
	case interface{ Elem() types.Type }:
		return isOpen(t.Elem())
	}
	return false
}
