package recipes

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

// Packed is a value that go-redis stores as MessagePack.
type Packed[T any] struct{ Value T }

// MarshalBinary is what go-redis calls to send a value.
func (p Packed[T]) MarshalBinary() ([]byte, error) { return msgpack.Marshal(&p.Value) }

// UnmarshalBinary is what Scan calls.
func (p *Packed[T]) UnmarshalBinary(data []byte) error {
	*p = Packed[T]{}
	return msgpack.Unmarshal(data, &p.Value)
}

func save[T any](ctx context.Context, db *redis.Client, key string, v T) error {
	return db.Set(ctx, key, Packed[T]{v}, time.Hour).Err()
}

func load[T any](ctx context.Context, db *redis.Client, key string) (T, error) {
	var p Packed[T]
	err := db.Get(ctx, key).Scan(&p)
	return p.Value, err
}
