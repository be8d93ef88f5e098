package cache

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/etag"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/setting"
)

// An Encoded keeps the encodings of values, by key and format.
//
// The key must tell apart whatever changes the bytes, other than the format: the user who may see
// them, a language, a field mask, or two codecs with one content type and different settings.
type Encoded[K comparable] struct {
	store *store[K, encoding]

	mu      sync.Mutex                   // held to add a format
	formats atomic.Pointer[[]formatName] // those seen so far, which only grow
}

// A formatName has no variant for what a codec has written.
type formatName struct{ contentType, variant string }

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
	e.formats.Store(new([]formatName))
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
	at := slot[K]{key, e.format(formatName{contentType: contentType})}
	if it := e.store.find(at); it != nil {
		return it.value.entry, nil
	}
	found, err := e.fill(ctx, at, codec, load, func(data []byte) (encoding, int, error) {
		entry := newEntry(contentType, data)
		return encoding{entry: entry}, entry.weight(), nil
	})
	return found.entry, err
}

// Variant returns what derive makes of the bytes of source, which Get has returned for key: their gzip, say.
// It keeps that under name as an entry of its own, within the cache's bound, and returns it only for
// the same source. So a variant is never older than its source. An error is that of derive or of ctx.
//
// The ETag is source's with a hyphen and name added. Names must be few, and fit for an ETag.
// derive must not change its argument.
func (e *Encoded[K]) Variant(ctx context.Context, key K, source Entry, name string, derive func([]byte) ([]byte, error)) (Entry, error) {
	if name == "" {
		return Entry{}, errors.New("cache: a variant needs a name")
	}
	at := slot[K]{key, e.format(formatName{source.contentType, name})}
	if it := e.store.find(at); it != nil {
		if it.value.entry.isVariantOf(source) {
			return it.value.entry, nil
		}
		e.store.invalidate(at)
	}
	load := func() (encoding, int, error) {
		data, err := derive(mem.AsBytes(source.body))
		if err != nil {
			return encoding{}, 0, err
		}
		entry := Entry{string(data), etag.OfVariant(source.etag, name), source.contentType}
		return encoding{entry: entry}, entry.weight(), nil
	}
	it, err := e.store.fill(ctx, at, load)
	if err != nil {
		return Entry{}, err
	}
	if it.value.entry.isVariantOf(source) {
		return it.value.entry, nil
	}
	own, _, err := load() // the call that was joined had another source
	return own.entry, err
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

func (e *Encoded[K]) format(name formatName) int {
	if i := slices.Index(*e.formats.Load(), name); i >= 0 {
		return i
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	formats := *e.formats.Load()
	if !slices.Contains(formats, name) {
		formats = append(slices.Clip(formats), name)
		e.formats.Store(&formats)
	}
	return slices.Index(formats, name)
}

// Invalidate removes key in every format and variant. Call it once the value has changed at its source: no call
// that starts after Invalidate returns gets the result of a load that began before it was called.
func (e *Encoded[K]) Invalidate(key K) {
	for format, n := asFragment, len(*e.formats.Load()); format < n; format++ {
		e.store.invalidate(slot[K]{key, format})
	}
}

// InvalidateAll is Invalidate for every key.
func (e *Encoded[K]) InvalidateAll() { e.store.invalidateAll() }

// Stats returns the cache's statistics, in which each format and variant of a key is an entry.
func (e *Encoded[K]) Stats() Stats { return e.store.stats() }
