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
	// A MsgpMarshaler is a Marshaler of tinylib/msgp, which appends.
	MsgpMarshaler interface {
		MarshalMsg(dst []byte) ([]byte, error)
	}
	// A MsgpUnmarshaler is an Unmarshaler of tinylib/msgp.
	MsgpUnmarshaler interface {
		UnmarshalMsg(data []byte) (rest []byte, err error)
	}
)

// Methods is a set of the methods by which a type writes or reads itself.
type Methods uint16

// The methods. Of those that write, the first that a type has is used.
const (
	MarshalMsgpack Methods = 1 << iota
	MarshalMsg
	AppendText
	MarshalText
	AppendBinary
	MarshalBinary
	UnmarshalMsgpack
	UnmarshalMsg
	UnmarshalBinary
	UnmarshalText
	Extension

	BinaryWriters = AppendBinary | MarshalBinary
	TextWriters   = AppendText | MarshalText
	Writers       = MarshalMsgpack | MarshalMsg | BinaryWriters | TextWriters
	Readers       = UnmarshalMsgpack | UnmarshalMsg | UnmarshalBinary | UnmarshalText
	Msgp          = MarshalMsg | UnmarshalMsg
	binary        = BinaryWriters | UnmarshalBinary
)

// Writer returns the method that writes the type, if any.
func (m Methods) Writer() Methods { return m & -m & Writers }

// readable drops a text form that UnmarshalText won't read back, if there is a binary form. Otherwise text
// comes first, since other languages can read it, and a binary form is often a library's own.
func (m Methods) readable() Methods {
	if m&BinaryWriters != 0 && m&(UnmarshalText|UnmarshalMsgpack) != UnmarshalText {
		return m &^ TextWriters
	}
	return m
}

type (
	rtype  = reflect.Type
	method = reflect.Method
)

// signatures has each of the Methods, as it counts only where a type declares it.
var signatures = [...]schema.Method[Methods]{
	{As: MarshalMsgpack, Set: reflect.TypeFor[Marshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("MarshalMsgpack") }},
	{As: MarshalMsg, Set: reflect.TypeFor[MsgpMarshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("MarshalMsg") }},
	{As: AppendBinary, Set: reflect.TypeFor[encoding.BinaryAppender](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("AppendBinary") }},
	{As: MarshalBinary, Set: reflect.TypeFor[encoding.BinaryMarshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("MarshalBinary") }},
	{As: AppendText, Set: schema.TextAppender, Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("AppendText") }},
	{As: MarshalText, Set: schema.TextMarshaler, Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("MarshalText") }},
	{As: UnmarshalMsgpack, Set: reflect.TypeFor[Unmarshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("UnmarshalMsgpack") }},
	{As: UnmarshalMsg, Set: reflect.TypeFor[MsgpUnmarshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("UnmarshalMsg") }},
	{As: UnmarshalBinary, Set: reflect.TypeFor[encoding.BinaryUnmarshaler](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("UnmarshalBinary") }},
	{As: UnmarshalText, Set: schema.TextUnmarshaler, Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("UnmarshalText") }},
	{As: Extension, Set: reflect.TypeFor[Extender](), Unpromoted: func(t rtype) (method, bool) { return t.MethodByName("MsgpackExtension") }},
}

// uncallable finds the methods by which a type has its own form in another library, and that only
// that library can call.
var uncallable = [...]schema.MethodFinder{
	// vmihailenco/msgpack
	func(t rtype) (method, bool) { return t.MethodByName("EncodeMsgpack") },
	func(t rtype) (method, bool) { return t.MethodByName("DecodeMsgpack") },
	// tinylib/msgp
	func(t rtype) (method, bool) { return t.MethodByName("EncodeMsg") },
	func(t rtype) (method, bool) { return t.MethodByName("DecodeMsg") },
	func(t rtype) (method, bool) { return t.MethodByName("ExtensionType") },
	// ugorji/go/codec
	func(t rtype) (method, bool) { return t.MethodByName("CodecEncodeSelf") },
	func(t rtype) (method, bool) { return t.MethodByName("CodecDecodeSelf") },
	func(t rtype) (method, bool) { return t.MethodByName("CodecMissingFields") },
	func(t rtype) (method, bool) { return t.MethodByName("MapBySlice") },
}

// uncallableMethod returns the name of such a method that t declares, if any.
func uncallableMethod(t reflect.Type) string {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return ""
	}
	for _, find := range uncallable {
		if m, ok := find(reflect.PointerTo(t)); ok && schema.Declares(t, find) {
			return m.Name
		}
	}
	return ""
}

// offered returns the methods of t or *t, whether declared or promoted.
func offered(t reflect.Type) (all Methods) {
	on := schema.OnAddress
	if t.Kind() == reflect.Interface {
		on = schema.OnValue
	}
	for _, s := range signatures {
		if schema.Offers(t, on, s.Set) {
			all |= s.As
		}
	}
	return all
}

// declared returns the methods of *t that aren't promoted from an embedded field, whether or not t is registered.
func declared(t reflect.Type) (own Methods) {
	for _, s := range signatures {
		if reflect.PointerTo(t).Implements(s.Set) && schema.Declares(t, s.Unpromoted) {
			own |= s.As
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
		byAddress := func(set reflect.Type) bool {
			return schema.Offers(part, schema.OnAddress, set) && !schema.Offers(part, schema.OnValue, set)
		}
		for _, s := range signatures {
			if among&s.As != 0 && byAddress(s.Set) {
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
