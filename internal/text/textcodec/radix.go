// Package textcodec holds what the base64, base32 and ascii85 packages share: padding, newlines and
// the buffers of their streams.
//
// It decodes only what is well formed. At anything else it stops at the start of a group, and the
// standard package takes the rest. So each error, and each oddity that is let through, is that
// package's own.
package textcodec

import (
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// NoPadding is the padding of an encoding that has none.
const NoPadding rune = -1

// A Radix is base32 or base64.
type Radix struct {
	alphabet simd.Alphabet
	group    int // how many letters the padding rounds up to
	padding  rune
	// decodable is false in the zero Radix, and if a byte is both a letter and padding.
	// That leaves all decoding to the standard package.
	decodable bool
	// Strict requires the bits after the last byte to be zero.
	Strict bool
}

// NewRadix returns the encoding with these 32 or 64 distinct letters, and '=' for padding.
func NewRadix(letters string) Radix {
	r := Radix{alphabet: simd.NewAlphabet(letters, 0), group: 4}
	if len(letters) == 32 {
		r.group = 8
	}
	r.SetPadding('=')
	return r
}

// Padding returns the padding, which is a byte or NoPadding.
func (r *Radix) Padding() rune { return r.padding }

// SetPadding sets the padding, which is a byte or NoPadding.
func (r *Radix) SetPadding(padding rune) {
	r.padding, r.alphabet.Pad = padding, byte(padding)
	// The standard base32 takes the byte 0xff for padding where there is to be none.
	ambiguous := r.alphabet.Value(byte(padding)) >= 0 && (padding != NoPadding || r.group == 8)
	r.decodable = r.group != 0 && !ambiguous
}

// Encode writes the text of src to dst, whose length must be just that of the text.
func (r *Radix) Encode(dst, src []byte) { r.alphabet.Encode(dst[:len(dst):len(dst)], src) }

// EncodeToString returns the text of src, which is n bytes long.
func (r *Radix) EncodeToString(n int, src []byte) string {
	if n == 0 {
		return ""
	}
	text := mem.Unzeroed(n)
	r.alphabet.Encode(text, src)
	return mem.AsString(text)
}

// Room returns how many bytes src can hold at most, given the padding at its end.
// The caller gives the bits of a letter, which the zero Radix doesn't know.
func (r *Radix) Room(src []byte, letterBits uint64) int {
	n := len(src)
	for n > 0 && rune(src[n-1]) == r.padding {
		n--
	}
	return int(uint64(n) * letterBits / 8)
}

// Decode decodes as much of src as is well formed and fits in dst, or somewhat less. Unless it has
// read all of src, it has read whole groups. It writes nothing but the bytes that it counts.
// dst may overlap src, unless it starts later.
func (r *Radix) Decode(dst, src []byte) (written, read int) {
	if !r.decodable {
		return 0, 0
	}
	end := len(src)
	for end > 0 && simd.IsNewline(src[end-1]) {
		end--
	}
	letters, complete := r.ending(src[:end])
	if r.alphabet.Bytes(letters) <= len(dst) {
		read = r.alphabet.Decode(dst, src[:letters])
		if written = r.alphabet.Bytes(read); read == letters && complete {
			return written, len(src)
		}
	}
	return r.decodeLines(dst, src, written, read)
}

// ending returns how many letters come before the padding, if text ends as it should.
// Otherwise it returns the length of text's whole groups.
func (r *Radix) ending(text []byte) (letters int, complete bool) {
	letters = len(text)
	whole := letters &^ (r.group - 1)
	if r.padding != NoPadding {
		if letters != whole {
			return whole, false
		}
		for least := max(letters-r.group+2, 0); letters > least && text[letters-1] == r.alphabet.Pad; {
			letters--
		}
	}
	spare := letters * r.alphabet.Bits() & 7
	if spare >= r.alphabet.Bits() || r.Strict && spare > 0 && r.alphabet.Value(text[letters-1])&(1<<spare-1) != 0 {
		return letters &^ (r.group - 1), false
	}
	return letters, true
}

// decodeLines goes on with Decode, on copies of pieces of src that lack the newlines.
func (r *Radix) decodeLines(dst, src []byte, written, read int) (_, _ int) {
	var buffer [2 * BufferSize]byte
	for held := 0; ; {
		piece := src[read : read+min(len(src)-read, len(buffer)-held)]
		held += simd.StripNewlines(buffer[held:], piece)
		read += len(piece)
		// The last group waits for the next piece, since it may be the padded one.
		letters, complete := max(held-1, 0)&^(r.group-1), false
		if read == len(src) {
			letters, complete = r.ending(buffer[:held])
		}
		fitting := letters
		if room := len(dst) - written; r.alphabet.Bytes(letters) > room {
			fitting = room * 8 / r.alphabet.Bits() &^ (r.group - 1)
		}
		used := r.alphabet.Decode(dst[written:], buffer[:fitting])
		if written += r.alphabet.Bytes(used); used == letters && complete {
			return written, read
		}
		if used < letters || read == len(src) {
			return written, backUp(src, read, held-used)
		}
		held = copy(buffer[:], buffer[used:held])
	}
}

// backUp returns the offset that is n bytes before src[i], not counting newlines.
func backUp(src []byte, i, n int) int {
	for ; n > 0; i-- {
		if !simd.IsNewline(src[i-1]) {
			n--
		}
	}
	return i
}

// StartsWithin reports whether dst starts inside src, after its first byte.
func StartsWithin(dst, src []byte) bool {
	ahead := mem.Distance(mem.BytesData(src), mem.BytesData(dst))
	return 0 < ahead && ahead < len(src)
}
