package recipes

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sr"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

func produce(ctx context.Context, client *kgo.Client, codec brisk.Codec, v any, done func(*kgo.Record, error)) error {
	data, err := codec.Marshal(v)
	if err == nil {
		client.Produce(ctx, &kgo.Record{Value: data}, done)
	}
	return err
}

func consume[T any](record *kgo.Record, codec brisk.Codec) (v T, err error) {
	err = codec.Unmarshal(record.Value, &v)
	return v, err
}

// registerSchema is for a T that is the first message of the registry's schema id.
func registerSchema[T any](serde *sr.Serde, id int) {
	serde.Register(id, new(T), sr.Index(0), sr.AppendEncodeFn(protobuf.Append), sr.DecodeFn(protobuf.Unmarshal))
}
