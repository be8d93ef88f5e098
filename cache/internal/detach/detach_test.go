package detach

import (
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
)

type (
	hidden struct{ Note string }
	named  *int
	plain  struct {
		hidden
		Text     string
		Bytes    []byte
		Empty    []int
		Nil      map[string]int
		Pair     [2]string
		Pointer  *string
		Named    named
		Map      map[string][]string
		Any      any
		Optional brisk.Optional[[]string]
		When     time.Time
		List     wordList
		Next     *plain
	}
	wordList []string
)

func (*wordList) UnmarshalJSON([]byte) error { return nil }

// plainIn returns a value whose every string and byte slice is part of block.
func plainIn(block []byte) plain {
	s := mem.AsString(block)
	return plain{
		hidden{s[:1]}, s[1:3], block[3:5], []int{}, nil, [2]string{s[5:6], s[6:7]}, new(s[7:8]), new(7),
		map[string][]string{s[8:9]: {s[9:10]}}, map[string]any{s[:2]: []any{s[2:4], 1.5, nil}},
		brisk.Some([]string{s[4:7]}), time.Unix(5, 0).In(time.FixedZone("", 90)), wordList{s[3:9]}, &plain{Text: s[:4]},
	}
}

func TestValueLeavesItsBlock(t *testing.T) {
	block := []byte("0123456789")
	got, want := plainIn(block), plainIn([]byte("0123456789"))
	size := Value(&got, 0)
	clear(block)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if size < 2*int(unsafe.Sizeof(got)) || size >= mem.BlockSize {
		t.Errorf("weighs %d", size)
	}
}

func TestValueWritesOnlyToCopies(t *testing.T) {
	shared := &plain{Text: "interned"}
	text := unsafe.StringData(shared.Text)
	v := struct{ A, B *plain }{shared, shared}
	shared.Next = shared
	Value(&v, 0)
	if unsafe.StringData(shared.Text) != text || shared.Next != shared {
		t.Error("the original has changed")
	}
	if v.A == shared || v.A != v.B || v.A.Next != v.A {
		t.Error("the copy has lost its sharing or its cycle")
	}
}

type (
	// A tree's method links its parts by address.
	tree struct {
		Name     string
		Self     *tree
		registry *registry
	}
	registry struct {
		sync.Mutex
		names []string
	}
)

func (*tree) UnmarshalText([]byte) error { return nil }

func TestForeignPartsStayAndAreCharged(t *testing.T) {
	v := struct {
		Trees   []tree
		Boxed   any
		Address netip.Addr
	}{Trees: make([]tree, 1), Address: netip.MustParseAddr("fe80::1%eth0")}
	first, address := &v.Trees[0], v.Address
	*first = tree{strings.Repeat("n", 100<<10), first, &registry{names: make([]string, 1<<16)}}
	v.Boxed = first
	size := Value(&v, 0)
	if &v.Trees[0] != first || first.Self != first || v.Boxed != any(first) || v.Address != address {
		t.Error("something was moved that can tell")
	}
	if size < 100<<10+mem.BlockSize || size > 1<<19 {
		t.Errorf("weighs %d; want the name and a block or more, and not the registry", size)
	}
}

func TestKeyStaysEqual(t *testing.T) {
	type key struct {
		name  string
		inner [1]any
		owner *int
	}
	block, owner := []byte("abcd"), new(int)
	got := key{mem.AsString(block[:2]), [1]any{mem.AsString(block[2:])}, owner}
	size := Key(&got)
	clear(block)
	if got != (key{"ab", [1]any{"cd"}, owner}) || size != 48 {
		t.Errorf("got %v of %d bytes", got, size)
	}
}

func TestAllocationFollowsTheRuntime(t *testing.T) {
	for n := 16; n < 100<<10; n += 1 + n/50 {
		if got, want := Allocation(n), cap(append([]byte(nil), make([]byte, n)...)); got < n || got*5 < want*4 || got*3 > want*4 {
			t.Errorf("%d bytes: got %d, and the runtime takes %d", n, got, want)
		}
	}
}
