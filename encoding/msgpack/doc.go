// Package msgpack encodes and decodes MessagePack (https://msgpack.org), from plain structs and
// with no generated code.
//
// A field takes its name and options from the first of the tags msgpack, msg, codec and json, so the
// structs of a JSON API work as they are. The options omitempty and omitzero, the name "-" and
// embedding mean what they do in encoding/json, and brisk:"required" makes a field required.
//
//	Go                    MessagePack   an interface gets
//	bool                  bool          bool
//	integers              int           int64, or uint64 from 1<<63 up
//	float32, float64      float         float64
//	string                str           string
//	[]byte, [N]byte       bin           []byte
//	slices, arrays        array         []any
//	maps, structs         map           map[string]any, or map[any]any if a key is no string
//	time.Time             timestamp     time.Time in UTC
//	Extender, Extension   ext           Extension, but see Config.WithExtensions
//	nil of any kind       nil           nil
//
// A type can choose its own form. The first of these that it has is used: the text that
// [brisk.RegisterText] gives it, [Marshaler], the MarshalMsg of tinylib/msgp, [Extender],
// [encoding.TextAppender] or [encoding.TextMarshaler] (as str), and [encoding.BinaryAppender] or
// [encoding.BinaryMarshaler] (as bin). Their counterparts decode. Binary comes before text that
// can't be read back. JSON methods are never called.
//
// A value that its target can't hold, such as a number out of range, is a [DecodeError].
// docs/msgpack.md in the repository has the details, and says how to evolve a schema.
package msgpack
