package protojson

import (
	"cmp"
	"strings"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// MarshalOptions has the fields of [official.MarshalOptions], and each converts to the other.
type MarshalOptions official.MarshalOptions

// Marshal returns m as JSON on one line.
func Marshal(m proto.Message) ([]byte, error) { return MarshalOptions{}.MarshalAppend(nil, m) }

// Format returns m as indented JSON, for people to read. It returns no error, so it is not for data.
func Format(m proto.Message) string { return MarshalOptions{Multiline: true}.Format(m) }

// Marshal returns m as JSON.
func (o MarshalOptions) Marshal(m proto.Message) ([]byte, error) { return o.MarshalAppend(nil, m) }

// MarshalAppend appends m to b as JSON. If a required field is missing, it returns both the JSON and an error.
func (o MarshalOptions) MarshalAppend(b []byte, m proto.Message) ([]byte, error) {
	if o.Indent != "" && strings.Trim(o.Indent, " \t") != "" {
		return official.MarshalOptions(o).MarshalAppend(b, m) // for its error
	}
	e := newEncoder(&o)
	text, err := e.encode(m)
	if err != nil {
		e.release(0)
		return nil, err
	}
	out, err := o.appendLaidOut(b, text)
	mayLackRequired := e.mayLackRequired
	e.release(len(text))
	switch {
	case err != nil: // it is too deep for jsonscan to indent
		return official.MarshalOptions(o).MarshalAppend(b, m)
	case mayLackRequired && !o.AllowPartial:
		return out, proto.CheckInitialized(m)
	}
	return out, nil
}

// appendLaidOut appends text, which is on one line, with the indentation that o asks for.
func (o *MarshalOptions) appendLaidOut(b, text []byte) ([]byte, error) {
	const usualIndent = "  "
	switch {
	case o.Multiline || o.Indent != "":
		return jsonscan.AppendIndent(b, text, "", cmp.Or(o.Indent, usualIndent), true)
	case b != nil:
		return append(b, text...), nil
	}
	// The compiler fuses these two steps, and zeroes nothing.
	b = make([]byte, len(text))
	copy(b, text)
	// The allocator will probably put the next result of this size right after this one.
	if n := len(b); n > 128 && n <= 4096 {
		simd.Prefetch(uintptr(mem.BytesData(b))+uintptr(n), n+64)
	}
	return b, nil
}

// Format returns m as JSON, for people to read. It allows required fields to be missing, and returns
// "" after any other error.
func (o MarshalOptions) Format(m proto.Message) string {
	if m == nil || !m.ProtoReflect().IsValid() {
		return official.MarshalOptions(o).Format(m) // which has a word for no message
	}
	o.AllowPartial = true
	text, _ := o.Marshal(m)
	return string(text)
}
