package ascii85

import (
	"encoding/ascii85"

	"github.com/brisk-go/brisk/internal/base/simd"
)

const groupBytes, groupLetters = 4, 5

// CorruptInputError is the offset of a fault in a text. It is the standard package's type.
type CorruptInputError = ascii85.CorruptInputError

// MaxEncodedLen returns how much room [Encode] needs for n bytes.
func MaxEncodedLen(n int) int { return ascii85.MaxEncodedLen(n) }

// Encode writes the text of src to dst, without the marks <~ and ~>, and returns its length. It may
// use [MaxEncodedLen](len(src)) bytes of dst. It ends the text, so use [NewEncoder] for data that
// comes in pieces.
func Encode(dst, src []byte) int {
	if len(dst) < MaxEncodedLen(len(src)) {
		return ascii85.Encode(dst, src) // which panics, unless groups of zeros save enough
	}
	n := simd.EncodeASCII85(dst, src)
	if rest := len(src) % groupBytes; rest > 0 {
		n += ascii85.Encode(dst[n:], src[len(src)-rest:])
	}
	return n
}

// Decode writes the bytes that src holds to dst, and returns how many it wrote and how much of src
// it consumed. It stops once dst has room for fewer than four. Spaces and control characters are
// ignored; the marks <~ and ~> are not. If flush is set, src ends the text, so an incomplete last
// group is decoded too. For a malformed text it returns two zeros and a [CorruptInputError].
func Decode(dst, src []byte, flush bool) (ndst, nsrc int, err error) {
	written, read := simd.DecodeASCII85(dst, src)
	if read == len(src) {
		return written, read, nil
	}
	ndst, nsrc, err = ascii85.Decode(dst[written:], src[read:], flush)
	if offset, ok := err.(CorruptInputError); ok {
		return 0, 0, offset + CorruptInputError(read)
	}
	return written + ndst, read + nsrc, err
}
