package ascii85_test

import (
	"bytes"
	standard "encoding/ascii85"
	"fmt"
	"io"
	"testing"

	"github.com/brisk-go/brisk/encoding/ascii85"
	"github.com/brisk-go/brisk/internal/text/texttest"
)

func pair(flush bool) texttest.Pair {
	room := func(n int) int { return 4 * n }
	return texttest.Pair{
		Name: fmt.Sprint("ascii85 with flush ", flush),
		Standard: texttest.Codec{
			EncodedLen: standard.MaxEncodedLen, DecodedLen: room, Encode: standard.Encode, NewDecoder: standard.NewDecoder,
			Decode:     func(dst, src []byte) (int, int, error) { return standard.Decode(dst, src, flush) },
			NewEncoder: func(w io.Writer) io.Writer { return standard.NewEncoder(w) },
		},
		Ours: texttest.Codec{
			EncodedLen: ascii85.MaxEncodedLen, DecodedLen: room, Encode: ascii85.Encode, NewDecoder: ascii85.NewDecoder,
			Decode:     func(dst, src []byte) (int, int, error) { return ascii85.Decode(dst, src, flush) },
			NewEncoder: func(w io.Writer) io.Writer { return ascii85.NewEncoder(w) },
		},
	}
}

func TestMatchesStandard(t *testing.T) { texttest.Properties(t, pair(true), pair(false)) }
func FuzzMatchesStandard(f *testing.F) { texttest.Fuzz(f, pair(true), pair(false)) }
func TestFlatMemory(t *testing.T)      { texttest.FlatMemory(t, pair(true)) }
func TestOverlaps(t *testing.T)        { texttest.Overlaps(t, pair(true)) }
func TestSameNames(t *testing.T)       { texttest.SameNames(t, "encoding/ascii85") }

func TestNoAllocations(t *testing.T) {
	data := bytes.Repeat([]byte{0xc3}, 1001)
	texttest.NoAllocations(t, func() {
		var text, back [3000]byte // which must stay on the stack
		n, _, err := ascii85.Decode(back[:], text[:ascii85.Encode(text[:], data)], true)
		if err != nil || !bytes.Equal(back[:n], data) {
			t.Fatal("the data didn't come back:", err)
		}
	})
}
