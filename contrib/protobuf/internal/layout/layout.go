// Package layout says where a generated message keeps its fields, so that codecs can reach them
// through raw pointers.
//
// The descriptor gives the fields, and the struct's tags give their places. Each Go type is checked
// against what protoc-gen-go makes for its open API. Whatever differs is left to the official runtime.
package layout

import (
	"reflect"
	"unsafe"

	"google.golang.org/protobuf/reflect/protoreflect"

	_ "github.com/brisk-go/brisk/contrib/protobuf/internal/lockstep" // checks the version of brisk
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Message describes a generated struct. It never changes once [Of] has returned it.
type Message struct {
	Desc   protoreflect.MessageDescriptor
	Type   mem.Type // the struct
	Fields []*Field // in the order of Desc.Fields
	Oneofs []*Oneof // in the order of Desc.Oneofs, without those that stand for proto3's optional

	// Unknown is the offset of the []byte that keeps unknown fields.
	Unknown int
	// Extensions is the offset of the map that keeps extensions, or -1. While that is nil there are none.
	// Its contents are the official runtime's own.
	Extensions int

	methods mem.Methods
}

// At returns the struct at p as a message.
func (m *Message) At(p unsafe.Pointer) protoreflect.ProtoMessage {
	return mem.Bind[protoreflect.ProtoMessage](m.methods, p)
}

// A Shape says how a field holds its values.
//
// A value is a bool, an int32 (enums too), a uint32, an int64, a uint64, a float32, a float64,
// a string, a []byte, or a pointer to a message, as the field's kind says.
type Shape uint8

const (
	// Implicit is a value that counts as unset when it is zero or empty. A float's -0 is set.
	Implicit Shape = iota
	// Pointer is a pointer to a bool, a number or a string, which is nil when unset.
	Pointer
	// Nilable is a []byte or a pointer to a message, which is nil when unset.
	Nilable
	// List is a slice of values. A nil message in it stands for an empty one.
	List
	// Map is a map of values. A nil message in it stands for an empty one.
	Map
	// Member belongs to a oneof. The interface at the field's offset points to a wrapper, which is just
	// the value. A nil wrapper is unset, and a nil message in a wrapper stands for an empty one.
	Member
)

// A Field describes one field of a generated struct.
type Field struct {
	Desc   protoreflect.FieldDescriptor
	Shape  Shape
	Offset int          // in the struct
	Type   reflect.Type // of the struct's field, or for a Member of the wrapper's
	Value  reflect.Type // of one value: what a Pointer points to, the element of a List or a Map, or else Type

	// Message describes the values if they are messages or groups, unless the field is Foreign.
	Message *Message
	// Foreign says that the values are messages that have no layout, and so are for the official runtime.
	Foreign bool

	// These are for a Member.
	Oneof   *Oneof
	Wrapper mem.Type       // the struct
	Table   unsafe.Pointer // the first word of the interface, when it holds this member
}

// A Oneof describes an interface that holds one of several fields.
type Oneof struct {
	Desc    protoreflect.OneofDescriptor
	Offset  int
	Members []*Field // in the order of Desc.Fields

	typ reflect.Type
}

// Choose sets the Member f of the struct at p to wrapper, which points to an f.Wrapper.
func (f *Field) Choose(p, wrapper unsafe.Pointer) {
	*(*mem.Interface)(unsafe.Add(p, f.Offset)) = mem.Interface{Type: f.Table, Data: wrapper}
}
