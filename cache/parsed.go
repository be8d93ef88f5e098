package cache

import (
	"context"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/setting"
)

// A Parsed keeps values of type T by the bytes that they were decoded from. The bytes are compared
// in full, so no input can get another's value.
type Parsed[T any] struct {
	codec brisk.Codec
	store *store[string, *T]
	flat  bool // an assignment copies all that a T can change
}

// NewParsed returns an empty cache that decodes with codec. If that is a Config of brisk's,
// the cache turns on its WithSeparateStrings, so that an entry keeps alive only what it is charged for.
func NewParsed[T any](codec brisk.Codec, o Options) *Parsed[T] {
	return &Parsed[T]{setting.SeparateStrings(codec), newStore[string, *T](o), weight.IsFlat(reflect.TypeFor[T]())}
}

// Get returns the value that data decodes to, or the zero T and the codec's error. It doesn't keep data.
//
// The value is the caller's own: its slices, maps and pointers lead to copies. If it has a part that only
// that part's methods could copy, such as a big.Int, data is decoded again.
func (p *Parsed[T]) Get(data []byte) (T, error) { return p.GetString(mem.AsString(data)) }

// GetString is Get for a string, such as the value of a header.
func (p *Parsed[T]) GetString(data string) (T, error) {
	shared, err := p.GetSharedString(data)
	if err != nil || p.flat {
		return shared, err
	}
	own := new(shared)
	if weight.Detach(own) {
		return *own, nil
	}
	own = new(T)
	if err := p.codec.Unmarshal([]byte(data), own); err != nil {
		return *new(T), err
	}
	return *own, nil
}

// GetShared is Get with no copy but an assignment, so a hit allocates nothing. What the T refers to, such
// as the elements of its slices and maps, is the cache's own, and must not be changed.
func (p *Parsed[T]) GetShared(data []byte) (T, error) { return p.GetSharedString(mem.AsString(data)) }

// GetSharedString is GetShared for a string.
func (p *Parsed[T]) GetSharedString(data string) (value T, err error) {
	at := slot[string]{key: data}
	it := p.store.find(at)
	if it == nil {
		it, err = p.store.fill(context.Background(), at, func() (*T, int, error) { return p.decode(data) })
	}
	if err != nil {
		return value, err
	}
	return *it.value, nil
}

func (p *Parsed[T]) decode(data string) (*T, int, error) {
	value := new(T)
	// The codec gets a copy, since nothing forbids one to write to its input.
	input := []byte(data)
	if err := p.codec.Unmarshal(input, value); err != nil {
		return nil, 0, err
	}
	return value, weight.Value(value, input), nil
}

// Invalidate removes the value of data.
func (p *Parsed[T]) Invalidate(data []byte) {
	p.store.invalidate(slot[string]{key: mem.AsString(data)})
}

// InvalidateAll removes every value.
func (p *Parsed[T]) InvalidateAll() { p.store.invalidateAll() }

// Stats returns the cache's statistics.
func (p *Parsed[T]) Stats() Stats { return p.store.stats() }
