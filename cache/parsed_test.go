package cache_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type claims struct {
	Subject string            `json:"sub" proto:"1"`
	Expires int64             `json:"exp" proto:"2"`
	Scopes  []string          `json:"scopes" proto:"3"`
	Extra   map[string]string `json:"extra" proto:"4"`
}

func newClaims(i int) claims {
	return claims{fmt.Sprint("user-", i), int64(i), []string{"read", "write"}, map[string]string{"team": fmt.Sprint(i % 7)}}
}

var codecs = []brisk.Codec{json.Config{}, msgpack.Config{}, protobuf.Config{}, gobstream.Config{}}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestParsedWithEachCodec(t *testing.T) {
	for _, codec := range codecs {
		c := cache.NewParsed[claims](codec, cache.Options{})
		var buffer []byte // reused, as a server's is
		for round := range 3 {
			for i := range 10 {
				buffer = must(codec.Append(buffer[:0], newClaims(i)))
				got, err := c.Get(buffer)
				if err != nil || !reflect.DeepEqual(got, newClaims(i)) {
					t.Fatalf("%s, round %d: got %v, %v", codec.ContentType(), round, got, err)
				}
				// Neither may reach the next caller.
				got.Subject, got.Scopes = "changed", append(got.Scopes, "admin")
			}
		}
		if s := c.Stats(); s != (cache.Stats{Hits: 20, Misses: 10, Loads: 10, Entries: 10, Bytes: s.Bytes}) || s.Bytes < 1000 {
			t.Errorf("%s: %+v", codec.ContentType(), s)
		}
	}
}

func TestParsedComparesWholeKeys(t *testing.T) {
	c := cache.NewParsed[string](json.Config{}, cache.Options{})
	for i := range 600 {
		want := strings.Repeat("a", i/2) + "b" + strings.Repeat("a", 300-i/2)
		if got, err := c.GetString(`"` + want + `"`); got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestParsedKeepsNoError(t *testing.T) {
	c := cache.NewParsed[claims](json.Config{}, cache.Options{})
	for range 2 {
		got, err := c.GetString(`{"sub":"ann","exp":"soon"}`)
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || got.Subject != "" {
			t.Errorf("got %v, %v", got, err)
		}
	}
	if s := c.Stats(); s != (cache.Stats{Misses: 2, Loads: 2, LoadErrors: 2}) {
		t.Errorf("%+v", s)
	}
}

func TestParsedInvalidation(t *testing.T) {
	c := cache.NewParsed[int](json.Config{}, cache.Options{})
	loadsAfterBoth := func() uint64 {
		must(c.GetString("1"))
		must(c.GetString("2"))
		return c.Stats().Loads
	}
	first := loadsAfterBoth()
	c.Invalidate([]byte("1"))
	second := loadsAfterBoth()
	c.InvalidateAll()
	if third := loadsAfterBoth(); first != 2 || second != 3 || third != 5 || c.Stats().Evictions != 0 {
		t.Errorf("%d, %d and %d loads; %+v", first, second, third, c.Stats())
	}
}

func TestExpiry(t *testing.T) {
	for ttl, want := range map[time.Duration]uint64{0: 1, time.Hour: 1, time.Millisecond: 2} {
		c := cache.NewParsed[int](json.Config{}, cache.Options{TTL: ttl})
		must(c.GetString("1"))
		time.Sleep(5 * time.Millisecond)
		must(c.GetString("1"))
		if got := c.Stats().Loads; got != want {
			t.Errorf("TTL %v: %d loads, want %d", ttl, got, want)
		}
	}
}

func TestOversizedEntryEvictsNothing(t *testing.T) {
	c := cache.NewParsed[string](json.Config{}, cache.Options{MaxBytes: 4 << 10})
	must(c.GetString(`"small"`))
	large := strings.Repeat("x", 4<<10)
	if got := must(c.GetString(`"` + large + `"`)); got != large {
		t.Errorf("got %d bytes", len(got))
	}
	if s := c.Stats(); s.Entries != 1 || s.Evictions != 0 {
		t.Errorf("%+v", s)
	}
}

func TestNegativeOptionsPanic(t *testing.T) {
	for _, o := range []cache.Options{{MaxBytes: -1}, {TTL: -1}} {
		func() {
			defer func() {
				if !strings.Contains(fmt.Sprint(recover()), "negative option") {
					t.Errorf("%+v is accepted", o)
				}
			}()
			cache.NewEncoded[int](o)
		}()
	}
}
