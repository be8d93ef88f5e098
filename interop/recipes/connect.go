package recipes

import (
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/encoding/protobuf"
)

// structCodec is connect's "proto" codec for plain structs as well as generated messages.
type structCodec struct{}

func (structCodec) Name() string { return "proto" }

func (c structCodec) Marshal(v any) ([]byte, error) { return c.MarshalAppend(nil, v) }

func (structCodec) MarshalAppend(dst []byte, v any) ([]byte, error) {
	if generated, ok := v.(proto.Message); ok {
		return proto.MarshalOptions{}.MarshalAppend(dst, generated)
	}
	return protobuf.Append(dst, v)
}

func (structCodec) Unmarshal(data []byte, v any) error {
	if generated, ok := v.(proto.Message); ok {
		return proto.Unmarshal(data, generated)
	}
	return protobuf.Unmarshal(data, v)
}
