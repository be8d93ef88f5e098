package cache_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
)

func constant(v any) func(context.Context) (any, error) {
	return func(context.Context) (any, error) { return v, nil }
}

func text(e cache.Entry, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(e.AppendTo(nil))
}

func TestEncodedByKeyAndFormat(t *testing.T) {
	c := cache.NewEncoded[string](cache.Options{})
	tags := map[string]bool{}
	check := func(loaded, want claims) {
		t.Helper()
		for _, codec := range codecs {
			entry := must(c.Get(t.Context(), "key", codec, constant(loaded)))
			var written bytes.Buffer
			n := must(entry.WriteTo(&written))
			if !bytes.Equal(written.Bytes(), must(codec.Marshal(want))) || int(n) != entry.Len() {
				t.Errorf("%s: got %q, want %v", codec.ContentType(), &written, want)
			}
			tags[entry.ETag()] = true
		}
		if got := must(c.Fragment(t.Context(), "key", json.Config{}, constant(loaded))); got.String() != string(must(json.Marshal(want))) {
			t.Errorf("got the fragment %s, want %v", got, want)
		}
	}
	check(newClaims(1), newClaims(1))
	c.Invalidate("other")
	check(newClaims(2), newClaims(1))
	c.Invalidate("key")
	check(newClaims(2), newClaims(2))
	c.InvalidateAll()
	check(newClaims(1), newClaims(1))
	if len(tags) != 2*len(codecs) {
		t.Errorf("%d tags for two values in %d formats", len(tags), len(codecs))
	}
}

// Clients hold tags across a rollout, so a change here would cost each of them a download.
func TestETagIsStable(t *testing.T) {
	entry := must(cache.NewEncoded[int](cache.Options{}).Get(t.Context(), 1, json.Config{}, constant(true)))
	if want := `"6573ec11c2042e339957172ab752b0"`; entry.ETag() != want {
		t.Errorf("got %s, want %s", entry.ETag(), want)
	}
}

type shortWriter struct{}

func (shortWriter) Write(p []byte) (int, error) { return len(p) - 1, nil }

func TestEncodedErrors(t *testing.T) {
	c := cache.NewEncoded[int](cache.Options{})
	_, err := c.Get(t.Context(), 1, json.Config{}, func(context.Context) (any, error) { return nil, io.ErrClosedPipe })
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed load gives %v", err)
	}
	_, err = c.Fragment(t.Context(), 1, json.Config{}, constant(math.NaN()))
	if _, ok := errors.AsType[*json.UnsupportedValueError](err); !ok {
		t.Errorf("a NaN gives %v", err)
	}
	entry := must(c.Get(t.Context(), 1, json.Config{}, constant(12)))
	if n, err := entry.WriteTo(shortWriter{}); n != 1 || !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("a short write gives %d, %v", n, err)
	}
}

func TestNaNKeyIsNotKept(t *testing.T) {
	c := cache.NewEncoded[float64](cache.Options{})
	if got := text(c.Get(t.Context(), math.NaN(), json.Config{}, constant(1))); got != "1" || c.Stats().Entries != 0 {
		t.Errorf("got %s, %+v", got, c.Stats())
	}
}

// A slowLoad is a call whose load has begun, and ends with what is sent to finish.
type slowLoad struct {
	finish chan func() (any, error)
	result chan string
}

func startSlow(ctx context.Context, c *cache.Encoded[int]) slowLoad {
	s, begun := slowLoad{make(chan func() (any, error)), make(chan string, 1)}, make(chan bool)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				s.result <- "panic"
			}
		}()
		s.result <- text(c.Get(ctx, 1, json.Config{}, func(context.Context) (any, error) {
			close(begun)
			return (<-s.finish)()
		}))
	}()
	<-begun
	return s
}

// waitingContext tells when a call has joined a load, since only then does it ask for Done.
type waitingContext struct {
	context.Context
	waits chan bool
}

func (c waitingContext) Done() <-chan struct{} {
	select {
	case c.waits <- true:
	default:
	}
	return c.Context.Done()
}

// join starts a call whose own load would give "own", and returns once it waits for another's.
func join(ctx context.Context, c *cache.Encoded[int]) chan string {
	result, waiting := make(chan string, 1), waitingContext{ctx, make(chan bool, 1)}
	go func() { result <- text(c.Get(waiting, 1, json.Config{}, constant("own"))) }()
	<-waiting.waits
	return result
}

func TestMissesShareOneLoad(t *testing.T) {
	tests := []struct {
		name          string
		cancel        bool
		load          func() (any, error)
		first, others string
		loads         uint64
	}{
		{"value", false, func() (any, error) { return 7, nil }, "7", "7", 1},
		{"error", false, func() (any, error) { return nil, io.EOF }, "EOF", "EOF", 1},
		{"panic", false, func() (any, error) { panic("oops") }, "panic", `"own"`, 2},
		{"caller left", true, func() (any, error) { return nil, io.EOF }, "EOF", `"own"`, 2},
		{"caller left too late to matter", true, func() (any, error) { return 7, nil }, "7", "7", 1},
	}
	for _, test := range tests {
		c := cache.NewEncoded[int](cache.Options{})
		ctx, cancel := context.WithCancel(t.Context())
		slow := startSlow(ctx, c)
		others := []chan string{join(t.Context(), c), join(t.Context(), c), join(t.Context(), c)}
		if test.cancel {
			cancel()
		}
		slow.finish <- test.load
		if got := <-slow.result; got != test.first {
			t.Errorf("%s: the first call got %s", test.name, got)
		}
		for _, result := range others {
			if got := <-result; got != test.others {
				t.Errorf("%s: a waiting call got %s", test.name, got)
			}
		}
		if s := c.Stats(); s.Loads != test.loads || s.Misses != 4 {
			t.Errorf("%s: %+v", test.name, s)
		}
		cancel()
	}
}

func TestWaitingCallCanLeave(t *testing.T) {
	c := cache.NewEncoded[int](cache.Options{})
	slow := startSlow(t.Context(), c)
	ctx, cancel := context.WithCancel(t.Context())
	result := join(ctx, c)
	cancel()
	if got := <-result; got != context.Canceled.Error() {
		t.Errorf("got %s", got)
	}
	slow.finish <- func() (any, error) { return 7, nil }
	if got := <-slow.result; got != "7" {
		t.Errorf("the first call got %s", got)
	}
}

var invalidations = map[string]func(*cache.Encoded[int]){
	"Invalidate":    func(c *cache.Encoded[int]) { c.Invalidate(1) },
	"InvalidateAll": (*cache.Encoded[int]).InvalidateAll,
}

func TestOvertakenLoadIsNotKept(t *testing.T) {
	for name, invalidate := range invalidations {
		for _, staleEndsFirst := range []bool{true, false} {
			c := cache.NewEncoded[int](cache.Options{})
			stale := startSlow(t.Context(), c)
			invalidate(c)
			fresh := startSlow(t.Context(), c) // would hang if it joined the stale load
			endStale := func() {
				stale.finish <- func() (any, error) { return "stale", nil }
				<-stale.result
			}
			if staleEndsFirst {
				endStale()
			}
			later := join(t.Context(), c)
			fresh.finish <- func() (any, error) { return "fresh", nil }
			<-fresh.result
			if !staleEndsFirst {
				endStale()
			}
			if a, b := <-later, text(c.Get(t.Context(), 1, json.Config{}, constant("own"))); a != `"fresh"` || b != `"fresh"` {
				t.Errorf("%s: later calls got %s and %s", name, a, b)
			}
		}
	}
}

func TestLoadThatIsAlwaysOvertakenEnds(t *testing.T) {
	for name, invalidate := range invalidations {
		c := cache.NewEncoded[int](cache.Options{})
		got := text(c.Get(t.Context(), 1, json.Config{}, func(context.Context) (any, error) {
			invalidate(c)
			return 7, nil
		}))
		if s := c.Stats(); got != "7" || s.Loads != 1 || s.Entries != 0 {
			t.Errorf("%s: got %s, %+v", name, got, s)
		}
	}
}

func TestReadersNeverSeeAnInvalidatedVersion(t *testing.T) {
	c := cache.NewEncoded[int](cache.Options{})
	var source, invalidated atomic.Int64
	load := func(context.Context) (any, error) {
		defer runtime.Gosched()
		return source.Load(), nil
	}
	var writing sync.Mutex
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 500 {
				if random.IntN(4) == 0 {
					writing.Lock()
					version := source.Add(1)
					invalidations[[]string{"Invalidate", "InvalidateAll"}[random.IntN(2)]](c)
					invalidated.Store(version)
					writing.Unlock()
				}
				oldest := invalidated.Load()
				if got := must(strconv.ParseInt(text(c.Get(t.Context(), 1, json.Config{}, load)), 10, 64)); got < oldest {
					t.Errorf("got version %d after %d", got, oldest)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestVariantFollowsItsSource(t *testing.T) {
	c, derived := cache.NewEncoded[int](cache.Options{}), 0
	entryOf := func(text string) cache.Entry {
		c := cache.NewEncoded[int](cache.Options{})
		entry, err := c.Get(t.Context(), 1, json.Config{}, func(context.Context) (any, error) { return text, nil })
		if err != nil {
			t.Fatal(err)
		}
		return entry
	}
	upper := func(data []byte) ([]byte, error) {
		derived++
		return bytes.ToUpper(data), nil
	}
	for i, text := range []string{"a", "a", "b", "b", "a"} {
		source := entryOf(text)
		got, err := c.Variant(t.Context(), 1, source, "upper", upper)
		wantTag := strings.TrimSuffix(source.ETag(), `"`) + `-upper"`
		if err != nil || string(got.AppendTo(nil)) != `"`+strings.ToUpper(text)+`"` || got.ETag() != wantTag || derived != i/2+1 {
			t.Errorf("call %d: got %q, %s, %v, after %d calls of derive", i, got.AppendTo(nil), got.ETag(), err, derived)
		}
	}
	if _, err := c.Variant(t.Context(), 1, entryOf("a"), "failing", func([]byte) ([]byte, error) { return nil, io.EOF }); err != io.EOF {
		t.Errorf("got %v", err)
	}
	if _, err := c.Variant(t.Context(), 1, entryOf("a"), "", upper); err == nil || c.Stats().Entries != 1 {
		t.Errorf("without a name: got %v and %+v", err, c.Stats())
	}
}
