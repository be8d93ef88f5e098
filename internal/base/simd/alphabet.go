package simd

import (
	"math/bits"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// An Alphabet writes bytes as letters of 4, 5 or 6 bits each: hex, base32 or base64. Eight letters
// hold as many bytes as one letter holds bits. A group is the fewest letters that hold whole bytes.
//
// It has no pointers, so that the encodings that hold one compare by value.
type Alphabet struct {
	values  [256]int8 // -1 for what is no letter; first, which saves an addition for each look-up
	letters [256]byte // repeated to fill, so that stray high bits of an index don't matter
	tables  alphabetTables
	bits    uint8
	// Pad is what Encode writes after the letters.
	Pad byte
}

// textWindow is the most that one call of a text kernel takes. It is whole groups in every codec.
const textWindow = 120 << 10

// HexLetters is the one alphabet of 16 letters. It also reads upper case.
const HexLetters = "0123456789abcdef"

// NewAlphabet returns the alphabet of HexLetters, or of any 32 or 64 distinct letters.
func NewAlphabet(letters string, pad byte) Alphabet {
	a := Alphabet{bits: uint8(bits.TrailingZeros(uint(len(letters)))), Pad: pad}
	for i := 0; i < len(a.letters); i += len(letters) {
		copy(a.letters[i:], letters)
	}
	for c := range a.values {
		a.values[c] = -1
	}
	for value, c := range []byte(letters) {
		if a.values[c] = int8(value); a.bits == 4 && 'a' <= c && c <= 'z' {
			a.values[c-'a'+'A'] = int8(value)
		}
	}
	a.tables.fill(&a)
	return a
}

// Bits returns how many bits a letter holds.
func (a *Alphabet) Bits() int { return int(a.bits) }

// Value returns what the letter c stands for, or -1 if it is no letter.
func (a *Alphabet) Value(c byte) int { return int(a.values[c]) }

// Bytes returns how many whole bytes so many letters hold.
func (a *Alphabet) Bytes(letters int) int { return int(uint64(letters) * uint64(a.bits) >> 3) }

// Encode fills dst with the letters of src. If dst is longer, it must end the last group, and gets Pad.
// Encode may use dst's spare capacity as scratch space. If there is none, src may be the end of dst.
func (a *Alphabet) Encode(dst, src []byte) {
	if a.Bytes(len(dst)) < len(src) {
		if a.bits != 0 {
			panic("simd: no room for the letters")
		}
		clear(dst) // every letter of the zero Alphabet is NUL
		return
	}
	done := 0
	if vectorized() {
		if len(src) > textWindow {
			a.encodeWindows(dst, src)
			return
		}
		if done = encodeVector(a, dst, src); done == len(src) {
			return
		}
	}
	switch a.bits {
	case 6:
		a.encodeBase64(dst, src, done)
	case 5:
		a.encodeBase32(dst, src, done)
	default:
		encodeHex(dst, src, done)
	}
}

func (a *Alphabet) encodeWindows(dst, src []byte) {
	for n := textWindow * 8 / a.Bits(); len(src) > textWindow; dst, src = dst[n:], src[textWindow:] {
		a.Encode(dst[:n:n], src[:textWindow])
		Yield()
	}
	a.Encode(dst, src)
}

// Decode writes the Bytes(len(src)) bytes that the letters of src hold, drops any bits left over,
// and returns len(src). If something in src is no letter, it stops at the start of that group and
// returns the offset. It writes only the bytes of the letters that it consumed.
// dst may overlap src, unless it starts later.
func (a *Alphabet) Decode(dst, src []byte) (read int) {
	if len(dst) < a.Bytes(len(src)) {
		panic("simd: no room for the bytes")
	}
	to := mem.BytesData(dst)
	if vectorized() && (len(src) >= 32 || current == avx512) {
		if len(src) > textWindow {
			return a.decodeWindows(dst, src)
		}
		if read = decodeVector(a, to, src); read == len(src) {
			return read
		}
	}
	switch a.bits {
	case 6:
		return a.decodeBase64(to, src, read)
	case 5:
		return a.decodeBase32(to, src, read)
	}
	return decodeHex(to, src, read)
}

func (a *Alphabet) decodeWindows(dst, src []byte) (read int) {
	for {
		n := a.Decode(dst[a.Bytes(read):], src[read:read+min(len(src)-read, textWindow)])
		if read += n; n < textWindow {
			return read
		}
		Yield()
	}
}
