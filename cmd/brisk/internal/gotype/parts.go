package gotype

import (
	"go/types"
	"reflect"
)

// Parts returns the types that an unnamed type is made of.
func Parts(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	}
	return parts
}

// IsBasic reports whether t is a scalar of one of the kinds.
func IsBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

// Pointee returns what t points to, or t if it is no pointer.
func Pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// Struct returns the struct that t is, or nil.
func Struct(t types.Type) *types.Struct {
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// FieldAt returns the field of the struct t that has the given index sequence.
func FieldAt(t types.Type, index []int) (f *types.Var) {
	for _, i := range index {
		f = Struct(Pointee(t)).Field(i)
		t = f.Type()
	}
	return f
}

// HasTag reports whether some field of s has a tag with the given key.
func HasTag(s *types.Struct, key string) bool {
	for i := range s.NumFields() {
		if _, ok := reflect.StructTag(s.Tag(i)).Lookup(key); ok {
			return true
		}
	}
	return false
}

// Method returns the method of t or *t that has the given exported name, or nil.
func Method(t types.Type, name string) *types.Func {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := member.(*types.Func)
	return method
}
