package simd

import (
	"bytes"
	"encoding/ascii85"
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	decimal   = "0123456789"
)

// commonLetters are the alphabets that every vector tier must take, both ways.
var commonLetters = []string{
	HexLetters,
	upperCase + "234567", lowerCase + "234567", decimal + upperCase[:22], decimal + "ABCDEFGHJKMNPQRSTVWXYZ",
	upperCase + lowerCase + decimal + "+/", upperCase + lowerCase + decimal + "-_", upperCase + lowerCase + decimal + "+,",
}

func randomBytes(r *rand.Rand, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(r.Uint32())
	}
	return b
}

// someLetters returns common alphabets, ones that nearly fit the kernels, and arbitrary ones.
func someLetters(r *rand.Rand) string {
	letters := []byte(commonLetters[r.IntN(len(commonLetters))])
	for range r.IntN(3) * r.IntN(2) << (r.IntN(2) * 4) {
		if c := byte(r.IntN(128 << r.IntN(2))); len(letters) > 16 && !slices.Contains(letters, c) {
			letters[len(letters)-1-r.IntN(2<<r.IntN(5))] = c
		}
	}
	return string(letters)
}

// spell is Encode, a bit at a time.
func spell(letters string, width int, src []byte) (text []byte) {
	for at := 0; at < 8*len(src); at += width {
		value := 0
		for i := at; i < at+width; i++ {
			if value <<= 1; i/8 < len(src) {
				value |= int(src[i/8] >> (7 - i%8) & 1)
			}
		}
		text = append(text, letters[value])
	}
	return text
}

const canary = 0xa5

func withCanaries(b []byte) []byte {
	for i := range b {
		b[i] = canary
	}
	return b
}

func onlyCanaries(b []byte) bool { return bytes.Count(b, []byte{canary}) == len(b) }

func TestAlphabet(t *testing.T) {
	plain, encoded := guarded(t, 1000), guarded(t, 1000)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for range rounds(rounds(20000)) {
			letters := someLetters(r)
			a, data := NewAlphabet(letters, '#'), randomBytes(r, r.IntN(8<<r.IntN(7)))
			text := spell(letters, a.Bits(), data)
			want, group := text, map[int]int{4: 2, 5: 8, 6: 4}[a.Bits()]
			if r.IntN(2) == 0 {
				want = append(want, strings.Repeat("#", -len(text)&(group-1))...)
			}
			room := place(r, encoded, withCanaries(make([]byte, len(want)+r.IntN(2)*40)))
			got, src := room[:len(want):len(want)], place(r, plain, data)
			if r.IntN(4) == 0 {
				src = lastBytes(got, len(data))
				copy(src, data)
			}
			if a.Encode(got, src); !bytes.Equal(got, want) || !onlyCanaries(room[len(want):]) {
				t.Fatalf("%q: %x encodes as %q, want %q", letters, data, room, want)
			}

			good := len(text)
			if at, c := r.IntN(2*good+1), byte(r.Uint32()); at < good && a.Value(c) < 0 {
				text[at], good = c, at-at%group
			}
			got, src = place(r, plain, withCanaries(make([]byte, len(data)))), place(r, encoded, text)
			after := bytes.Clone(got)
			if r.IntN(4) == 0 {
				got, after = src, bytes.Clone(text)
			}
			read := a.Decode(got, src)
			copy(after, data[:a.Bytes(read)])
			if read != good || !bytes.Equal(got, after) {
				t.Fatalf("%q: %q decodes as %x after %d letters, want %x after %d", letters, text, got, read, after, good)
			}
		}
	})
}

func TestAlphabetKnowsEveryByte(t *testing.T) {
	eachTier(t, func(t *testing.T, _ *rand.Rand) {
		for _, letters := range commonLetters {
			a := NewAlphabet(letters, 0)
			text, out := bytes.Repeat([]byte{letters[0]}, 64), make([]byte, 48)
			for c := range 256 {
				value := strings.IndexByte(letters, byte(c))
				if len(letters) == 16 && 'A' <= c && c <= 'F' {
					value = c - 'A' + 10
				}
				text[0] = byte(c)
				if read := a.Decode(out, text); (read == 0) != (value < 0) || read > 0 && int(out[0])>>(8-a.Bits()) != value {
					t.Fatalf("%q: %q decodes as %x after %d letters", letters, text, out, read)
				}
			}
		}
	})
}

func TestCommonAlphabetsFitTheKernels(t *testing.T) {
	room := guarded(t, 1000)
	plain, text := room[:120], room[200:]
	eachTier(t, func(t *testing.T, _ *rand.Rand) {
		for _, letters := range commonLetters {
			a := NewAlphabet(letters, 0)
			text := text[:len(plain)*8/a.Bits()]
			if (AVX2() || vectorized() && a.Bits() != 5) && (encodeVector(&a, text, plain) != len(plain) || decodeVector(&a, mem.BytesData(plain), text) != len(text)) {
				t.Errorf("%q is left to Go", letters)
			}
		}
		for _, letters := range []string{"./" + upperCase + lowerCase + decimal, "./" + decimal + upperCase + lowerCase} {
			a := NewAlphabet(letters, 0)
			if vectorized() && decodeVector(&a, mem.BytesData(plain), []byte(letters)) != len(letters) {
				t.Errorf("decoding %q is left to Go", letters)
			}
		}
	})
}

func TestBase64(t *testing.T) {
	const most = 2*textWindow + 100
	plain, encoded := guarded(t, most), guarded(t, Base64Len(most)+Base64Slack)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(rounds(20000)) {
			want := randomBytes(r, r.IntN(130))
			if round < 2 && !testing.Short() {
				want = randomBytes(r, most)
			}
			letters := lastBytes(encoded, Base64Len(len(want))+Base64Slack)
			EncodeBase64(letters, place(r, plain, want))
			if letters = place(r, encoded, letters[:Base64Len(len(want))]); string(letters) != base64.StdEncoding.EncodeToString(want) {
				t.Fatalf("%x encodes as %s", want, letters)
			}
			if round%2 == 1 && len(letters) > 0 {
				letters[r.IntN(len(letters))] = byte(round / 2)
			}
			want, err := base64.StdEncoding.AppendDecode(nil, letters)
			got := lastBytes(plain, DecodedBase64Len(letters))
			clear(got)
			if ok := DecodeBase64(got, letters); ok != (err == nil) || ok && !bytes.Equal(got, want) {
				t.Fatalf("%q decodes as %x, %v; want %x, %v", letters, got, ok, want, err)
			}
		}
	})
}

func TestStripNewlines(t *testing.T) {
	source, room := guarded(t, 300), guarded(t, 300)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for range rounds(rounds(10000)) {
			src := randomBytes(r, r.IntN(300))
			for range r.IntN(len(src)+1) >> r.IntN(8) {
				src[r.IntN(len(src))] = "\r\n"[r.IntN(2)]
			}
			got := lastBytes(room, len(src))
			got = got[:StripNewlines(got, place(r, source, src))]
			if want := slices.DeleteFunc(bytes.Clone(src), IsNewline); !bytes.Equal(got, want) {
				t.Fatalf("%q becomes %q, want %q", src, got, want)
			}
		}
	})
}

func TestASCII85(t *testing.T) {
	plain, encoded := guarded(t, 400), guarded(t, 600)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for range rounds(rounds(10000)) {
			data := randomBytes(r, 4*r.IntN(80))
			for i := r.IntN(80) * 4; i < len(data); i += 4 + r.IntN(40)*4 {
				edges := []uint32{0, 1<<32 - 1, r.Uint32() / 7225 * 7225, r.Uint32()/7225*7225 - 1, r.Uint32N(83)*7225*7225 - r.Uint32N(2)}
				storeBig32(mem.BytesData(data), i, edges[r.IntN(len(edges))])
			}
			text := make([]byte, len(data)/4*5)
			got := withCanaries(lastBytes(encoded, len(text)))
			text = text[:ascii85.Encode(text, data)]
			if n := EncodeASCII85(got, place(r, plain, data)); !bytes.Equal(got[:n], text) || !onlyCanaries(got[n:]) {
				t.Fatalf("%x encodes as %q, want %q", data, got, text)
			}

			for range r.IntN(3) {
				text = slices.Insert(text, r.IntN(len(text)+1), []byte{' ', '\n', 'u', 'v', 'z', byte(r.Uint32())}[r.IntN(6)])
			}
			got = withCanaries(lastBytes(plain, max(len(data)+r.IntN(20)-10, 0)))
			want := bytes.Clone(got)
			wantN, wantRead, err := ascii85.Decode(want, text, false)
			if at, bad := err.(ascii85.CorruptInputError); bad {
				wantN, wantRead, _ = ascii85.Decode(want, text[:at], false)
			}
			if n, read := DecodeASCII85(got, place(r, encoded, text)); n != wantN || read != wantRead || !bytes.Equal(got, want) {
				t.Fatalf("%q decodes as %x, %d, %d; want %x, %d, %d", text, got, n, read, want, wantN, wantRead)
			}
		}
	})
}
