// The race detector empties pools, and with purego the standard hash/maphash allocates.

//go:build !race && !purego && !go1.28

package cache_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
)

func TestHitsDontAllocate(t *testing.T) {
	for _, o := range []cache.Options{{}, {TTL: time.Hour}} {
		parsed, encoded := cache.NewParsed[claims](json.Config{}, o), cache.NewEncoded[string](o)
		data, key, value := must(json.Marshal(newClaims(1))), strings.Repeat("k", 40), newClaims(2)
		hits := func() {
			for range 1000 { // enough to fill otter's buffers of reads
				load := func(context.Context) (any, error) { return value, nil }
				must(parsed.GetShared(data))
				must(encoded.Get(t.Context(), key, json.Config{}, load))
				must(encoded.Fragment(t.Context(), key, json.Fastest, load))
			}
		}
		// A few are the one-off work of pools.
		if n := testing.AllocsPerRun(3, hits); n > 30 {
			t.Errorf("%+v: 3,000 hits allocate %v times", o, n)
		}
	}
}
