package cache

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/maypok86/otter/v2"
	"github.com/maypok86/otter/v2/stats"

	"github.com/brisk-go/brisk/internal/detach"
)

// A store is otter with loads of our own. Otter's would start again after each invalidation, for
// ever if a key changes faster than it loads, and could outlive an invalidation of everything.
type store[K comparable, V any] struct {
	items    *otter.Cache[K, *item[V]]
	counts   *stats.Counter
	maxEntry int64

	mu      sync.Mutex // held to write items too, so that a load lands before an invalidation or never
	flights map[K]*flight[V]
}

type item[V any] struct {
	value  V
	weight uint32
}

// A flight is a load that is under way. Its result may be read once done is closed.
type flight[V any] struct {
	done chan struct{}
	item *item[V]
	err  error
	// answered is false if the load panicked or its caller gave up, which says nothing of the key.
	answered bool
}

// A loader returns a value, and the bytes that it keeps alive besides itself.
type loader[V any] func() (V, int, error)

// bookkeeping is about what otter needs for an entry: links, a table slot and frequency counters.
const bookkeeping = 96

func newStore[K comparable, V any](o Options) *store[K, V] {
	if o.MaxBytes < 0 || o.TTL < 0 {
		panic(fmt.Sprintf("cache: negative option in %+v", o))
	}
	bound, counts := cmp.Or(o.MaxBytes, defaultMaxBytes), stats.NewCounter()
	options := &otter.Options[K, *item[V]]{
		MaximumWeight: uint64(bound),
		Weigher:       func(_ K, it *item[V]) uint32 { return it.weight },
		// Evicting in the caller keeps the bound when entries come faster than a goroutine would.
		Executor: func(task func()) { task() },
		OnAtomicDeletion: func(e otter.DeletionEvent[K, *item[V]]) {
			if e.WasEvicted() {
				counts.RecordEviction(e.Value.weight)
			}
		},
	}
	if o.TTL > 0 {
		options.ExpiryCalculator = otter.ExpiryWriting[K, *item[V]](o.TTL)
	}
	return &store[K, V]{items: otter.Must(options), counts: counts, maxEntry: min(bound, math.MaxUint32), flights: map[K]*flight[V]{}}
}

// find returns the entry, or nil. It doesn't keep key.
func (s *store[K, V]) find(key K) *item[V] {
	it, ok := s.items.GetIfPresent(key)
	if ok {
		s.counts.RecordHits(1)
	} else {
		s.counts.RecordMisses(1)
	}
	return it
}

// fill loads the entry that find has missed, or waits for the call that is loading it.
func (s *store[K, V]) fill(ctx context.Context, key K, load loader[V]) (*item[V], error) {
	keySize := detach.Key(&key) + int(reflect.TypeFor[K]().Size())
	for ctx.Err() == nil {
		s.mu.Lock()
		if e, ok := s.items.GetEntryQuietly(key); ok {
			s.mu.Unlock()
			return e.Value, nil
		}
		f, joined := s.flights[key]
		if !joined {
			f = &flight[V]{done: make(chan struct{})}
			if same := key; same == key { // a key with a NaN could never be found or removed
				s.flights[key] = f
			}
		}
		s.mu.Unlock()
		if !joined {
			s.fly(ctx, f, key, keySize, load)
			return f.item, f.err
		}
		select {
		case <-f.done:
			if f.answered {
				return f.item, f.err
			}
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

func (s *store[K, V]) fly(ctx context.Context, f *flight[V], key K, keySize int, load loader[V]) {
	var weight int64
	defer func() {
		if f.item != nil {
			s.counts.RecordLoadSuccess(0)
		} else {
			s.counts.RecordLoadFailure(0)
		}
		s.land(f, key, f.item != nil && weight <= s.maxEntry)
	}()
	value, size, err := load()
	if f.err, f.answered = err, err == nil || ctx.Err() == nil; err == nil {
		weight = int64(size) + int64(keySize+bookkeeping+detach.Allocation(int(reflect.TypeFor[item[V]]().Size())))
		f.item = &item[V]{value, uint32(weight)}
	}
}

// land ends a flight. One that an invalidation has overtaken answers only the calls that came before it.
func (s *store[K, V]) land(f *flight[V], key K, keep bool) {
	defer close(f.done)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flights[key] == f {
		delete(s.flights, key)
		if keep {
			s.items.Set(key, f.item)
		}
	}
}

func (s *store[K, V]) invalidate(key K) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.flights, key)
	s.items.Invalidate(key)
}

func (s *store[K, V]) invalidateAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.flights)
	s.items.InvalidateAll()
}

func (s *store[K, V]) stats() Stats {
	s.items.CleanUp()
	c := s.counts.Snapshot()
	return Stats{
		Hits: c.Hits, Misses: c.Misses, Loads: c.Loads(), LoadErrors: c.LoadFailures, Evictions: c.Evictions,
		Entries: s.items.EstimatedSize(), Bytes: int64(s.items.WeightedSize()),
	}
}
