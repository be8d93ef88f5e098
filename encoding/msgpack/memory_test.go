//go:build !race

package msgpack_test

import (
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

func TestAllocations(t *testing.T) {
	type record struct {
		Name  string
		Count brisk.Optional[int] `json:",omitzero"`
		At    time.Time
		Tags  []string
		Any   any
	}
	mask, err := brisk.NewMask[record]("Name,Count")
	if err != nil {
		t.Fatal(err)
	}
	v := &record{strings.Repeat("too long to be shared", 10), brisk.Some(1000), time.Now(), []string{"a", "b"}, map[string]any{"k": map[int]int{1: 2}}}
	masked, flat, buffer := new(mask.Apply(v)), &box[int]{1}, make([]byte, 0, 400)
	data, target, shared := marshal(t, sorted, record{v.Name, v.Count, v.At, v.Tags, nil}), new(record), sorted.WithSeparateStrings(false)
	for _, c := range []struct {
		name string
		want float64
		run  func() error
	}{
		{"Marshal", 1, func() error { _, err := msgpack.Marshal(v); return err }},
		{"Marshal of a flat struct", 1, func() error { _, err := msgpack.Marshal(flat); return err }},
		{"Append", 0, func() error { _, err := sorted.Append(buffer, v); return err }},
		{"Append with a mask", 0, func() error { _, err := msgpack.Append(buffer, masked); return err }},
		{"Unmarshal", 1, func() error { return msgpack.Unmarshal(data, target) }},
		{"Unmarshal into shared blocks", 0, func() error { return shared.Unmarshal(data, target) }},
	} {
		if got := testing.AllocsPerRun(20, func() { err = c.run() }); got != c.want || err != nil {
			t.Errorf("%s: %v allocations, want %v; %v", c.name, got, c.want, err)
		}
	}
}

func TestPoolsKeepNoValueAlive(t *testing.T) {
	use := func() (value weak.Pointer[Extra], input weak.Pointer[byte], result weak.Pointer[Extra]) {
		v := &Extra{Note: strings.Repeat("x", 5000)}
		var deep any = map[int]*Extra{1: v}
		for range 40 {
			deep = []any{deep}
		}
		marshal(t, sorted, deep)
		data, got := marshal(t, sorted, map[int][]*Extra{1: {v}}), map[int][]*Extra{}
		if err := msgpack.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		return weak.Make(v), weak.Make(&data[0]), weak.Make(got[1][0])
	}
	value, input, result := use()
	if runtime.GC(); value.Value() != nil || input.Value() != nil || result.Value() != nil { // one collection leaves the pools full
		t.Errorf("alive: value %t, input %t, result %t", value.Value() != nil, input.Value() != nil, result.Value() != nil)
	}
}
