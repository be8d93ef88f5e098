package cache

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/setting"
)

// An Encoded keeps the encodings of values, by key and format.
//
// The key must tell apart whatever changes the bytes, other than the format: the user who may see
// them, a language, a field mask, or two codecs with one content type and different settings.
type Encoded[K comparable] struct {
	store *store[K, encoding]

	mu      sync.Mutex               // held to add a format
	formats atomic.Pointer[[]string] // the content types seen so far, which only grow
}

// asFragment is the one format that is not an index into formats.
const asFragment = -1

// An encoding has one of its fields, as its slot's format says.
type encoding struct {
	entry    Entry
	fragment json.Fragment
}

// NewEncoded returns an empty cache.
func NewEncoded[K comparable](o Options) *Encoded[K] {
	e := &Encoded[K]{store: newStore[K, encoding](o)}
	e.formats.Store(new([]string))
	return e
}

// Get returns key's value in the codec's format. On a miss it calls load and encodes the result,
// which it doesn't keep. An error is that of load, of the codec or of ctx. If the codec is a Config
// of brisk's, its WithSortedKeys is turned on, so that equal values get one ETag.
//
// Calls that miss meanwhile wait for that load and share its result, each until its own ctx ends.
// If the load panics, or fails once its ctx has ended, one of them loads in its place.
// load may use the cache, but must not get its own entry.
func (e *Encoded[K]) Get(ctx context.Context, key K, codec brisk.Codec, load func(context.Context) (any, error)) (Entry, error) {
	contentType := codec.ContentType()
	at := slot[K]{key, e.format(contentType)}
	if it := e.store.find(at); it != nil {
		return it.value.entry, nil
	}
	found, err := e.fill(ctx, at, codec, load, func(data []byte) (encoding, int, error) {
		entry := newEntry(contentType, data)
		return encoding{entry: entry}, weight.Allocation(len(entry.body)) + weight.Allocation(len(entry.etag)), nil
	})
	return found.entry, err
}

// Fragment is Get for a value that is to be part of larger JSON messages. It is an entry of its own.
func (e *Encoded[K]) Fragment(ctx context.Context, key K, c json.Config, load func(context.Context) (any, error)) (json.Fragment, error) {
	at := slot[K]{key, asFragment}
	if it := e.store.find(at); it != nil {
		return it.value.fragment, nil
	}
	found, err := e.fill(ctx, at, c, load, func(data []byte) (encoding, int, error) {
		fragment, err := json.NewFragment(data)
		return encoding{fragment: fragment}, weight.Allocation(len(fragment.String())), err
	})
	return found.fragment, err
}

func (e *Encoded[K]) fill(ctx context.Context, at slot[K], codec brisk.Codec,
	load func(context.Context) (any, error), keep func(data []byte) (encoding, int, error),
) (encoding, error) {
	it, err := e.store.fill(ctx, at, func() (encoding, int, error) {
		value, err := load(ctx)
		if err != nil {
			return encoding{}, 0, err
		}
		data, err := setting.SortedKeys(codec).Marshal(value)
		if err != nil {
			return encoding{}, 0, err
		}
		return keep(data)
	})
	if err != nil {
		return encoding{}, err
	}
	return it.value, nil
}

func (e *Encoded[K]) format(contentType string) int {
	if i := slices.Index(*e.formats.Load(), contentType); i >= 0 {
		return i
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	formats := *e.formats.Load()
	if !slices.Contains(formats, contentType) {
		formats = append(slices.Clip(formats), contentType)
		e.formats.Store(&formats)
	}
	return slices.Index(formats, contentType)
}

// Invalidate removes key in every format. Call it once the value has changed at its source: no call
// that starts after Invalidate returns gets the result of a load that began before it was called.
func (e *Encoded[K]) Invalidate(key K) {
	for format, n := asFragment, len(*e.formats.Load()); format < n; format++ {
		e.store.invalidate(slot[K]{key, format})
	}
}

// InvalidateAll is Invalidate for every key.
func (e *Encoded[K]) InvalidateAll() { e.store.invalidateAll() }

// Stats returns the cache's statistics, in which each format of a key is an entry.
func (e *Encoded[K]) Stats() Stats { return e.store.stats() }
