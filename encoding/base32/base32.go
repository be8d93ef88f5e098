package base32

import (
	"encoding/base32"
	"slices"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/text/textcodec"
)

// An Encoding is an alphabet of 32 letters, with a choice of padding. It is safe for concurrent use.
type Encoding struct {
	radix    textcodec.Radix
	standard base32.Encoding // takes whatever isn't well formed
}

// Arguments for [Encoding.WithPadding].
const (
	StdPadding = base32.StdPadding // '='
	NoPadding  = base32.NoPadding
)

// The encodings of RFC 4648.
var (
	StdEncoding = NewEncoding("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
	HexEncoding = NewEncoding("0123456789ABCDEFGHIJKLMNOPQRSTUV") // its letters sort as their values do
)

// NewEncoding returns the encoding with the given alphabet and [StdPadding]. It panics unless the
// alphabet is 32 different bytes, none of them CR or LF.
func NewEncoding(encoder string) *Encoding {
	standard := base32.NewEncoding(encoder)
	return &Encoding{radix: textcodec.NewRadix(encoder), standard: *standard}
}

// WithPadding returns a copy of enc that pads with the given byte, or not at all for [NoPadding].
// It panics if padding is anything else, or is CR, LF or a letter of the alphabet.
func (enc Encoding) WithPadding(padding rune) *Encoding {
	enc.setPadding(padding) // apart, so that this inlines and the copy can stay on the stack
	return &enc
}

func (enc *Encoding) setPadding(padding rune) {
	enc.standard = *enc.standard.WithPadding(padding)
	enc.radix.SetPadding(padding)
}

// EncodedLen returns the length of the text of n bytes.
func (enc *Encoding) EncodedLen(n int) int { return enc.standard.EncodedLen(n) }

// DecodedLen returns the most bytes that a text of length n can hold.
func (enc *Encoding) DecodedLen(n int) int { return enc.standard.DecodedLen(n) }

// Encode writes the text of src to the first [Encoding.EncodedLen](len(src)) bytes of dst.
// It ends the text, so use [NewEncoder] for data that comes in pieces.
func (enc *Encoding) Encode(dst, src []byte) {
	if n := enc.EncodedLen(len(src)); n <= len(dst) {
		enc.radix.Encode(dst[:n], src)
	} else {
		enc.standard.Encode(dst, src) // which panics
	}
}

// AppendEncode appends the text of src to dst.
func (enc *Encoding) AppendEncode(dst, src []byte) []byte {
	start, n := len(dst), enc.EncodedLen(len(src))
	dst = slices.Grow(dst, n)[:start+n]
	enc.radix.Encode(dst[start:], src)
	return dst
}

// EncodeToString returns the text of src.
func (enc *Encoding) EncodeToString(src []byte) string {
	return enc.radix.EncodeToString(enc.EncodedLen(len(src)), src)
}

// Decode writes the bytes that src holds to dst, and returns their number. dst must have room for
// them, which [Encoding.DecodedLen](len(src)) bytes ensure. CR and LF are ignored. For a malformed
// text it returns the number of bytes before the fault, and a [CorruptInputError].
func (enc *Encoding) Decode(dst, src []byte) (n int, err error) {
	if textcodec.StartsWithin(dst, src) {
		return enc.standard.Decode(dst, src) // which works on a copy
	}
	n, read := enc.radix.Decode(dst, src)
	if read == len(src) {
		return n, nil
	}
	more, err := enc.standard.Decode(dst[n:], src[read:])
	if offset, ok := err.(CorruptInputError); ok {
		err = offset + CorruptInputError(n/groupBytes*groupLetters)
	}
	return n + more, err
}

// AppendDecode appends the bytes that src holds to dst. For a malformed text it appends those before
// the fault, and returns a [CorruptInputError].
func (enc *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	start, room := len(dst), enc.radix.Room(src, 8*groupBytes/groupLetters)
	dst = slices.Grow(dst, room)
	n, err := enc.Decode(dst[start:start+room], src)
	return dst[:start+n], err
}

// DecodeString returns the bytes that s holds. For a malformed text it returns those before the
// fault, and a [CorruptInputError].
func (enc *Encoding) DecodeString(s string) ([]byte, error) {
	data := make([]byte, enc.DecodedLen(len(s)))
	n, err := enc.Decode(data, mem.AsBytes(s))
	return data[:n], err
}

// CorruptInputError is the offset of a fault in a text, not counting CR and LF.
// It is the standard package's type.
type CorruptInputError = base32.CorruptInputError
