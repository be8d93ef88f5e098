package protoschema

import (
	"reflect"
	"unsafe"
)

// A Layout describes a struct that protoc-gen-go has generated, in place of tags. contrib/protobuf makes it.
type Layout struct {
	Fields     []PlacedField         // in the order of output, which has the members of a oneof side by side
	Unknown    int                   // the offset of the []byte that keeps unknown fields
	Extensions int                   // the offset of a word that is nil while there are no extensions, or -1
	New        func() unsafe.Pointer // makes an empty struct quicker than reflection does, or is nil
	Runtime    Runtime
}

// A PlacedField is a field of a generated struct. Its Shape is Explicit for a []byte too, if nil means unset.
type PlacedField struct {
	Field
	Offset int
	// Foreign leaves the field to the Runtime. Unless it is in a oneof, its first word is nil while it is unset.
	Foreign bool

	// A member of a oneof lies in an interface, which points to a struct that has just the value.
	Wrapper reflect.Type
	Table   unsafe.Pointer // the first word of that interface
}

// A Runtime is the official one, for one type of message. It checks no required fields.
type Runtime interface {
	// Merge decodes records into the struct at p, and reports whether they are valid.
	Merge(p unsafe.Pointer, records []byte, o MergeOptions) bool
	// Marshal encodes the whole struct at p.
	Marshal(p unsafe.Pointer, sorted bool) ([]byte, error)
	// Size returns the length of what Marshal would.
	Size(p unsafe.Pointer) int
}

// MergeOptions change how a generated message is decoded.
type MergeOptions struct {
	MaxDepth       int // the message itself counts
	DiscardUnknown bool
	NoLazyDecoding bool // only for the Runtime
	Resolver       any  // only for the Runtime
}
