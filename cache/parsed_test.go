package cache_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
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

// The bubble also fails if a cache leaves a goroutine behind.
func TestExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for ttl, want := range map[time.Duration]uint64{0: 1, time.Hour: 1, time.Minute: 2} {
			c := cache.NewParsed[int](json.Config{}, cache.Options{TTL: ttl})
			must(c.GetString("1"))
			must(c.GetString("2"))
			time.Sleep(2 * time.Minute)
			must(c.GetString("1"))
			if s := c.Stats(); s.Loads != 1+want || s.Entries != 3-int(want) {
				t.Errorf("TTL %v: %+v", ttl, s)
			}
		}
	})
}

// A ring decodes into a cycle.
type ring []any

func (r *ring) UnmarshalJSON([]byte) error {
	*r = make(ring, 2)
	(*r)[0], (*r)[1] = 1, *r
	return nil
}

func TestCallersAreApart(t *testing.T) {
	type inner struct{ Bytes []byte }
	type value struct {
		inner
		Roles    []string
		Nested   [1][]*int
		Extra    map[string]any
		Optional brisk.Optional[[]int]
		Raw      json.RawMessage
		At       *time.Time
		Big      *big.Int
		Ring     ring
		Labels   map[string]string
		ByID     map[int][]inner
	}
	for text, change := range map[string]func(v *value){
		`{"Bytes":"AQ=="}`:                         func(v *value) { v.Bytes[0]++ },
		`{"Roles":["user"]}`:                       func(v *value) { v.Roles[0] = "admin" },
		`{"Nested":[[1]]}`:                         func(v *value) { *v.Nested[0][0]++ },
		`{"Extra":{"a":[{"b":1}]}}`:                func(v *value) { clear(v.Extra["a"].([]any)[0].(map[string]any)) },
		`{"Extra":{"a":1,"b":[]}}`:                 func(v *value) { v.Extra["a"] = nil },
		`{"Labels":{"a":"b"}}`:                     func(v *value) { clear(v.Labels) },
		`{"ByID":{"1":[{"Bytes":"AQ=="}],"2":[]}}`: func(v *value) { v.ByID[1][0].Bytes[0]++ },
		`{"Optional":[1]}`:                         func(v *value) { list, _ := v.Optional.Get(); list[0]++ },
		`{"Raw":1}`:                                func(v *value) { v.Raw[0]++ },
		`{"At":"2024-01-02T03:04:05Z"}`:            func(v *value) { *v.At = time.Time{} },
		`{"Big":7}`:                                func(v *value) { v.Big.SetInt64(8) },
		`{"Ring":0}`:                               func(v *value) { v.Ring[1].(ring)[0] = 2 },
	} {
		c := cache.NewParsed[value](json.Config{}, cache.Options{})
		var want value
		must(0, json.Unmarshal([]byte(text), &want))
		for call := range 3 {
			got := must(c.GetString(text))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: call %d sees another's change", text, call)
			}
			change(&got)
		}
	}
}

func TestGetSharedCopiesNothing(t *testing.T) {
	c := cache.NewParsed[[]int](json.Config{}, cache.Options{})
	first, second := must(c.GetSharedString("[1]")), must(c.GetShared([]byte("[1]")))
	if &first[0] != &second[0] {
		t.Error("the elements have been copied")
	}
}

func TestETagsAreSteady(t *testing.T) {
	v := claims{Extra: map[string]string{}}
	for i := range 20 {
		v.Extra[fmt.Sprint(i)] = "x"
	}
	load := func(context.Context) (any, error) { return &v, nil }
	for _, codec := range []brisk.Codec{json.Fastest, msgpack.Config{}, &protobuf.Config{}} {
		tags := map[string]bool{}
		for range 10 {
			tags[must(cache.NewEncoded[int](cache.Options{}).Get(t.Context(), 0, codec, load)).ETag()] = true
		}
		if len(tags) != 1 {
			t.Errorf("%s: %d tags for one value", codec.ContentType(), len(tags))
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
