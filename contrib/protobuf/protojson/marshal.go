package protojson

import (
	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// MarshalOptions has the fields of [official.MarshalOptions], and each converts to the other.
type MarshalOptions official.MarshalOptions

// Marshal returns m as JSON on one line.
func Marshal(m proto.Message) ([]byte, error) { return MarshalOptions{}.MarshalAppend(nil, m) }

// Format returns m as indented JSON, for people to read. It returns no error, so it is not for data.
func Format(m proto.Message) string { return MarshalOptions{Multiline: true}.Format(m) }

// Marshal returns m as JSON.
func (o MarshalOptions) Marshal(m proto.Message) ([]byte, error) { return o.MarshalAppend(nil, m) }

// MarshalAppend appends m to b as JSON.
func (o MarshalOptions) MarshalAppend(b []byte, m proto.Message) ([]byte, error) {
	return official.MarshalOptions(o).MarshalAppend(b, m)
}

// Format returns m as JSON, for people to read. It allows required fields to be missing, and returns
// "" after any other error.
func (o MarshalOptions) Format(m proto.Message) string { return official.MarshalOptions(o).Format(m) }
