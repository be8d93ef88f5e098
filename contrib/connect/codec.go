package briskconnect

import (
	"errors"
	"fmt"
	"reflect"

	"connectrpc.com/connect"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// WithCodecs replaces connect's own codecs. A handler then takes the wire format and JSON, as it
// does by default, and a client sends the wire format.
func WithCodecs() connect.Option {
	return connect.WithOptions(
		connect.WithCodec(jsonCodec{"json"}),
		connect.WithCodec(jsonCodec{"json; charset=utf-8"}),
		connect.WithCodec(wireCodec{}), // a client keeps only the last
	)
}

// WithProtoJSON makes a client send JSON. It takes the place of both [connect.WithProtoJSON] and [WithCodecs].
func WithProtoJSON() connect.ClientOption { return connect.WithCodec(jsonCodec{"json"}) }

// Besides a Codec's methods, connect looks for MarshalAppend, to reuse its buffers, and for
// MarshalStable and IsBinary, to send a GET. Clients see the errors, so those keep connect's words.

type wireCodec struct{}

func (wireCodec) Name() string   { return "proto" }
func (wireCodec) IsBinary() bool { return true }

func (wireCodec) Marshal(v any) ([]byte, error)                   { return appendWire(nil, v, false) }
func (wireCodec) MarshalAppend(dst []byte, v any) ([]byte, error) { return appendWire(dst, v, false) }
func (wireCodec) MarshalStable(v any) ([]byte, error)             { return appendWire(nil, v, true) }

func appendWire(dst []byte, v any, sorted bool) ([]byte, error) {
	if isPlain(v) {
		return protobuf.Config{}.WithSortedKeys(sorted).Append(dst, v)
	}
	m, err := messageOf(v)
	if err != nil {
		return nil, err
	}
	return proto.MarshalOptions{Deterministic: sorted}.MarshalAppend(dst, m)
}

func (wireCodec) Unmarshal(data []byte, v any) error {
	if isPlain(v) {
		return nameTarget(v, protobuf.Unmarshal(data, v))
	}
	m, err := messageOf(v)
	if err != nil {
		return err
	}
	return nameTarget(v, proto.Unmarshal(data, m))
}

type jsonCodec struct{ name string }

func (c jsonCodec) Name() string { return c.name }
func (jsonCodec) IsBinary() bool { return false }

func (c jsonCodec) Marshal(v any) ([]byte, error) { return c.MarshalAppend(nil, v) }

// MarshalStable has nothing to add: maps are always sorted, and no space is written at random.
func (c jsonCodec) MarshalStable(v any) ([]byte, error) { return c.MarshalAppend(nil, v) }

func (jsonCodec) MarshalAppend(dst []byte, v any) ([]byte, error) {
	m, err := messageOf(v)
	if err != nil {
		return nil, err
	}
	return protojson.MarshalOptions{}.MarshalAppend(dst, m)
}

func (jsonCodec) Unmarshal(data []byte, v any) error {
	m, err := messageOf(v)
	if err != nil {
		return err
	}
	if len(data) == 0 {
		return errors.New("zero-length payload is not a valid JSON object")
	}
	return nameTarget(v, protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, m))
}

func isPlain(v any) bool {
	_, isMessage := v.(proto.Message)
	return !isMessage
}

// messageOf fails also if v embeds a message, and has a field beside it that would be lost.
func messageOf(v any) (proto.Message, error) {
	m, ok := v.(proto.Message)
	if !ok {
		return nil, fmt.Errorf("%T doesn't implement proto.Message", v)
	}
	return m, protoschema.CheckEmbedding(reflect.TypeOf(v))
}

func nameTarget(v any, err error) error {
	if err != nil {
		return fmt.Errorf("unmarshal into %T: %w", v, err)
	}
	return nil
}
