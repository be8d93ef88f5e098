//go:build !race

package protobuf_test

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

func TestAllocations(t *testing.T) {
	all, buf, e := golden(), make([]byte, 0, 1<<12), protobuf.NewEncoder(io.Discard)
	optionals := prototest.Presence{Sint64: brisk.Some[int64](1), Name: brisk.Some(strings.Repeat("too long to be shared", 10)), Leaf: brisk.Some(leaf{Name: "l"})}
	data, masked := must(protobuf.Marshal(optionals)), new(must(brisk.NewMask[prototest.All]("Lists.Leaves.name")).Apply(all))
	tests := []struct {
		name string
		want float64
		run  func()
	}{
		{"Marshal", 1, func() { must(protobuf.Marshal(all)) }},
		{"Append", 0, func() { must(sorted.Append(buf, all)) }},
		{"Append with a mask", 0, func() { must(protobuf.Append(buf, masked)) }},
		{"Size", 0, func() { must(protobuf.Size(all)) }},
		{"Encode", 0, func() { must(0, e.Encode(all)) }},
		{"Unmarshal of Optionals", 1, func() { must(0, sorted.Unmarshal(data, &optionals)) }},
		{"shared blocks", 0, func() { must(0, sorted.WithSeparateStrings(false).Unmarshal(data, &optionals)) }},
	}
	for _, test := range tests {
		if got := testing.AllocsPerRun(20, test.run); got != test.want {
			t.Errorf("%s: %v allocations; want %v", test.name, got, test.want)
		}
	}
}

func TestPrewarmCoversPointers(t *testing.T) {
	type cold struct {
		Lists lists `proto:"1"`
	}
	wantError(t, protobuf.Prewarm(cold{}, nil), "argument 2 of Prewarm is nil")
	v := new(cold)
	if n := heaptest.Allocated(func() { must(0, protobuf.Unmarshal(nil, v)) }); n > 4<<10 {
		t.Errorf("the first call took %d bytes", n)
	}
}

func TestAClaimedGigabyteTakesNoMemory(t *testing.T) {
	gigabyte := wire("8080808004 0000")
	for _, target := range []any{new(leaf), new(one[[]byte]), new(one[[]float64]), new(one[[]leaf]), new(one[map[int]int]), new(one[any])} {
		must(0, protobuf.Prewarm(target))
		if n := heaptest.Allocated(func() {
			wantError(t, protobuf.Unmarshal(append([]byte{0x0a}, gigabyte...), target), "offset 1")
			wantError(t, protobuf.NewDecoder(bytes.NewReader(gigabyte)).Decode(target), "offset 0")
		}); n > 16<<10 {
			t.Errorf("%T: %d bytes", target, n)
		}
	}
}

// Each input adds to a slice or a map in many small steps, which a copy at each would make quadratic.
func TestMemoryGrowsLinearly(t *testing.T) {
	n := rounds(6000)
	for digits, target := range map[string]any{
		"6a00 120101 1001": new(lists), "0a04 3202 0a00": new(one[any]), "0a04 2a02 0a00": new(one[any]),
		"0a02 0a00": new(one[one[[]string]]), "4801": new(prototest.All),
	} {
		data := bytes.Repeat(wire(digits), n)
		must(0, protobuf.Prewarm(target))
		if got := heaptest.Allocated(func() { must(0, protobuf.Unmarshal(data, target)) }); got > 100*len(data) {
			t.Errorf("%s: %d bytes for %d", digits, got, len(data))
		}
	}
}

func TestSlicesHaveNoRoomToShare(t *testing.T) {
	var v prototest.All
	must(0, protobuf.Unmarshal(must(protobuf.Marshal(golden())), &v))
	l := v.Lists
	_ = [...]any{
		append(l.Int32s, 7), append(l.Strings, "x"), append(l.Leaves, leaf{Count: 7}), append(l.Blobs[1], 7), append(v.Scalars.Bytes, 7),
		append(v.Known.Values, 7), append(v.Tree.Children, tree{Name: "x"}),
	}
	if d := prototest.Diff(&v, golden()); d != "" {
		t.Error(d)
	}
}

func TestPoolsKeepNoValue(t *testing.T) {
	use := func() []weak.Pointer[leaf] {
		in, out := &leaf{Name: strings.Repeat("x", 40)}, new(prototest.All)
		must(sorted.Marshal(one[*leaf]{in}))
		data := must(sorted.Marshal(prototest.All{Maps: &prototest.Maps{Pointers: map[uint64]*leaf{1: in}}, Lists: &lists{Pointers: []*leaf{in}}}))
		must(0, protobuf.Unmarshal(data, out))
		return []weak.Pointer[leaf]{weak.Make(in), weak.Make(out.Maps.Pointers[1]), weak.Make(out.Lists.Pointers[0])}
	}
	pointers := use()
	runtime.GC() // once, which a pool survives
	if i := slices.IndexFunc(pointers, func(p weak.Pointer[leaf]) bool { return p.Value() != nil }); i >= 0 {
		t.Errorf("value %d is still held", i)
	}
}
