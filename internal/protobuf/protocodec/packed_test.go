package protocodec

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

type (
	plainList[T any] struct {
		List []T `proto:"1"`
	}
	zigzagList[T any] struct {
		List []T `proto:"1,zigzag"`
	}
)

func TestPackedVarints(t *testing.T) {
	testPacked[plainList[int32]](t, func(v int32) uint64 { return uint64(v) })
	testPacked[plainList[uint32]](t, func(v uint32) uint64 { return uint64(v) })
	testPacked[plainList[int64]](t, func(v int64) uint64 { return uint64(v) })
	testPacked[zigzagList[int32]](t, func(v int32) uint64 { return zigzag(int64(v)) })
	testPacked[zigzagList[int64]](t, zigzag)
}

// testPacked tries lists that end about the windows of decoder.stops, and that lie at the edges of a page.
func testPacked[M any, T int32 | uint32 | int64](t *testing.T, onWire func(T) uint64) {
	r, page := rand.New(rand.NewPCG(1, 1)), guardtest.Bytes(t, 8<<10)
	listOf := func(m *M) *[]T { return (*[]T)(unsafe.Pointer(m)) }
	for round := range 1000 {
		list, widest := make([]T, 1+r.IntN(1<<(round%10))), []int{7, 9, 15, 29, 64}[r.IntN(5)]
		var numbers []byte
		for i := range list {
			list[i] = T(r.Uint64() >> (63 - r.IntN(widest)))
			numbers = binary.AppendUvarint(numbers, onWire(list[i]))
		}
		want := append(binary.AppendUvarint([]byte{1<<3 | byte(wireBytes)}, uint64(len(numbers))), numbers...)

		for _, place := range edges(page, len(list)*int(unsafe.Sizeof(list[0]))) {
			var m M
			*listOf(&m) = append(unsafe.Slice((*T)(mem.BytesData(place)), len(list))[:0], list...)
			if got := marshal(t, &m); !bytes.Equal(got, want) {
				t.Fatalf("%T %v: got %x, want %x", m, list, got, want)
			}
		}
		for _, place := range edges(page, len(want)) {
			copy(place, want)
			var m M
			err := Unmarshal(place, &m, &Options{SharedBlocks: round%3 == 0}, false)
			if err != nil || !slices.Equal(*listOf(&m), list) {
				t.Fatalf("%T %x: got %v, %v; want %v", m, want, m, err, list)
			}
		}
	}
}
