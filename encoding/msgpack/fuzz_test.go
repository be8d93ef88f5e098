package msgpack_test

import (
	"bytes"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktest"
)

// checkRoundTrip makes a random value, and returns its type and one of its encodings.
func checkRoundTrip(t testing.TB, seed uint64) (reflect.Type, []byte) {
	g := msgpacktest.New(seed)
	typ := g.Type()
	want := g.Value(typ)
	configs := []msgpack.Config{{}, sorted.WithSeparateStrings(false), sorted.WithRejectUnknownFields(true), arrays, arrays.WithRejectUnknownFields(true)}
	c := configs[g.IntN(len(configs))]
	data := marshal(t, c, want)
	got, err := decode(t, c, data, typ)
	if seed%64 == 0 {
		runtime.GC()
	}
	if err != nil || !reflect.DeepEqual(got, reflect.ValueOf(want).Elem().Interface()) {
		t.Fatalf("seed %d: got %s, %v; want %s", seed, show(got), err, show(want))
	}
	again := marshal(t, c, got)
	if len(again) != len(data) || c != (msgpack.Config{}) && !bytes.Equal(again, data) {
		t.Fatalf("seed %d: % x, and then % x", seed, data, again)
	}
	return typ, marshal(t, c.WithSortedKeys(true), got)
}

// checkInput decodes any bytes into an interface and into typ, at once and as a stream.
func checkInput(t testing.TB, data []byte, typ reflect.Type) {
	var got any
	err := msgpack.Unmarshal(data, &got)
	if want, ok := referenceDecode(data); ok != (err == nil) || ok && !same(got, want) {
		t.Fatalf("% x: got %s, %v; want %s, %v", data, show(got), err, show(want), ok)
	}
	if bytes.Count(data, []byte{0x91})+bytes.Count(data, []byte{0x81}) > 9000 {
		return // decode adds a level
	}
	got, err = decode(t, sorted, data, typ)
	if reason(err) == "not a DecodeError" {
		t.Fatalf("% x into %v: %v", data, typ, err)
	}
	streamed, d := reflect.New(typ), msgpack.NewDecoder(iotest.OneByteReader(bytes.NewReader(data)))
	streamErr := d.Decode(streamed.Interface())
	if len(data) == 0 || reason(err) == "more data follows the value" {
		return
	}
	if (err == nil) != (streamErr == nil) || err != nil && err.Error() != streamErr.Error() || err == nil && !same(got, streamed.Elem().Interface()) {
		t.Fatalf("% x into %v: got %v, but from a stream %v", data, typ, err, streamErr)
	}
	if err == nil {
		if _, err := decode(t, sorted, marshal(t, sorted, got), typ); err != nil {
			t.Fatalf("% x into %v: its own encoding fails: %v", data, typ, err)
		}
	}
}

func damage(g *msgpacktest.Gen, data []byte) []byte {
	data = bytes.Clone(data)
	switch i := g.IntN(len(data)); g.IntN(5) {
	case 0:
		return slices.Delete(data, i, i+1)
	case 1:
		return slices.Insert(data, i, byte(g.Uint32()))
	case 2:
		data[i] = 0xc0 + byte(g.IntN(32))
	default:
		data[i] ^= 1 << g.IntN(8)
	}
	return data
}

func TestRandomValuesAndDamage(t *testing.T) {
	for seed := range seeds() {
		typ, data := checkRoundTrip(t, seed)
		checkInput(t, data, typ)
		for g, i := msgpacktest.New(seed), 0; i < 4; i++ {
			checkInput(t, damage(g, data), typ)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for seed := range seeds() / 10 {
				g := msgpacktest.New(1<<32 + seed)
				want := g.Value(g.Type())
				got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
				if data, err := msgpack.Marshal(want); err != nil || msgpack.Unmarshal(data, got) != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("seed %d doesn't come back", seed)
				}
			}
		})
	}
	wg.Wait()
}

func FuzzUnmarshal(f *testing.F) {
	types := []reflect.Type{reflect.TypeFor[everything](), reflect.TypeFor[any]()}
	f.Add(uint8(0), marshal(f, sorted, sample()))
	f.Add(uint8(0), marshal(f, arrays, sample()))
	f.Add(uint8(1), marshal(f, sorted, sample().Any))
	for seed := range uint64(12) {
		typ, data := checkRoundTrip(f, 1+seed)
		f.Add(uint8(len(types)), data)
		types = append(types, typ)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) { checkInput(t, data, types[int(which)%len(types)]) })
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { checkRoundTrip(t, seed) })
}
