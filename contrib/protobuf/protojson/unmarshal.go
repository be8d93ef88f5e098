package protojson

import (
	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// UnmarshalOptions has the fields of [official.UnmarshalOptions], and each converts to the other.
type UnmarshalOptions official.UnmarshalOptions

// Unmarshal resets m, and fills it from the JSON in b. After an error, m may hold part of the input.
func Unmarshal(b []byte, m proto.Message) error { return UnmarshalOptions{}.Unmarshal(b, m) }

// Unmarshal resets m, and fills it from the JSON in b. After an error, m may hold part of the input.
func (o UnmarshalOptions) Unmarshal(b []byte, m proto.Message) error {
	if decode(b, m, &o) {
		return nil
	}
	return official.UnmarshalOptions(o).Unmarshal(b, m)
}
