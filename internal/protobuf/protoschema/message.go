// Package protoschema holds the rules that turn a Go struct into a Protobuf message.
//
// The rules read a [Type], which reflection provides to the codec and go/types to the command
// that writes .proto files. So the file always describes the bytes.
package protoschema

import "slices"

// The bounds on field numbers.
const (
	MaxNumber     = 1<<29 - 1
	firstInternal = 19000 // Protobuf keeps these for its implementations
	lastInternal  = 19999
)

// A Message describes a struct.
type Message struct {
	Type     Type
	Fields   []*Field // in the order of declaration
	Reserved []Range
	// Unknown is the index sequence of the field that keeps unknown fields, or nil.
	Unknown []int
	// Layout takes the place of all but Type, if the struct is a generated one.
	Layout *Layout
}

// A Range is the field numbers from First to Last.
type Range struct{ First, Last int }

// Reserves reports whether m keeps number out of use.
func (m *Message) Reserves(number int) bool {
	return slices.ContainsFunc(m.Reserved, func(r Range) bool { return r.First <= number && number <= r.Last })
}

// A Field is a numbered field of a struct, or of one that it embeds.
type Field struct {
	Tag
	GoName string // with its struct's, for errors
	Name   string // as in JSON
	Index  []int  // as for reflect.Type.FieldByIndex
	Type   Type
	Shape  Shape
	Key    Element // of a Map
	Value  Element
	// Required says that a message must have a record for the field. A Plain one is then written even if it is zero.
	Required bool
}

// Packed reports whether the elements of f are written as one record.
func (f *Field) Packed() bool { return f.Shape == Repeated && f.Value.Kind.IsNumber() && !f.Unpacked }

// A Shape says how a field holds its values.
type Shape uint8

// The shapes.
const (
	Plain    Shape = iota // one value, which is left out if it is zero
	Explicit              // a pointer or an Optional
	Repeated
	Map
)

// An Element is one value: a field's own, or a part of its slice or map.
type Element struct {
	Kind    Kind
	Type    Type
	Pointer bool     // a pointer leads to the value
	Message *Message // if Kind is Struct
	Raw     bool     // a String that needn't be UTF-8, as in proto2
}

// A Kind is a type of Protobuf.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	Int32
	Int64
	Uint32
	Uint64
	Sint32
	Sint64
	Fixed32
	Fixed64
	Sfixed32
	Sfixed64
	Float
	Double
	Enum
	Text // a string that a type's text methods write and read
	String
	Bytes
	Struct
	Timestamp
	Duration
	Value
	Dynamic // a brisk.Masked, whose type only its value tells
)

// IsNumber reports whether k is written as a varint or as a fixed number of bytes.
func (k Kind) IsNumber() bool { return k <= Enum }

// String returns the name that k has in a .proto file, if it has one of its own.
func (k Kind) String() string {
	return [...]string{
		Bool: "bool", Int32: "int32", Int64: "int64", Uint32: "uint32", Uint64: "uint64",
		Sint32: "sint32", Sint64: "sint64", Fixed32: "fixed32", Fixed64: "fixed64",
		Sfixed32: "sfixed32", Sfixed64: "sfixed64", Float: "float", Double: "double",
		Enum: "enum", Text: "string", String: "string", Bytes: "bytes", Struct: "message", Dynamic: "dynamic",
		Timestamp: "google.protobuf.Timestamp", Duration: "google.protobuf.Duration", Value: "google.protobuf.Value",
	}[k]
}
