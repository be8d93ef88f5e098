package cache

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"math"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/maypok86/otter/v2/stats"

	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A store is otter with loads of our own. Otter's would start again after each invalidation, for
// ever if a key changes faster than it loads, and could outlive an invalidation of everything.
type store[K comparable, V any] struct {
	items    *otter.Cache[uint64, *item[K, V]] // by hash, since otter would hash a key several times
	seed     maphash.Seed
	counts   *stats.Counter
	maxEntry int64
	hits     mem.Counter // cheaper than the count in counts

	mu      sync.Mutex // held to write items too, so that a load lands before an invalidation or never
	flights map[slot[K]]*flight[K, V]
}

// A slot is a key in one of its formats.
type slot[K comparable] struct {
	key    K
	format int
}

type item[K comparable, V any] struct {
	slot   slot[K]
	value  V
	weight uint32
	hits   atomic.Uint32 // up to about reportedHits
}

// A flight is a load that is under way. Its result may be read once done is closed.
type flight[K comparable, V any] struct {
	done chan struct{}
	item *item[K, V]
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
	options := &otter.Options[uint64, *item[K, V]]{
		MaximumWeight: uint64(bound),
		Weigher:       func(_ uint64, it *item[K, V]) uint32 { return it.weight },
		// Evicting in the caller keeps the bound when entries come faster than a goroutine would.
		Executor: func(task func()) { task() },
		OnAtomicDeletion: func(e otter.DeletionEvent[uint64, *item[K, V]]) {
			if e.WasEvicted() {
				counts.RecordEviction(e.Value.weight)
			}
		},
	}
	if o.TTL > 0 {
		options.ExpiryCalculator = otter.ExpiryWriting[uint64, *item[K, V]](o.TTL)
		options.Clock = ticklessClock{time.Now()}
	}
	return &store[K, V]{items: otter.Must(options), seed: maphash.MakeSeed(), counts: counts, maxEntry: min(bound, math.MaxUint32), flights: map[slot[K]]*flight[K, V]{}}
}

// A ticklessClock spares otter its goroutine, which only the collector would end, and which a synctest
// bubble would wait for in vain. Expired entries are then dropped as the cache is used.
type ticklessClock struct{ start time.Time }

func (c ticklessClock) NowNano() int64 { return c.start.UnixNano() + int64(time.Since(c.start)) }

func (ticklessClock) Tick(time.Duration) <-chan time.Time { return nil }

// Telling otter of a hit costs more than the hit. Its counters stop at 15, so it hears of that
// many for each entry, and then of a sample, which is enough to keep a popular entry warm.
const (
	reportedHits = 15
	hitsBySample = 8
)

// find returns the entry, or nil. It doesn't keep the key.
func (s *store[K, V]) find(at slot[K]) *item[K, V] {
	hash := s.hash(at)
	it := s.peek(hash, at)
	if it == nil {
		s.counts.RecordMisses(1)
		return nil
	}
	lot := s.hits.Add()
	if it.hits.Load() < reportedHits {
		it.hits.Add(1)
	} else if lot >= math.MaxUint32/hitsBySample {
		return it
	}
	s.items.GetIfPresent(hash)
	return it
}

func (s *store[K, V]) hash(at slot[K]) uint64 {
	return maphash.Comparable(s.seed, at.key) + uint64(at.format)
}

// peek compares the whole key. Two that share a hash only take each other's place.
func (s *store[K, V]) peek(hash uint64, at slot[K]) *item[K, V] {
	if e, ok := s.items.GetEntryQuietly(hash); ok && e.Value.slot == at {
		return e.Value
	}
	return nil
}

// fill loads the entry that find has missed, or waits for the call that is loading it.
func (s *store[K, V]) fill(ctx context.Context, at slot[K], load loader[V]) (*item[K, V], error) {
	hash, keySize := s.hash(at), weight.Key(&at)
	for ctx.Err() == nil {
		s.mu.Lock()
		if it := s.peek(hash, at); it != nil {
			s.mu.Unlock()
			return it, nil
		}
		f, joined := s.flights[at]
		if !joined {
			f = &flight[K, V]{done: make(chan struct{})}
			if same := at; same == at { // a key with a NaN could never be found or removed
				s.flights[at] = f
			}
		}
		s.mu.Unlock()
		if !joined {
			s.fly(ctx, f, at, keySize, load)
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

func (s *store[K, V]) fly(ctx context.Context, f *flight[K, V], at slot[K], keySize int, load loader[V]) {
	var charge int64
	defer func() {
		if f.item != nil {
			s.counts.RecordLoadSuccess(0)
		} else {
			s.counts.RecordLoadFailure(0)
		}
		s.land(f, at, f.item != nil && charge <= s.maxEntry)
	}()
	value, size, err := load()
	if f.err, f.answered = err, err == nil || !hasEnded(ctx); err == nil {
		charge = int64(size) + int64(keySize+bookkeeping+weight.Allocation(int(reflect.TypeFor[item[K, V]]().Size())))
		f.item = &item[K, V]{slot: at, value: value, weight: uint32(charge)}
	}
}

// hasEnded looks at the deadline too, since a connection that was given it may time out before ctx does.
func hasEnded(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ctx.Err() != nil || ok && !time.Now().Before(deadline)
}

// land ends a flight. One that an invalidation has overtaken answers only the calls that came before it.
func (s *store[K, V]) land(f *flight[K, V], at slot[K], keep bool) {
	defer close(f.done)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flights[at] == f {
		delete(s.flights, at)
		if keep {
			s.items.Set(s.hash(at), f.item)
		}
	}
}

func (s *store[K, V]) invalidate(at slot[K]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.flights, at)
	s.items.Invalidate(s.hash(at))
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
		Hits: s.hits.Load(), Misses: c.Misses, Loads: c.Loads(), LoadErrors: c.LoadFailures, Evictions: c.Evictions,
		Entries: s.items.EstimatedSize(), Bytes: int64(s.items.WeightedSize()),
	}
}
