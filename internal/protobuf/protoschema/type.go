package protoschema

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Type is a Go type. Two are equal by == if the types are identical.
type Type interface {
	String() string
	Kind() reflect.Kind
	Role() Role
	Text() TextForm
	// Elem returns what a pointer, slice, array, map or Optional holds.
	Elem() Type
	Key() Type
	Fields() []StructField
}

// A Role tells a type that is treated otherwise than the rest of its kind.
type Role uint8

// The roles.
const (
	Ordinary     Role = iota
	ByteType          // byte itself, and no type defined from it
	AnyType           // an interface with no methods
	TimeType          // time.Time
	DurationType      // time.Duration
	OptionalType      // brisk.Optional
	MaskedType        // brisk.Masked
	Generated         // a message that protoc has generated
)

// A StructField is a field as it is declared.
type StructField struct {
	Name               string
	Type               Type
	Tag                reflect.StructTag
	Exported, Embedded bool
	Err                error // about its brisk tag
}

// Reflected is a Type of the running program.
type Reflected struct{ reflect.Type }

// Role implements Type.
func (t Reflected) Role() Role {
	switch {
	case t.Type == reflect.TypeFor[byte]():
		return ByteType
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return AnyType
	case t.Type == schema.Time:
		return TimeType
	case t.Type == schema.Duration:
		return DurationType
	case schema.IsOptional(t.Type):
		return OptionalType
	case schema.IsMasked(t.Type):
		return MaskedType
	case schema.Has(t.Type, reflect.TypeFor[interface{ ProtoMessage() }]()):
		return Generated
	}
	return Ordinary
}

// Elem implements Type.
func (t Reflected) Elem() Type { return Reflected{schema.ElemOf(t.Type)} }

// Key implements Type.
func (t Reflected) Key() Type { return Reflected{t.Type.Key()} }

// Fields implements Type.
func (t Reflected) Fields() (fields []StructField) {
	for sf := range t.Type.Fields() {
		_, err := schema.ParseOptions(t.Type, sf)
		fields = append(fields, StructField{sf.Name, Reflected{sf.Type}, sf.Tag, sf.IsExported(), sf.Anonymous, err})
	}
	return fields
}
