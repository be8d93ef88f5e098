package msgpack

import wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"

// A Marshaler writes itself. The result must be exactly one MessagePack value, which is checked.
type Marshaler interface {
	MarshalMsgpack() ([]byte, error)
}

// An Unmarshaler reads itself from one well-formed value, which it must copy to keep.
// It is given a nil too, unless a pointer or a [brisk.Optional] around it takes that.
type Unmarshaler interface {
	UnmarshalMsgpack(data []byte) error
}

// A RawMessage is one encoded value, kept to decode later or to write as it is.
// An empty one is written as nil.
type RawMessage []byte

// MarshalMsgpack returns m.
func (m RawMessage) MarshalMsgpack() ([]byte, error) {
	if len(m) == 0 {
		return []byte{wire.NilByte}, nil
	}
	return m, nil
}

// UnmarshalMsgpack sets *m to a copy of data.
func (m *RawMessage) UnmarshalMsgpack(data []byte) error {
	*m = append((*m)[:0], data...)
	return nil
}
