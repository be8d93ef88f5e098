package msgpack_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktest"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

// A struct of scalars is decoded in place, without a decoder.
type quote struct {
	Symbol string    `json:"s"`
	Note   string    `json:"fifteen_letters,omitempty"`
	Price  float64   `json:"price"`
	Ratio  float32   `json:"ratio,omitempty"`
	Open   bool      `json:"open_now"`
	At     time.Time `json:"at,omitzero"`
	Lots   int16     `json:"lots,omitempty"`
	Volume uint64    `json:"v"`
}

// checkFlat compares the result with that of a decoder, which shared blocks always need.
// The input lies at each end of its page.
func checkFlat(t testing.TB, page, data []byte) {
	var want quote
	wantErr := msgpack.Config{}.WithSeparateStrings(false).Unmarshal(data, &want)
	for _, input := range [][]byte{page[:len(data)], page[len(page)-len(data):]} {
		copy(input, data)
		var got quote
		err := msgpack.Unmarshal(input, &got)
		clear(input)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !same(got, want) {
			t.Fatalf("% x: got %+v, %v; want %+v, %v", data, got, err, want, wantErr)
		}
	}
}

func TestFlatStructs(t *testing.T) {
	page := guardtest.Bytes(t, 1<<20)
	for seed := range seeds() {
		g := msgpacktest.New(seed)
		data := marshal(t, sorted, g.Value(reflect.TypeFor[quote]()))
		checkFlat(t, page, data)
		checkFlat(t, page, data[:g.IntN(len(data))])
		for range 8 {
			checkFlat(t, page, damage(g, data))
		}
	}
	limited := msgpack.Config{}.WithLimits(brisk.Limits{MaxElements: 3})
	wantError(t, limited.Unmarshal(marshal(t, sorted, quote{}), new(quote)), "MaxElements")
}

func FuzzFlatStructs(f *testing.F) {
	f.Add(marshal(f, sorted, quote{"a", "a note that is too long for the shortest form", 1, 2, true, time.Unix(1e9, 1), -300, 1 << 40}))
	f.Fuzz(func(t *testing.T, data []byte) { checkFlat(t, make([]byte, len(data)), data) })
}
