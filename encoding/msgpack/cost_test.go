//go:build !race

package msgpack_test

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/iotest"
	"weak"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// A doll has the methods that most SDKs have: each calls back with a type that has none.
type doll struct {
	Inner *doll  `json:"i,omitempty"`
	Text  string `json:"t,omitempty"`
}

// innermost is called by the methods of the doll that has no other inside.
var innermost func() error

func (d *doll) MarshalMsgpack() ([]byte, error) {
	type plain doll
	if d.Inner == nil {
		if err := innermost(); err != nil {
			return nil, err
		}
	}
	return msgpack.Marshal((*plain)(d))
}

func (d *doll) UnmarshalMsgpack(data []byte) error {
	type plain doll
	if err := msgpack.Unmarshal(data, (*plain)(d)); err != nil || d.Inner != nil {
		return err
	}
	return innermost()
}

func TestMethodsThatCallBackHoldLittle(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // which would empty the pools
	for _, c := range []struct{ depth, size int }{{100, 1 << 20}, {200, 60 << 10}, {2000, 1}} {
		v := &doll{Text: strings.Repeat("x", c.size)}
		for range c.depth {
			v = &doll{Inner: v}
		}
		runtime.GC()
		before := heaptest.LiveWithPools()
		check := func(when string) {
			if held := heaptest.LiveWithPools() - before; held > 8*c.size+c.depth*(8<<10) {
				t.Errorf("%d bytes at depth %d hold %d %s", c.size, c.depth, held, when)
			}
		}
		innermost = func() error { return nil }
		data := marshal(t, msgpack.Config{}, v)
		check("after encoding")
		runtime.GC()
		innermost = func() error { check("within decoding"); return nil }
		if err := msgpack.Unmarshal(data, new(doll)); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
		innermost = func() error { return io.ErrClosedPipe }
		_, err := msgpack.Marshal(v)
		check("in an error")
		if !errors.Is(err, io.ErrClosedPipe) || strings.Count(err.Error(), "MarshalMsgpack of") != c.depth+1 {
			t.Errorf("got %.200v", err)
		}
	}
}

func TestFlatResultsHaveNoSpareRoom(t *testing.T) {
	for range 2 { // the first call compiles the plan
		if data := marshal(t, msgpack.Config{}, &struct{ A, B, C int }{}); cap(data) != len(data) {
			t.Errorf("%d bytes have room for %d", len(data), cap(data))
		}
	}
}

// A selfish keeps the address at which it was decoded.
type selfish struct {
	self *selfish
	load *[64]byte
}

func (s *selfish) UnmarshalText([]byte) error {
	s.self, s.load = s, new([64]byte)
	return nil
}

func TestAMapMemberKeepsNoOtherAlive(t *testing.T) {
	var m map[int]selfish
	if err := msgpack.Unmarshal(wire("82 01 'a' 02 'b'"), &m); err != nil {
		t.Fatal(err)
	}
	kept, other := m[1], weak.Make(m[2].load)
	clear(m)
	runtime.GC()
	if other.Value() != nil {
		t.Error("the other member is alive")
	}
	runtime.KeepAlive(kept)
}

func TestDeepInputIsRefusedEarly(t *testing.T) {
	input := bytes.NewReader(bytes.Repeat([]byte{0x91}, 8<<20))
	err := msgpack.NewDecoder(input).Decode(new(any))
	wantError(t, err, "MaxDepth")
	if read := int(input.Size()) - input.Len(); read > 64<<10 {
		t.Errorf("it read %d bytes", read)
	}
}

func TestShortReadsAllocateLinearly(t *testing.T) {
	data := marshal(t, sorted, make([]int8, 1<<18))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := msgpack.NewDecoder(iotest.OneByteReader(bytes.NewReader(data))).Decode(new([]int8))
	runtime.ReadMemStats(&after)
	if got := int(after.TotalAlloc - before.TotalAlloc); err != nil || got > 6*len(data) {
		t.Errorf("%d bytes for %d: %v", got, len(data), err)
	}
}

func TestAnErrorCostsFewAllocations(t *testing.T) {
	data, target := wire("81 'V' 92 01 'x'"), new(box[[]int])
	got := testing.AllocsPerRun(20, func() {
		target.V = nil
		if msgpack.Unmarshal(data, target) == nil {
			t.Error("no error")
		}
	})
	if got > 15 {
		t.Errorf("%v allocations", got)
	}
}
