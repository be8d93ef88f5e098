package gobstream_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

var cases = flag.Int("cases", 400, "how many random values to try")

func seeds() uint64 {
	if testing.Short() {
		return uint64(*cases / 10)
	}
	return uint64(*cases)
}

func plainMarshal(v any) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

func plainUnmarshal(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) }

// roundTrip takes want through each pair of an encoder and a decoder.
func roundTrip[T any](t *testing.T, want T) {
	for i, marshal := range []func(any) ([]byte, error){gobstream.Marshal, gobstream.Marshal, plainMarshal} {
		data, err := marshal(&want)
		for k, unmarshal := range []func([]byte, any) error{gobstream.Unmarshal, gobstream.Unmarshal, plainUnmarshal} {
			var got T
			input := bytes.Clone(data)
			err := errors.Join(err, unmarshal(input, &got))
			if clear(input); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("encoder %d, decoder %d: %v\n got %+v\nwant %+v", i, k, err, got, want)
			}
		}
	}
}

func TestRoundTrips(t *testing.T) {
	var group sync.WaitGroup
	for worker := range uint64(3) { // they share the caches
		group.Go(func() {
			for seed := uint64(0); seed < seeds()/3 && !t.Failed(); seed++ {
				r := rand.New(rand.NewPCG(seed, worker))
				roundTrip(t, randomEvent(r, 3))
				roundTrip(t, randomAny(r, 2))
			}
		})
	}
	group.Wait()
	roundTrip(t, 0)
	roundTrip(t, "text")
	roundTrip(t, []byte("b"))
	roundTrip(t, [2]point{1: {1, 2}})
	roundTrip(t, map[point][]label{{}: {"l"}})
	roundTrip(t, stamp{1})
	roundTrip(t, []*stamp{{1}, {}})
	roundTrip(t, *big.NewInt(5))
	roundTrip(t, time.Unix(5, 0).UTC())
	roundTrip(t, struct{}{})
	roundTrip(t, make([]byte, 100<<10))
}

func TestPointersToATypeThatEncodesItself(t *testing.T) {
	var stream bytes.Buffer
	e := gobstream.NewEncoder[*big.Int](&stream, gobstream.Config{})
	err := errors.Join(e.SendSchema(), e.Encode(big.NewInt(5)), e.Encode(big.NewInt(6)))
	if got, readErr := readAll[*big.Int](&stream, gobstream.Config{}); err != nil || readErr != nil || fmt.Sprint(got) != "[5 6]" {
		t.Errorf("got %v, %v, %v", got, err, readErr)
	}
	var got *big.Int
	if data, err := gobstream.Marshal(new(big.NewInt(7))); err != nil || gobstream.Unmarshal(data, &got) != nil || got.Int64() != 7 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSameBytesAsPlainGob(t *testing.T) {
	for _, v := range []any{point{1, 2}, &point{}, []point{{3, 4}}, 7, box{"a plain string"}} {
		want, _ := plainMarshal(v)
		for range 2 {
			if got, err := gobstream.Append([]byte("before"), v); err != nil || string(got) != "before"+string(want) {
				t.Errorf("%v: got %q, %v; want %q", v, got, err, want)
			}
		}
	}
}

var golden = event{
	ID: -5, Name: "näme", Score: 0.25, When: time.Unix(1e9, 0).UTC(), Counts: map[string]uint{"a": 1}, Stamps: [1]stamp{{4}},
	Payload: &box{point{1, 2}}, Others: []any{nil, label("l")}, Next: &event{Ok: true},
}

// The numbers of types depend on what else a process has encoded, so only reading is held to the files.
func TestGolden(t *testing.T) {
	data, err := os.ReadFile("testdata/event.gob")
	if err != nil {
		t.Fatal(err)
	}
	for _, unmarshal := range []func([]byte, any) error{gobstream.Unmarshal, plainUnmarshal} {
		var got event
		if err := unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, golden) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if data, err = os.ReadFile("testdata/stream.gob"); err != nil {
		t.Fatal(err)
	}
	if got, err := readAll[event](bytes.NewReader(data), gobstream.Config{}); err != nil || !reflect.DeepEqual(got, []event{{}, golden}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// compareDecoding requires that whatever brisk accepts, a new plain decoder reads the same.
func compareDecoding(t *testing.T, data []byte) {
	var got, again, want event
	err, errAgain := gobstream.Unmarshal(data, &got), gobstream.Unmarshal(data, &again)
	streamed, streamErr := gobstream.NewDecoder[event](bytes.NewReader(data), gobstream.Config{}).Decode()
	if fmt.Sprint(err) != fmt.Sprint(errAgain) {
		t.Fatalf("%q: first %v, then %v", data, err, errAgain)
	}
	if err != nil {
		if e, ok := err.(*gobstream.DecodeError); !ok || e.Offset > int64(len(data)) {
			t.Fatalf("%q: %#v", data, err)
		}
		return
	}
	if err := errors.Join(plainUnmarshal(data, &want), streamErr); err != nil {
		t.Fatalf("%q is accepted: %v", data, err)
	}
	var twin event // a NaN differs even from its twin
	if _ = plainUnmarshal(data, &twin); reflect.DeepEqual(twin, want) && !reflect.DeepEqual([]event{got, again, streamed}, []event{want, want, want}) {
		t.Fatalf("%q:\n got %+v\nwant %+v", data, []event{got, again, streamed}, want)
	}
}

func TestDamagedMessages(t *testing.T) {
	for seed := range seeds() {
		r := rand.New(rand.NewPCG(seed, 9))
		data, err := pick(r, gobstream.Marshal, plainMarshal)(randomEvent(r, 2))
		if err != nil {
			t.Fatal(err)
		}
		var untouched event
		if err := gobstream.Unmarshal(data[:r.IntN(len(data))], &untouched); !errors.Is(err, io.ErrUnexpectedEOF) || !reflect.ValueOf(untouched).IsZero() {
			t.Fatalf("cut short: %+v, %v", untouched, err)
		}
		data[len(data)-1-r.IntN(1+r.IntN(len(data)))] = pick(r, 0, 1, 0xf8, 0xfc, 0xff, byte(r.Uint32()))
		compareDecoding(t, data)
	}
}

func FuzzUnmarshal(f *testing.F) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		data, _ := pick(r, gobstream.Marshal, plainMarshal)(randomEvent(r, 2))
		f.Add(data)
	}
	f.Fuzz(compareDecoding)
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) { roundTrip(t, randomEvent(rand.New(rand.NewPCG(seed, 0)), 4)) })
}

func TestBadMessages(t *testing.T) {
	good, _ := gobstream.Marshal(map[int]int{1: 2})
	var schema bytes.Buffer
	_ = gobstream.NewEncoder[map[int]int](&schema, gobstream.Config{}).SendSchema()
	at := schema.Len() // of the value's frame, which ends in a count, a key and an element
	falseCount := slices.Concat(good[:at], []byte{good[at] + 4}, good[at+1:len(good)-3], []byte{0xfc, 0x7f, 0xff, 0xff, 0xff, 2, 4})
	for want, data := range map[string][]byte{
		"offset 0: the input ends too soon": nil,
		"more after the message":            slices.Concat(good, good),
		"never defined":                     good[at:],
		"defined twice":                     slices.Concat(good[:at], good),
		"runs past its frame":               falseCount,
		"length is out of range":            []byte("\xf8\xff\xff\xff\xff\xff\xff\xff\xff"),
		"doesn't fit the target: gob:":      {3, 4, 0, 2},
	} {
		if err := gobstream.Unmarshal(data, new(map[int]int)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, target := range []any{nil, point{}, (*point)(nil)} {
		if gobstream.Unmarshal(good, target) == nil {
			t.Errorf("%T is accepted as a target", target)
		}
	}
}

func TestLimits(t *testing.T) {
	data, _ := gobstream.Marshal(map[int][]point{1: {{}, {}}, 2: {}})
	for name, limits := range map[string]func(less int) brisk.Limits{
		"MaxBytes":    func(less int) brisk.Limits { return brisk.Limits{MaxBytes: len(data) - less} },
		"MaxDepth":    func(less int) brisk.Limits { return brisk.Limits{MaxDepth: 3 - less} },
		"MaxElements": func(less int) brisk.Limits { return brisk.Limits{MaxElements: 4 - less} },
	} {
		for less := range 2 {
			c := gobstream.Config{}.WithLimits(limits(less))
			_, streamErr := readAll[map[int][]point](bytes.NewReader(data), c)
			for _, err := range []error{c.Unmarshal(data, new(map[int][]point)), streamErr} {
				if e, ok := errors.AsType[*brisk.LimitError](err); less == 0 && err != nil || less == 1 && (!ok || e.Limit != name) {
					t.Errorf("%s less %d: %v", name, less, err)
				}
			}
		}
	}
}

type link struct {
	Next *link
	At   *point
}

func TestWhatIsWrittenIsNotTooDeepToRead(t *testing.T) {
	chain := &link{At: &point{1, 2}}
	for range 9998 {
		chain = &link{Next: chain}
	}
	if data, err := gobstream.Marshal(chain); err != nil || gobstream.Unmarshal(data, new(link)) != nil {
		t.Errorf("at the limit: %v", err)
	}
	data, _ := plainMarshal(&link{Next: chain})
	_, err := gobstream.Marshal(&link{Next: chain})
	if _, ok := errors.AsType[*brisk.LimitError](gobstream.Unmarshal(data, new(link))); !ok || err == nil {
		t.Error("a value past the limit is accepted")
	}
}

func TestBadValues(t *testing.T) {
	type (
		unregistered struct{ A int }
		pointer      *pointer
	)
	loop, list, object, bare, self := new(link), []any{nil}, map[string]any{}, new(any), new(pointer)
	loop.Next, list[0], object["k"], *bare, *self = loop, list, object, bare, self
	for want, values := range map[string][]any{
		"cyclic":             {loop, list, object, bare, self},
		"nil":                {nil, (*point)(nil), new(*point), box{(*box)(nil)}, []*point{nil}},
		"nil can't":          {box{new(*point)}, []*stamp{{}, nil}, [1]*url.URL{}, []*big.Int{nil}, box{[]*stamp{nil}}},
		"not registered":     {box{unregistered{}}},
		"can't":              {func() {}, []chan int{}, box{new(&stamp{})}},
		"no exported fields": {struct{ a int }{}},
		"negative":           {box{stamp{-1}}},
	} {
		for _, v := range values {
			if out, err := gobstream.Append([]byte("kept"), v); string(out) != "kept" || err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%T: got %q, %v; want %s", v, out, err, want)
			}
		}
	}
	roundTrip(t, box{stamp{1}})
}

type touchy struct{}

func (touchy) GobEncode() ([]byte, error) { panic("called") }

func TestPrewarm(t *testing.T) {
	if err := gobstream.Prewarm(event{}, (*event)(nil), touchy{}, [1]touchy{}, 0); err != nil {
		t.Error(err)
	}
	if err := gobstream.Prewarm(nil, []func(){}); err == nil || !strings.Contains(err.Error(), "argument 1") || !strings.Contains(err.Error(), "[]func()") {
		t.Errorf("got %v", err)
	}
}

func TestCacheOfSchemasIsBounded(t *testing.T) {
	type placeholder struct{ X int }
	data, _ := gobstream.Marshal(placeholder{1})
	sent := 0
	liveAfter := func(n int) int {
		for range n {
			sent++
			var got point
			if err := gobstream.Unmarshal(bytes.Replace(data, []byte("placeholder"), fmt.Appendf(nil, "%011d", sent), 1), &got); err != nil || got.X != 1 {
				t.Fatal(got, err)
			}
		}
		return heaptest.Live()
	}
	if small, large := liveAfter(int(seeds())), liveAfter(10*int(seeds())); large-small > 200<<10 {
		t.Errorf("%d bytes are live, and %d after ten times the schemas", small, large)
	}
}
