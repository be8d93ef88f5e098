package hex

import (
	"encoding/hex"
	"io"
	"slices"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

var digits = simd.NewAlphabet(simd.HexLetters, 0)

// ErrLength is the error for a text of odd length. It is the standard package's value.
// A stream gives [io.ErrUnexpectedEOF] in its place.
var ErrLength = hex.ErrLength

// InvalidByteError is a byte of a text that is no digit. It is the standard package's type.
type InvalidByteError = hex.InvalidByteError

// EncodedLen returns the length of the text of n bytes, which is 2n.
func EncodedLen(n int) int { return 2 * n }

// DecodedLen returns how many bytes a text of length x holds, which is x/2.
func DecodedLen(x int) int { return x / 2 }

// Encode writes the lower-case text of src to dst, and returns its length, [EncodedLen](len(src)).
func Encode(dst, src []byte) int {
	n := EncodedLen(len(src))
	if n > len(dst) {
		return hex.Encode(dst, src) // which panics
	}
	digits.Encode(dst[:n:n], src)
	return n
}

// AppendEncode appends the text of src to dst.
func AppendEncode(dst, src []byte) []byte {
	start, end := len(dst), len(dst)+EncodedLen(len(src))
	dst = slices.Grow(dst, end-start)[:end]
	digits.Encode(dst[start:end:end], src)
	return dst
}

// EncodeToString returns the text of src.
func EncodeToString(src []byte) string {
	text := make([]byte, 2*len(src)) // on the caller's stack if it is short, as long as this inlines
	Encode(text, src)
	return mem.AsString(text)
}

// Decode writes the [DecodedLen](len(src)) bytes that src holds to dst, and returns their number.
// Digits may be of either case. For a malformed text it returns the number of bytes before the
// fault, and an [InvalidByteError] or [ErrLength].
func Decode(dst, src []byte) (int, error) {
	read := digits.Decode(dst, src[:2*min(len(src)/2, len(dst))])
	if read == len(src) {
		return read / 2, nil
	}
	more, err := hex.Decode(dst[read/2:], src[read:])
	return read/2 + more, err
}

// AppendDecode appends the bytes that src holds to dst. For a malformed text it appends those before
// the fault, and returns the error that [Decode] does.
func AppendDecode(dst, src []byte) ([]byte, error) {
	start, room := len(dst), DecodedLen(len(src))
	dst = slices.Grow(dst, room)
	n, err := Decode(dst[start:start+room], src)
	return dst[:start+n], err
}

// DecodeString returns the bytes that s holds. For a malformed text it returns those before the
// fault, and the error that [Decode] does.
func DecodeString(s string) ([]byte, error) {
	data := make([]byte, DecodedLen(len(s)))
	n, err := Decode(data, mem.AsBytes(s))
	return data[:n], err
}

// Dump returns data laid out as "hexdump -C" does it. It calls the standard package.
func Dump(data []byte) string { return hex.Dump(data) }

// Dumper returns a stream that writes to w the [Dump] of what is written to it. Close finishes the
// last line. It is the standard package's stream.
func Dumper(w io.Writer) io.WriteCloser { return hex.Dumper(w) }
