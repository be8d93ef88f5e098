package hex_test

import (
	"bytes"
	standard "encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/brisk-go/brisk/encoding/hex"
	"github.com/brisk-go/brisk/internal/text/texttest"
)

type ours struct{}

func (ours) AppendEncode(dst, src []byte) []byte          { return hex.AppendEncode(dst, src) }
func (ours) AppendDecode(dst, src []byte) ([]byte, error) { return hex.AppendDecode(dst, src) }
func (ours) EncodeToString(src []byte) string             { return hex.EncodeToString(src) }
func (ours) DecodeString(s string) ([]byte, error)        { return hex.DecodeString(s) }

type theirs struct{}

func (theirs) AppendEncode(dst, src []byte) []byte          { return standard.AppendEncode(dst, src) }
func (theirs) AppendDecode(dst, src []byte) ([]byte, error) { return standard.AppendDecode(dst, src) }
func (theirs) EncodeToString(src []byte) string             { return standard.EncodeToString(src) }
func (theirs) DecodeString(s string) ([]byte, error)        { return standard.DecodeString(s) }

var pair = texttest.Pair{
	Name: "hex",
	Standard: texttest.Codec{
		EncodedLen: standard.EncodedLen, DecodedLen: standard.DecodedLen, Encode: standard.Encode,
		Decode:     func(dst, src []byte) (int, int, error) { n, err := standard.Decode(dst, src); return n, 0, err },
		NewEncoder: standard.NewEncoder, NewDecoder: standard.NewDecoder, Whole: theirs{},
	},
	Ours: texttest.Codec{
		EncodedLen: hex.EncodedLen, DecodedLen: hex.DecodedLen, Encode: hex.Encode,
		Decode:     func(dst, src []byte) (int, int, error) { n, err := hex.Decode(dst, src); return n, 0, err },
		NewEncoder: hex.NewEncoder, NewDecoder: hex.NewDecoder, Whole: ours{},
	},
}

func TestMatchesStandard(t *testing.T) { texttest.Properties(t, pair) }
func FuzzMatchesStandard(f *testing.F) { texttest.Fuzz(f, pair) }
func TestFlatMemory(t *testing.T)      { texttest.FlatMemory(t, pair) }
func TestOverlaps(t *testing.T)        { texttest.Overlaps(t, pair) }
func TestSameNames(t *testing.T)       { texttest.SameNames(t, "encoding/hex") }

func TestMixedCase(t *testing.T) {
	r, text := rand.New(rand.NewPCG(1, 2)), make([]byte, 700)
	for i := range text {
		text[i] = "0123456789abcdefABCDEF"[r.IntN(22)]
	}
	for n := 0; n < len(text); n += 74 {
		pair.Compare(t, nil, text[:n], r.Uint64())
	}
}

func TestErrLengthIsTheStandardValue(t *testing.T) {
	if _, err := hex.DecodeString("abc"); err != hex.ErrLength || err != standard.ErrLength {
		t.Errorf("got %v", err)
	}
}

func TestNoAllocations(t *testing.T) {
	data := bytes.Repeat([]byte{0xc3}, 1001)
	texttest.NoAllocations(t, func() {
		var text, back [3000]byte // which must stay on the stack
		if got, err := hex.AppendDecode(back[:0], hex.AppendEncode(text[:0], data)); err != nil || !bytes.Equal(got, data) {
			t.Fatal("the data didn't come back:", err)
		}
	})
}
