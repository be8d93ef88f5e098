package proto

import (
	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoiface"
)

// MarshalOptions changes how messages are encoded. Its fields are those of the official type.
type MarshalOptions struct {
	_ struct{}

	// AllowPartial accepts a message that lacks required fields.
	AllowPartial bool
	// Deterministic sorts the entries of maps, so that equal messages give equal bytes.
	Deterministic bool
	// UseCachedSize promises that Size has been called on the message, and that it hasn't changed since.
	UseCachedSize bool
}

func (o MarshalOptions) official() official.MarshalOptions {
	return official.MarshalOptions{AllowPartial: o.AllowPartial, Deterministic: o.Deterministic, UseCachedSize: o.UseCachedSize}
}

// Marshal returns the wire format of m.
func Marshal(m Message) ([]byte, error) { return MarshalOptions{}.Marshal(m) }

// Marshal returns the wire format of m.
func (o MarshalOptions) Marshal(m Message) ([]byte, error) { return o.official().Marshal(m) }

// MarshalAppend appends the wire format of m to b.
func (o MarshalOptions) MarshalAppend(b []byte, m Message) ([]byte, error) {
	return o.official().MarshalAppend(b, m)
}

// MarshalState is the official runtime's low-level form of MarshalAppend, and is passed to it.
func (o MarshalOptions) MarshalState(in protoiface.MarshalInput) (protoiface.MarshalOutput, error) {
	return o.official().MarshalState(in)
}

// Size returns the length of m's wire format.
func Size(m Message) int { return MarshalOptions{}.Size(m) }

// Size returns the length of m's wire format.
func (o MarshalOptions) Size(m Message) int { return o.official().Size(m) }
