// Package gotype takes apart the types of source code, and shows them to the codecs' rules, which
// are written for those of reflect.
package gotype

import (
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk"
)

var basics = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Uintptr: uintptr(0), types.UnsafePointer: unsafe.Pointer(nil),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
}

// Specimen returns some type of the same kind as t.
func Specimen(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if value, ok := basics[types.Default(t).(*types.Basic).Kind()]; ok {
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

// Kind returns the kind that reflect gives t. A type parameter counts as an interface.
func Kind(t types.Type) reflect.Kind { return Specimen(t).Kind() }

var briskPath = reflect.TypeFor[brisk.Masked]().PkgPath()

// Declared returns the name of t, or nil unless a package declares it.
func Declared(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj()
	}
	return nil
}

// FullName returns a name such as "encoding/json.Number", or "" unless a package declares t.
func FullName(t types.Type) string {
	if name := Declared(t); name != nil {
		return name.Pkg().Path() + "." + name.Name()
	}
	return ""
}

// OptionalOf returns T for a brisk.Optional[T], and otherwise nil.
func OptionalOf(t types.Type) types.Type {
	if FullName(t) == briskPath+".Optional" {
		return types.Unalias(t).(*types.Named).TypeArgs().At(0)
	}
	return nil
}

// IsOpen reports whether t is a type parameter, or is made from one other than as a field.
func IsOpen(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), IsOpen)
	case *types.Map:
		return IsOpen(t.Key()) || IsOpen(t.Elem())
	case interface{ Elem() types.Type }:
		return IsOpen(t.Elem())
	}
	return false
}
