// Package msgpacktype decides what a Go type is in MessagePack, once for both engines.
package msgpacktype

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Kind is a way to write a type that has no method for it.
type Kind uint8

// The kinds.
const (
	Unsupported Kind = iota
	Bool
	Int
	Uint
	Float32
	Float64
	String
	Time
	Number // json.Number
	JSON   // json.RawMessage
	Bytes
	ByteArray
	Slice
	Array
	Map
	Struct
	Pointer
	Interface
	Optional
	Wrapper // a struct that stands for the one field that it embeds
	Masked
)

// A Type is the description of a Go type.
type Type struct {
	Kind Kind
	// Methods come before Kind, in each direction that they cover.
	Methods Methods
	// Err says why the type is Unsupported.
	Err error
	// Elem is what a container, Pointer, Optional or Wrapper holds. The last two have it at Offset.
	Elem   reflect.Type
	Offset int

	Fields  []schema.Field
	Aliases []Alias
	// Disputed has the lengths of the arrays in which a writer that reads other tags would have other
	// fields than Fields, so that some would be misread.
	Disputed []int
	AsArray  bool // the struct asks to be written as an array
}

// Of describes t, but not the types within it.
func Of(t reflect.Type) Type {
	if schema.RegisteredText(t) != nil {
		return Type{Methods: MarshalText | UnmarshalText}
	}
	return Unregistered(t)
}

// Unregistered is Of for t as it is without brisk.RegisterText.
func Unregistered(t reflect.Type) Type {
	d := describe(t)
	// The engines take these off without reading or writing a byte, so they must come to an end.
	const maxLayers = 100
	for inner, n := d, 0; inner.Kind == Pointer || inner.Kind == Optional || inner.Kind == Wrapper; n++ {
		if n == maxLayers {
			return Type{Methods: d.Methods, Err: unsupported(t, "it points to nothing but itself")}
		}
		inner = describe(inner.Elem)
	}
	return d
}

func unsupported(t reflect.Type, why string) error {
	return fmt.Errorf("unsupported type %v: %s", t, why)
}

var special = map[reflect.Type]Kind{schema.Time: Time, compat.Number: Number, compat.RawMessage: JSON}

func describe(t reflect.Type) Type {
	if kind, ok := special[t]; ok {
		return Type{Kind: kind}
	}
	if elem, offset, ok := schema.OptionalOf(t); ok {
		return Type{Kind: Optional, Elem: elem, Offset: offset}
	}
	if schema.IsMasked(t) {
		return Type{Kind: Masked}
	}
	d := byKind(t)
	d.Methods = declared(t)
	if name := uncallableMethod(t); name != "" && d.Methods&Extension == 0 && d.Methods&Msgp != Msgp {
		return Type{
			Methods: d.Methods & (MarshalMsgpack | UnmarshalMsgpack | Msgp),
			Err:     unsupported(t, "its method "+name+" is for another library; add MarshalMsgpack and UnmarshalMsgpack"),
		}
	}
	if d.Methods&Extension == 0 {
		d.Methods = d.Methods.readable()
		return d
	}
	// An extension is its binary form, which a wrapper may leave to the type that it wraps.
	if d.Kind == Wrapper && d.Elem.Kind() != reflect.Pointer && d.Elem.Kind() != reflect.Interface {
		promoted := offered(t) & binary
		if d.Methods&MarshalBinary != 0 {
			promoted &^= AppendBinary
		}
		d.Methods |= promoted
	}
	return Type{
		Methods: d.Methods & (Extension | binary | MarshalMsgpack | UnmarshalMsgpack),
		Err:     unsupported(t, "an extension needs MarshalBinary and UnmarshalBinary methods that cover all of it"),
	}
}

var scalars = map[schema.Class]Kind{schema.Bool: Bool, schema.Int: Int, schema.Uint: Uint, schema.String: String}

func byKind(t reflect.Type) Type {
	switch t.Kind() {
	case reflect.Float32:
		return Type{Kind: Float32}
	case reflect.Float64:
		return Type{Kind: Float64}
	case reflect.Interface:
		if schema.UnionOf(t) != nil {
			return Type{Err: unsupported(t, "it is a JSON union, and the name of its case would be lost")}
		}
		return Type{Kind: Interface}
	case reflect.Pointer:
		return Type{Kind: Pointer, Elem: t.Elem()}
	case reflect.Map:
		return Type{Kind: Map, Elem: t.Elem()}
	case reflect.Slice:
		return list(t, Slice, Bytes)
	case reflect.Array:
		return list(t, Array, ByteArray)
	case reflect.Struct:
		return describeStruct(t)
	}
	if kind, ok := scalars[schema.ClassOf(t)]; ok {
		return Type{Kind: kind}
	}
	return Type{Err: unsupported(t, "MessagePack has nothing like it")}
}

func list(t reflect.Type, kind, ofBytes Kind) Type {
	if t.Elem().Kind() == reflect.Uint8 && offered(t.Elem())&(Writers|Extension) == 0 && uncallableMethod(t.Elem()) == "" {
		kind = ofBytes
	}
	return Type{Kind: kind, Elem: t.Elem()}
}
