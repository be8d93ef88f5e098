package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// cells returns n bytes with a random density of delimiters, a separator, and the offsets of the delimiters.
func cells(r *rand.Rand, n int) (text []byte, separator byte, marks []uint16) {
	separator = byte(1 + r.IntN(127))
	density := 1 << r.IntN(8)
	for i := range n {
		c := byte(r.Uint32())
		if r.IntN(density) == 0 {
			c = [...]byte{separator, '"', '\r', '\n'}[c%4]
		}
		if text = append(text, c); bytes.IndexByte([]byte{separator, '"', '\r', '\n'}, c) >= 0 {
			marks = append(marks, uint16(i))
		}
	}
	return text, separator, marks
}

func TestMarkDelimiters(t *testing.T) {
	source, output := guarded(t, MaxMarked), guarded(t, 2*(MaxMarked+MarkSlack))
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(4000) {
			n := round % 200
			if round%1000 == 399 {
				n = MaxMarked - round/1000
			}
			text, separator, want := cells(r, n)
			marks := unsafe.Slice((*uint16)(mem.BytesData(lastBytes(output, 2*(n+MarkSlack)))), n+MarkSlack)
			if got := marks[:MarkDelimiters(marks, place(r, source, text), separator)]; !slices.Equal(got, want) {
				t.Fatalf("%q with %q: got %v, want %v", text, separator, got, want)
			}
		}
	})
}

func TestCopyToDelimiter(t *testing.T) {
	source, output := guarded(t, 2*indexWindow), guarded(t, 2*indexWindow)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(6000) {
			text, separator, marks := cells(r, round%100)
			want := len(text)
			if len(marks) > 0 {
				want = int(marks[0])
			}
			if round%1000 == 999 {
				text, want = append(bytes.Repeat([]byte{0x80}, indexWindow-50), text...), want+indexWindow-50
			}
			src := place(r, source[:len(source)-r.IntN(2)*r.IntN(2*CopySlack)], text)
			dst := lastBytes(output, len(text)+CopySlack)
			if got := CopyToDelimiter(mem.BytesData(dst), mem.AsString(src), separator); got != want || !bytes.Equal(dst[:got], text[:got]) {
				t.Fatalf("%.200q with %q: got %d, want %d", text, separator, got, want)
			}
		}
	})
}
