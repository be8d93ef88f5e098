package base64_test

import (
	"bytes"
	standard "encoding/base64"
	"fmt"
	"testing"

	"github.com/brisk-go/brisk/encoding/base64"
	"github.com/brisk-go/brisk/internal/text/texttest"
)

func pair(name string, theirs *standard.Encoding, ours *base64.Encoding) texttest.Pair {
	return texttest.Pair{
		Name:     name,
		Standard: texttest.Radix(theirs, standard.NewEncoder, standard.NewDecoder),
		Ours:     texttest.Radix(ours, base64.NewEncoder, base64.NewDecoder),
	}
}

const alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var alphabets = []string{
	alphanumerics + "+/",
	"./" + alphanumerics,    // bcrypt's
	alphanumerics + "=\xff", // a letter is also the padding
}

func pairs() []texttest.Pair {
	all := []texttest.Pair{
		pair("StdEncoding", standard.StdEncoding, base64.StdEncoding),
		pair("URLEncoding", standard.URLEncoding, base64.URLEncoding),
		pair("RawStdEncoding", standard.RawStdEncoding, base64.RawStdEncoding),
		pair("RawURLEncoding", standard.RawURLEncoding, base64.RawURLEncoding),
		pair("the zero Encoding", new(standard.Encoding), new(base64.Encoding)),
		pair("the zero Encoding without padding", standard.Encoding{}.WithPadding(base64.NoPadding), base64.Encoding{}.WithPadding(base64.NoPadding)),
	}
	for _, letters := range alphabets {
		theirs, ours := standard.NewEncoding(letters), base64.NewEncoding(letters)
		all = append(all, pair(fmt.Sprintf("%q", letters), theirs, ours))
		for _, padding := range []rune{base64.NoPadding, '*', 0xfe} {
			name := fmt.Sprintf("%q with padding %d", letters, padding)
			all = append(all, pair(name, theirs.WithPadding(padding), ours.WithPadding(padding)))
			all = append(all, pair(name+", strict", theirs.Strict().WithPadding(padding), ours.Strict().WithPadding(padding)))
		}
	}
	return all
}

func TestMatchesStandard(t *testing.T) { texttest.Properties(t, pairs()...) }
func FuzzMatchesStandard(f *testing.F) { texttest.Fuzz(f, pairs()...) }
func TestFlatMemory(t *testing.T)      { texttest.FlatMemory(t, pairs()[0]) }
func TestOverlaps(t *testing.T)        { texttest.Overlaps(t, pairs()[0]) }
func TestSameNames(t *testing.T)       { texttest.SameNames(t, "encoding/base64") }

func TestSamePanics(t *testing.T) {
	rest := alphabets[0][1:]
	for _, letters := range []string{"", rest, "\n" + rest, "\r" + rest, rest[:1] + rest} {
		got, want := texttest.Panic(func() { base64.NewEncoding(letters) }), texttest.Panic(func() { standard.NewEncoding(letters) })
		if got != want || got == nil {
			t.Errorf("NewEncoding(%q) panics with %v, want %v", letters, got, want)
		}
	}
	for _, padding := range []rune{-2, '\n', '\r', 'A', 256} {
		got := texttest.Panic(func() { base64.StdEncoding.WithPadding(padding) })
		if want := texttest.Panic(func() { standard.StdEncoding.WithPadding(padding) }); got != want || got == nil {
			t.Errorf("WithPadding(%d) panics with %v, want %v", padding, got, want)
		}
	}
}

func TestEncodingsCompareByValue(t *testing.T) {
	raw := base64.StdEncoding.WithPadding(base64.NoPadding)
	if *raw == *base64.StdEncoding || *raw.WithPadding(base64.StdPadding) != *base64.NewEncoding(alphabets[0]) {
		t.Error("encodings don't compare by their alphabet and padding")
	}
}

func TestNoAllocations(t *testing.T) {
	data := bytes.Repeat([]byte{0xc3}, 1001)
	lines := bytes.ReplaceAll(base64.StdEncoding.AppendEncode(nil, data), []byte("w"), []byte("w\r\n"))
	texttest.NoAllocations(t, func() {
		var text, back [3000]byte // which must stay on the stack
		for _, src := range [][]byte{base64.StdEncoding.AppendEncode(text[:0], data), lines} {
			if got, err := base64.StdEncoding.AppendDecode(back[:0], src); err != nil || !bytes.Equal(got, data) {
				t.Fatal("the data didn't come back:", err)
			}
		}
	})
}
