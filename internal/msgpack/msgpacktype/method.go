package msgpacktype

import (
	"encoding"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// The method sets that the public package documents.
type (
	// A Marshaler is a msgpack.Marshaler.
	Marshaler interface{ MarshalMsgpack() ([]byte, error) }
	// An Unmarshaler is a msgpack.Unmarshaler.
	Unmarshaler interface{ UnmarshalMsgpack([]byte) error }
	// An Extender has the method that makes a msgpack.Extender.
	Extender interface{ MsgpackExtension() int8 }
)

// Methods is a set of the methods by which a type writes or reads itself.
type Methods uint16

// The methods. Of those that write, the first that a type has is used.
const (
	MarshalMsgpack Methods = 1 << iota
	AppendBinary
	MarshalBinary
	AppendText
	MarshalText
	UnmarshalMsgpack
	UnmarshalBinary
	UnmarshalText
	Extension

	BinaryWriters = AppendBinary | MarshalBinary
	TextWriters   = AppendText | MarshalText
	Writers       = MarshalMsgpack | BinaryWriters | TextWriters
	Readers       = UnmarshalMsgpack | UnmarshalBinary | UnmarshalText
	binary        = BinaryWriters | UnmarshalBinary
)

// Writer returns the method that writes the type, if any.
func (m Methods) Writer() Methods { return m & -m & Writers }

// readable drops a binary form that can't be read back, if there is a text form that can.
func (m Methods) readable() Methods {
	if m&TextWriters != 0 && m&Readers == UnmarshalText {
		return m &^ BinaryWriters
	}
	return m
}

type (
	rtype  = reflect.Type
	method = reflect.Method
)

// signatures is in the order of the bits of Methods.
var signatures = [...]struct {
	set  reflect.Type
	find schema.MethodFinder
}{
	{reflect.TypeFor[Marshaler](), func(t rtype) (method, bool) { return t.MethodByName("MarshalMsgpack") }},
	{reflect.TypeFor[encoding.BinaryAppender](), func(t rtype) (method, bool) { return t.MethodByName("AppendBinary") }},
	{reflect.TypeFor[encoding.BinaryMarshaler](), func(t rtype) (method, bool) { return t.MethodByName("MarshalBinary") }},
	{schema.TextAppender, func(t rtype) (method, bool) { return t.MethodByName("AppendText") }},
	{schema.TextMarshaler, func(t rtype) (method, bool) { return t.MethodByName("MarshalText") }},
	{reflect.TypeFor[Unmarshaler](), func(t rtype) (method, bool) { return t.MethodByName("UnmarshalMsgpack") }},
	{reflect.TypeFor[encoding.BinaryUnmarshaler](), func(t rtype) (method, bool) { return t.MethodByName("UnmarshalBinary") }},
	{schema.TextUnmarshaler, func(t rtype) (method, bool) { return t.MethodByName("UnmarshalText") }},
	{reflect.TypeFor[Extender](), func(t rtype) (method, bool) { return t.MethodByName("MsgpackExtension") }},
}

// offered returns the methods of t or *t, whether declared or promoted.
func offered(t reflect.Type) (all Methods) {
	for i, s := range signatures {
		if schema.Has(t, s.set) || t.Kind() == reflect.Interface && t.Implements(s.set) {
			all |= 1 << i
		}
	}
	return all
}

// declared returns the methods of *t that aren't promoted from an embedded field.
func declared(t reflect.Type) (own Methods) {
	for i, s := range signatures {
		if schema.Has(t, s.set) && schema.Declares(t, s.find) {
			own |= 1 << i
		}
	}
	return own
}

// Exposed reports whether a method may be given the address of a value of type t, or of a
// part of it, and so may change the value or keep the address. among says which methods count,
// besides IsZero.
func Exposed(t reflect.Type, among Methods) bool {
	for part, enter := range schema.Walk(t) {
		if part == schema.Time {
			continue
		}
		byAddress := func(set reflect.Type) bool { return schema.Has(part, set) && !part.Implements(set) }
		for i, s := range signatures {
			if among&(1<<i) != 0 && byAddress(s.set) {
				return true
			}
		}
		if byAddress(schema.IsZeroer) {
			return true
		}
		enter(schema.InlineParts(part)...)
	}
	return false
}
