package schema

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// A TypeSystem tells ResolveIn about types of the representation T: those of reflection for the
// codecs, and those of source code for brisk gen. Identical types must be equal.
type TypeSystem[T comparable] interface {
	NumField(t T) int
	Field(t T, i int) Declared[T]
	// Options reads the brisk tag of a field, which is quoted if it has the string option.
	Options(t T, i int, quoted bool) (Options, error)
	Indirect(t T) T
	IsStruct(t T) bool
	// Collects reports whether an `embed` field of type t can hold unknown members.
	Collects(t T) bool
	HasCodecMethods(t T) bool
	HasIsZero(t T) bool
}

// Declared is a field as its struct declares it.
type Declared[T any] struct {
	Name               string
	Type               T
	Tag                reflect.StructTag
	Offset             uintptr
	Exported, Embedded bool
}

// reflection is the TypeSystem of a running program.
type reflection struct{}

func (reflection) NumField(t reflect.Type) int { return t.NumField() }

func (reflection) Field(t reflect.Type, i int) Declared[reflect.Type] {
	sf := t.Field(i)
	return Declared[reflect.Type]{sf.Name, sf.Type, sf.Tag, sf.Offset, sf.IsExported(), sf.Anonymous}
}

func (reflection) Options(t reflect.Type, i int, quoted bool) (Options, error) {
	if compat.BuiltIn {
		return Options{}, nil
	}
	sf := t.Field(i)
	o, err := ParseOptions(t, sf)
	if form := &o.Form; form.Kind == UnixTime || form.Kind == DurationNumber {
		form.Quoted = quoted && ElemOf(Indirect(sf.Type)) == nil // as for any number
	}
	return o, err
}

func (reflection) Collects(t reflect.Type) bool {
	return t == compat.RawMessage || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !HasCodecMethods(t.Key())
}

func (reflection) Indirect(t reflect.Type) reflect.Type { return Indirect(t) }
func (reflection) IsStruct(t reflect.Type) bool         { return t.Kind() == reflect.Struct }
func (reflection) HasCodecMethods(t reflect.Type) bool  { return HasCodecMethods(t) }
func (reflection) HasIsZero(t reflect.Type) bool        { return Has(t, IsZeroer) }
