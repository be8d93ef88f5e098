package texttest

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// Overlaps checks that wherever the standard Encode or Decode gives the right result with dst and src
// in one buffer, ours does too. It tries the places at which their starts or their ends nearly meet.
func Overlaps(t *testing.T, p Pair) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 2, 3, 4, 5, 6, 10, 32, 33, 34, 65, 300} {
		data := randomData(r, size)
		text := p.Text(data)
		for shift := -8; shift <= 8; shift++ {
			for _, dstAt := range []int{shift, shift + len(data) - len(text)} {
				overlap{"Encode", data, text, dstAt}.check(t, p, func(c Codec, dst, src []byte) int { return c.Encode(dst, src) })
			}
			overlap{"Decode", text, data, shift}.check(t, p, func(c Codec, dst, src []byte) int {
				n, _, _ := c.Decode(dst, src) // an error leaves the result short
				return n
			})
		}
	}
}

type overlap struct {
	name        string
	input, want []byte
	dstAt       int // from the start of src
}

func (o overlap) check(t *testing.T, p Pair, call func(c Codec, dst, src []byte) int) {
	works := func(c Codec) (ok bool) {
		margin := len(o.input) + len(o.want) + 16
		buffer := make([]byte, 3*margin)
		dst, src := buffer[margin+o.dstAt:], buffer[margin:][:copy(buffer[margin:], o.input)]
		return Panic(func() { ok = bytes.Equal(dst[:call(c, dst, src)], o.want) }) == nil && ok
	}
	if works(p.Standard) {
		simd.EachTier(func(tier string) {
			if !works(p.Ours) {
				t.Errorf("%s of %s on the %s tier spoils %d bytes with dst at %d", o.name, p.Name, tier, len(o.input), o.dstAt)
			}
		})
	}
}
