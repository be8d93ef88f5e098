package mem

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

// Two letters and NUL make many strings that are equal, or differ only in length.
func TestStringsKeepTheirText(t *testing.T) {
	for _, share := range []bool{false, true} {
		var a Allocator
		a.Share(share)
		r := rand.New(rand.NewPCG(1, 2))
		var got, want []string
		var words []*uint64
		for range 50_000 {
			source := make([]byte, 2*maxRecent)
			for i := range source {
				source[i] = "aaaaaaaaaaaa\x00\x00b"[r.IntN(15)]
			}
			n := r.IntN(1 + r.IntN(maxRecent+8))
			text := string(source[:n])
			got = append(got, a.String(text), a.Padded(BytesData(source), n), *(*string)(a.BoxedPadded(BytesData(source), n)), *(*string)(a.BoxedString(text)))
			want = append(want, text, text, text, text)
			words = append(words, (*uint64)(a.BoxedWord(uint64(len(words)))))
			clear(source)
		}
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("sharing %v: got %q, want %q", share, got[i], want[i])
			}
		}
		for i, word := range words {
			if *word != uint64(i) || uintptr(unsafe.Pointer(word))%8 != 0 {
				t.Fatalf("sharing %v: word %d is %d, at %p", share, i, *word, word)
			}
		}
	}
}

func TestStringIsSharedOnceItHasComeTwice(t *testing.T) {
	var a Allocator
	source := []byte(strings.Repeat("x", maxRecent))
	for range warmUp {
		a.String("warm")
	}
	for _, n := range []int{1, 8, 9, tinySize, maxRecent} {
		once := a.Padded(BytesData(source), n)
		twice := a.Padded(BytesData(source), n)
		if again := a.Padded(BytesData(source), n); StringData(again) != StringData(twice) || StringData(once) == StringData(twice) {
			t.Errorf("a string of %d bytes is at %p, %p and %p", n, StringData(once), StringData(twice), StringData(again))
		}
	}
}

func TestScalarsAreAlignedZerosApart(t *testing.T) {
	var a Allocator
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		size := 1 << r.IntN(4)
		p := a.Scalar(size)
		if uintptr(p)%uintptr(size) != 0 || !IsZero(p, size) {
			t.Fatalf("a scalar of %d bytes is at %p, and holds %x", size, p, Bytes(p, 0, size))
		}
		StoreInteger(p, size, ^uint64(0))
	}
}
