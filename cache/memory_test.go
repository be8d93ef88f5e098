package cache_test

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

type (
	// A linked decodes itself, and holds a pointer in a private field.
	linked struct{ claims *claims }
	// A guarded has its data behind a lock, where the cache can't look.
	guarded      struct{ state *lockedClaims }
	lockedClaims struct {
		sync.Mutex
		claims claims
	}
	rich struct {
		Name    *string
		Count   *int
		Vector  []float32
		Raw     json.RawMessage
		When    time.Time
		Patch   brisk.Optional[string]
		Members []claims
	}
)

func (l *linked) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &l.claims) }

func (g *guarded) UnmarshalJSON(data []byte) error {
	g.state = new(lockedClaims)
	return json.Unmarshal(data, &g.state.claims)
}

func newRich(i int) any {
	return rich{
		new("name"), &i, []float32{1, 2, 3}, json.RawMessage(`[1]`), time.Unix(int64(i), 0).In(time.FixedZone("", 5400)),
		brisk.Some("patch"), []claims{newClaims(i), newClaims(i + 1)},
	}
}

func setOf(n int) func(int) any {
	return func(i int) any {
		set := map[int]bool{}
		for k := range n {
			set[i+k] = true
		}
		return set
	}
}

func newCalendar(i int) any {
	days := map[time.Time]bool{}
	for k := range 8 {
		days[time.Unix(int64(i+k), 0).In(time.FixedZone("", 5400))] = true
	}
	return days
}

// A filler adds the i-th entry to a cache.
type filler func(i int)

// otherTraffic decodes enough that the next value starts in blocks which no other entry shares.
func otherTraffic(codec brisk.Codec) func() {
	type message struct {
		Texts  []string  `proto:"1"`
		Vector []float32 `proto:"2"`
	}
	text := strings.Repeat("t", 900)
	data := must(codec.Marshal(message{[]string{text, text, text, text, text}, make([]float32, 400)}))
	return func() { must(0, codec.Unmarshal(data, new(message))) }
}

func parsedOf[T any](codec brisk.Codec, value func(int) any) func(cache.Options) (filler, func() cache.Stats) {
	return func(o cache.Options) (filler, func() cache.Stats) {
		c, between := cache.NewParsed[T](codec, o), otherTraffic(codec)
		return func(i int) {
			between()
			must(c.Get(must(codec.Marshal(value(i)))))
		}, c.Stats
	}
}

// encodedOf has keys that lie in shared blocks.
func encodedOf(size int, asFragment bool) func(cache.Options) (filler, func() cache.Stats) {
	return func(o cache.Options) (filler, func() cache.Stats) {
		c, between := cache.NewEncoded[string](o), otherTraffic(json.Fastest)
		load := constant(strings.Repeat("<", size))
		return func(i int) {
			between()
			var key string
			must(0, json.Fastest.Unmarshal(fmt.Appendf(nil, `"key-%d"`, i), &key))
			if asFragment {
				must(c.Fragment(context.Background(), key, json.Fastest, load))
			} else {
				must(c.Get(context.Background(), key, json.Fastest, load))
			}
		}, c.Stats
	}
}

func TestFullCacheStaysNearItsBound(t *testing.T) {
	someClaims := func(i int) any { return newClaims(i) }
	tests := []struct {
		name  string
		make  func(cache.Options) (filler, func() cache.Stats)
		least float64 // of the bound, so that charging too much fails too
	}{
		{"claims", parsedOf[claims](json.Config{}, someClaims), 0.75},
		{"claims in MessagePack", parsedOf[claims](msgpack.Config{}, someClaims), 0.75},
		{"claims in Protobuf", parsedOf[claims](protobuf.Config{}, someClaims), 0.75},
		{"shared blocks", parsedOf[claims](json.Fastest, someClaims), 0.75},
		{"shared blocks, by a pointer", parsedOf[claims](new(json.Fastest), someClaims), 0.75},
		{"shared blocks in MessagePack", parsedOf[claims](msgpack.Config{}.WithSeparateStrings(false), someClaims), 0.75},
		{"shared blocks in Protobuf", parsedOf[claims](protobuf.Config{}.WithSeparateStrings(false), someClaims), 0.75},
		{"integers", parsedOf[int](json.Config{}, func(i int) any { return i }), 0.7},
		{"every kind", parsedOf[*rich](json.Config{}, newRich), 0.75},
		{"any", parsedOf[any](json.Config{}, newRich), 0.75},
		{"own method", parsedOf[linked](json.Config{}, someClaims), 0.75},
		{"behind a lock", parsedOf[guarded](json.Config{}, someClaims), 0.05},
		{"addresses", parsedOf[map[int][]netip.Prefix](json.Config{}, func(i int) any { return map[int][]string{i: {"10.0.0.0/8", "::1/128"}} }), 0.7},
		{"padded maps", parsedOf[map[int64]bool](msgpack.Config{}, setOf(100)), 0.75},
		{"maps whose tables split", parsedOf[map[int64]bool](msgpack.Config{}, setOf(3570)), 0.5},
		{"large members", parsedOf[map[string][64]int64](json.Config{}, func(i int) any { return map[string][]int{"a": {i}} }), 0.7},
		{"times as keys", parsedOf[map[time.Time]bool](json.Config{}, newCalendar), 0.7},
		{"tiny responses", encodedOf(1, false), 0.75},
		{"large responses", encodedOf(33<<10, false), 0.75},
		{"fragments", encodedOf(300, true), 0.75},
	}
	o := cache.Options{MaxBytes: 1 << 20, TTL: time.Hour}
	if testing.Short() {
		tests = tests[3:4]
	}
	for _, test := range tests {
		before := heaptest.Live()
		fill, stats := test.make(o)
		for i, s := 0, stats(); s.Evictions <= uint64(s.Entries); s = stats() {
			for range 1 + s.Entries/4 {
				fill(i)
				i++
			}
		}
		ratio := float64(heaptest.Live()-before) / float64(o.MaxBytes)
		s := stats()
		t.Logf("%s: %d entries in %.2f of the bound", test.name, s.Entries, ratio)
		if ratio > 1.5 || ratio < test.least || s.Bytes > o.MaxBytes {
			t.Errorf("%s: the heap is %.2f of the bound; %+v", test.name, ratio, s)
		}
	}
}
