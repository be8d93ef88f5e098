package base32_test

import (
	"bytes"
	standard "encoding/base32"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/base32"
	"github.com/brisk-go/brisk/internal/text/texttest"
)

func pair(name string, theirs *standard.Encoding, ours *base32.Encoding) texttest.Pair {
	p := texttest.Pair{
		Name:     name,
		Standard: texttest.Radix(theirs, standard.NewEncoder, standard.NewDecoder),
		Ours:     texttest.Radix(ours, base32.NewEncoder, base32.NewDecoder),
	}
	p.Standard.Base32, p.Ours.Base32 = true, true
	return p
}

var alphabets = []string{
	"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
	"ybndrfg8ejkmcpqxot1uwisza345h769",    // z-base-32
	"ABCDEFGHIJKLMnopqrstuvwxyz2345=\xff", // a letter is also the padding
}

func pairs() []texttest.Pair {
	all := []texttest.Pair{
		pair("StdEncoding", standard.StdEncoding, base32.StdEncoding),
		pair("HexEncoding", standard.HexEncoding, base32.HexEncoding),
		pair("the zero Encoding", new(standard.Encoding), new(base32.Encoding)),
		pair("the zero Encoding without padding", standard.Encoding{}.WithPadding(base32.NoPadding), base32.Encoding{}.WithPadding(base32.NoPadding)),
	}
	for _, letters := range alphabets {
		theirs, ours := standard.NewEncoding(letters), base32.NewEncoding(letters)
		all = append(all, pair(fmt.Sprintf("%q", letters), theirs, ours))
		for _, padding := range []rune{base32.NoPadding, '*', 0xfe} {
			name := fmt.Sprintf("%q with padding %d", letters, padding)
			all = append(all, pair(name, theirs.WithPadding(padding), ours.WithPadding(padding)))
		}
	}
	return all
}

func TestMatchesStandard(t *testing.T) { texttest.Properties(t, pairs()...) }
func FuzzMatchesStandard(f *testing.F) { texttest.Fuzz(f, pairs()...) }
func TestFlatMemory(t *testing.T)      { texttest.FlatMemory(t, pairs()[0]) }
func TestOverlaps(t *testing.T)        { texttest.Overlaps(t, pairs()[0]) }
func TestSameNames(t *testing.T)       { texttest.SameNames(t, "encoding/base32") }

func TestSamePanics(t *testing.T) {
	rest := alphabets[0][1:]
	for _, letters := range []string{"", rest, "\n" + rest, "\r" + rest, rest[:1] + rest} {
		got, want := texttest.Panic(func() { base32.NewEncoding(letters) }), texttest.Panic(func() { standard.NewEncoding(letters) })
		if got != want || got == nil {
			t.Errorf("NewEncoding(%q) panics with %v, want %v", letters, got, want)
		}
	}
	for _, padding := range []rune{-2, '\n', '\r', 'A', 256} {
		got := texttest.Panic(func() { base32.StdEncoding.WithPadding(padding) })
		if want := texttest.Panic(func() { standard.StdEncoding.WithPadding(padding) }); got != want || got == nil {
			t.Errorf("WithPadding(%d) panics with %v, want %v", padding, got, want)
		}
	}
}

func TestEncodingsCompareByValue(t *testing.T) {
	raw := base32.StdEncoding.WithPadding(base32.NoPadding)
	if *raw == *base32.StdEncoding || *raw.WithPadding(base32.StdPadding) != *base32.NewEncoding(alphabets[0]) {
		t.Error("encodings don't compare by their alphabet and padding")
	}
}

func TestNoAllocations(t *testing.T) {
	data := bytes.Repeat([]byte{0xc3}, 1001)
	lines := bytes.ReplaceAll(base32.StdEncoding.AppendEncode(nil, data), []byte("Y"), []byte("Y\r\n"))
	texttest.NoAllocations(t, func() {
		var text, back [3000]byte // which must stay on the stack
		for _, src := range [][]byte{base32.StdEncoding.AppendEncode(text[:0], data), lines} {
			if got, err := base32.StdEncoding.AppendDecode(back[:0], src); err != nil || !bytes.Equal(got, data) {
				t.Fatal("the data didn't come back:", err)
			}
		}
	})
}

// Here the standard stream panics or hangs, so there is nothing to compare with.
func TestReadingOnAfterAFaultEnds(t *testing.T) {
	for _, enc := range []*base32.Encoding{base32.StdEncoding, base32.StdEncoding.WithPadding(base32.NoPadding)} {
		d := base32.NewDecoder(enc, io.MultiReader(strings.NewReader(enc.EncodeToString([]byte{1})), strings.NewReader(strings.Repeat("A", 2000))))
		if _, err := io.ReadFull(d, make([]byte, 1000)); err != base32.CorruptInputError(0) {
			t.Fatalf("text after the end gives %v", err)
		}
		var err error
		for reads := 0; err != io.EOF && reads < 3000; reads++ {
			_, err = d.Read(make([]byte, 1))
		}
		if err != io.EOF {
			t.Errorf("the stream has no end, but %v", err)
		}
	}
}
