package cache

import (
	"context"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Parsed keeps values of type T by the bytes that they were decoded from. The bytes are compared
// in full, so no input can get another's value.
//
// Each caller gets its own copy of the T, as by assignment. What the T refers to, such as the
// elements of its slices and maps, is shared with every other caller, and must not be changed.
type Parsed[T any] struct {
	codec brisk.Codec
	store *store[string, *T]
}

// NewParsed returns an empty cache that decodes with codec. If that is a Config of brisk's,
// the cache turns on its WithSeparateStrings, so that an entry keeps alive only what it is charged for.
func NewParsed[T any](codec brisk.Codec, o Options) *Parsed[T] {
	return &Parsed[T]{withSeparateStrings(codec), newStore[string, *T](o)}
}

// withSeparateStrings finds the method by reflection, as each format's returns its own type,
// and importing them all would put them in every program.
func withSeparateStrings(codec brisk.Codec) brisk.Codec {
	config := reflect.Indirect(reflect.ValueOf(codec))
	if !config.IsValid() {
		return codec
	}
	method := config.MethodByName("WithSeparateStrings")
	// A codec that embeds a Config has the method too, but its result would lack the rest of that codec.
	want := reflect.FuncOf([]reflect.Type{reflect.TypeFor[bool]()}, []reflect.Type{config.Type()}, false)
	if !method.IsValid() || method.Type() != want {
		return codec
	}
	if separate, ok := reflect.TypeAssert[brisk.Codec](method.Call([]reflect.Value{reflect.ValueOf(true)})[0]); ok {
		return separate
	}
	return codec
}

// Get returns the value that data decodes to, or the zero T and the codec's error.
// It doesn't keep data.
func (p *Parsed[T]) Get(data []byte) (T, error) { return p.GetString(mem.AsString(data)) }

// GetString is Get for a string, such as the value of a header.
func (p *Parsed[T]) GetString(data string) (value T, err error) {
	at := slot[string]{key: data}
	it := p.store.find(at)
	if it == nil {
		if it, err = p.store.fill(context.Background(), at, func() (*T, int, error) { return p.decode(data) }); err != nil {
			return value, err
		}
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
