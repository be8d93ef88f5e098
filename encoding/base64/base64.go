package base64

import (
	"encoding/base64"
	"slices"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/text/textcodec"
)

// An Encoding is an alphabet of 64 letters, with a choice of padding. It is safe for concurrent use.
type Encoding struct {
	radix    textcodec.Radix
	standard base64.Encoding // takes whatever isn't well formed; never strict, which spares Strict a copy
}

// Arguments for [Encoding.WithPadding].
const (
	StdPadding = base64.StdPadding // '='
	NoPadding  = base64.NoPadding
)

const alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// The encodings of RFC 4648.
var (
	StdEncoding    = NewEncoding(alphanumerics + "+/")
	URLEncoding    = NewEncoding(alphanumerics + "-_") // safe in URLs and file names
	RawStdEncoding = StdEncoding.WithPadding(NoPadding)
	RawURLEncoding = URLEncoding.WithPadding(NoPadding)
)

// NewEncoding returns the encoding with the given alphabet and [StdPadding]. It panics unless the
// alphabet is 64 different bytes, none of them CR or LF.
func NewEncoding(encoder string) *Encoding {
	standard := base64.NewEncoding(encoder)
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

// Strict returns a copy of enc that refuses a text whose last letter has unused bits set.
// CR and LF are still ignored, so different texts can still hold the same bytes.
func (enc Encoding) Strict() *Encoding {
	enc.radix.Strict = true
	return &enc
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
	n, read := enc.radix.Decode(dst, src)
	if read == len(src) {
		return n, nil
	}
	return enc.decodeRest(dst, src, n, read)
}

// decodeRest has the standard package finish a Decode that has written n bytes.
func (enc *Encoding) decodeRest(dst, src []byte, n, read int) (int, error) {
	standard := &enc.standard
	if enc.radix.Strict {
		standard = standard.Strict()
	}
	more, err := standard.Decode(dst[n:], src[read:])
	if offset, ok := err.(CorruptInputError); ok {
		err = offset + CorruptInputError(read)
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

// CorruptInputError is the offset of a fault in a text. It is the standard package's type.
type CorruptInputError = base64.CorruptInputError
