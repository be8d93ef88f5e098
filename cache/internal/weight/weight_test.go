package weight

import (
	"strings"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/internal/base/mem"
)

func TestSharedAndCyclicPartsCountOnce(t *testing.T) {
	type node struct {
		Text string
		Next *node
	}
	shared := &node{Text: strings.Repeat("t", 1<<10)}
	shared.Next = shared
	if size := Value(&[2]*node{shared, shared}, nil); size < 1<<10 || size > 1<<10+128 {
		t.Errorf("weighs %d", size)
	}
}

func TestAPartOfTheInputWeighsAllOfIt(t *testing.T) {
	input := make([]byte, 64<<10)
	parts := struct {
		Bytes []byte
		Text  string
	}{input[5:6:6], mem.AsString(input[9:10])}
	if size := Value(&parts, input); size < len(input) || size > len(input)+64 {
		t.Errorf("weighs %d", size)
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

func TestALockedStructBehindAMethodIsNotRead(t *testing.T) {
	trees := make([]tree, 1)
	trees[0] = tree{strings.Repeat("n", 100<<10), &trees[0], &registry{names: make([]string, 1<<16)}}
	if size := Value(&trees, nil); size < 108<<10 || size > 1<<19 {
		t.Errorf("weighs %d; want the name and the guess, and not the registry", size)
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
