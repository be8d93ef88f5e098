// Package texttest holds a text codec to its standard twin: every call, on every tier.
package texttest

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Codec is the calls of a package, or of one of its encodings. Ascii85 lacks Whole.
type Codec struct {
	EncodedLen, DecodedLen func(int) int
	Encode                 func(dst, src []byte) int
	Decode                 func(dst, src []byte) (written, read int, err error)
	NewEncoder             func(io.Writer) io.Writer
	NewDecoder             func(io.Reader) io.Reader
	Whole
	// Base32 says that Decode allows any overlap, that the standard Encode can spoil a source at the
	// end of dst, and that a stream's first fault ends it.
	Base32 bool
}

// Whole is the calls that find room for their result.
type Whole interface {
	AppendEncode(dst, src []byte) []byte
	AppendDecode(dst, src []byte) ([]byte, error)
	EncodeToString(src []byte) string
	DecodeString(s string) ([]byte, error)
}

// An Encoding is one of base32 or base64.
type Encoding interface {
	Whole
	EncodedLen(int) int
	DecodedLen(int) int
	Encode(dst, src []byte)
	Decode(dst, src []byte) (int, error)
}

// Radix returns the calls of e.
func Radix[E Encoding](e E, newEncoder func(E, io.Writer) io.WriteCloser, newDecoder func(E, io.Reader) io.Reader) Codec {
	return Codec{
		EncodedLen: e.EncodedLen, DecodedLen: e.DecodedLen, Whole: e,
		Encode:     func(dst, src []byte) int { e.Encode(dst, src); return e.EncodedLen(len(src)) },
		Decode:     func(dst, src []byte) (int, int, error) { n, err := e.Decode(dst, src); return n, 0, err },
		NewEncoder: func(w io.Writer) io.Writer { return newEncoder(e, w) },
		NewDecoder: func(r io.Reader) io.Reader { return newDecoder(e, r) },
	}
}

// A Pair is a standard codec and ours.
type Pair struct {
	Name           string
	Standard, Ours Codec
}

// An outcome is all that a caller can see of some calls.
type outcome struct {
	results []any
	// before and after are the memory that the calls could write. They promise its first count bytes.
	before, after []byte
	count         int
	panicked      bool
	mayPanic      bool // the room may be too small
}

func (o *outcome) note(results ...any) { o.results = append(o.results, results...) }

// room returns n bytes to write to, with more capacity that must stay as it is.
func (o *outcome) room(n int) []byte {
	o.before = bytes.Repeat([]byte{0xa5}, n+70)
	o.after = bytes.Clone(o.before)
	return o.after[:n]
}

// fill puts b at offset i of the room.
func (o *outcome) fill(i int, b []byte) []byte {
	copy(o.before[i:], b)
	return o.after[i:][:copy(o.after[i:], b)]
}

// allows reports whether got is as good as o. It may leave scratch space alone.
func (o *outcome) allows(got *outcome) bool {
	if got.panicked != o.panicked || !reflect.DeepEqual(got.results, o.results) {
		return false
	}
	if o.panicked || bytes.Equal(got.after, o.after) {
		return true
	}
	for i, c := range got.after {
		if c != o.after[i] && (i < o.count || c != o.before[i]) {
			return false
		}
	}
	return true
}

func (o *outcome) String() string {
	return fmt.Sprintf("%q, wrote %q, panicked: %v", fmt.Sprint(o.results...), o.after, o.panicked)
}

// A use makes calls of c. It takes its choices from r, which gives both codecs the same.
type use func(c Codec, input []byte, r *rand.Rand, o *outcome)

func (u use) try(c Codec, input []byte, seed uint64) (o *outcome) {
	o = new(outcome)
	defer func() { o.panicked = recover() != nil }()
	u(c, input, rand.New(rand.NewPCG(seed, 0)), o)
	return o
}

// Compare gives data to each call that encodes and text to each that decodes. The seed picks the
// sizes of buffers, how streams are cut, and where they fail.
func (p Pair) Compare(t testing.TB, data, text []byte, seed uint64) {
	t.Helper()
	for _, c := range []struct {
		name  string
		use   use
		input []byte
	}{
		{"Encode", encode, data}, {"AppendEncode and EncodeToString", encodeWhole, data}, {"NewEncoder", encodeStream, data},
		{"Decode", decode, text}, {"AppendDecode", appendDecode, text}, {"DecodeString", decodeString, text},
		{"NewDecoder", decodeStream, text},
	} {
		input := bytes.Clone(c.input)
		want := c.use.try(p.Standard, input, seed)
		if want.panicked && !want.mayPanic {
			t.Fatalf("the standard %s of %s panics, seed %d, given %q", c.name, p.Name, seed, c.input)
		}
		simd.EachTier(func(tier string) {
			if got := c.use.try(p.Ours, input, seed); !want.allows(got) || !bytes.Equal(input, c.input) {
				t.Fatalf("%s of %s on the %s tier, seed %d, given %q:\n got %v\nwant %v", c.name, p.Name, tier, seed, c.input, got, want)
			}
		})
	}
}

// near returns n, or sometimes a little more or less.
func near(r *rand.Rand, n int) int { return max(n+pick(r, 0, 0, 0, 0, 0, -3, -2, -1, 1, 9, 100), 0) }

func encode(c Codec, data []byte, r *rand.Rand, o *outcome) {
	n := c.EncodedLen(len(data))
	dst := o.room(near(r, n))
	if c.Whole != nil && !c.Base32 && len(dst) >= n && r.IntN(6) == 0 {
		data = o.fill(n-len(data), data)
	}
	o.mayPanic = len(dst) < n
	o.count = c.Encode(dst, data)
	o.note(n, o.count)
}

func encodeWhole(c Codec, data []byte, r *rand.Rand, o *outcome) {
	if c.Whole != nil {
		o.note(c.EncodeToString(data), c.AppendEncode(nil, data))
		dst := o.room(near(r, 2+c.EncodedLen(len(data))))
		o.note(c.AppendEncode(dst[:min(2, len(dst)):len(dst)+r.IntN(2)*50], data))
	}
}

func decode(c Codec, text []byte, r *rand.Rand, o *outcome) {
	size := c.DecodedLen(len(text))
	o.note(size)
	var dst []byte
	switch choice := r.IntN(6); {
	case choice == 0 && (c.Whole != nil || !bytes.Contains(text, []byte("z"))): // a z would overtake the text
		dst = o.room(len(text))
		text = o.fill(0, text)
	case choice == 1 && c.Base32:
		dst = o.room(len(text) + 50)[r.IntN(50):]
		text = o.fill(0, text)
	case choice <= 3:
		n, _, _ := c.Decode(make([]byte, 4*len(text)+4), text)
		dst = o.room(near(r, n))
	default:
		dst = o.room(near(r, size))
	}
	o.mayPanic = len(dst) < size
	n, read, err := c.Decode(dst, text)
	o.note(bytes.Clone(dst[:n]), read, err)
}

func appendDecode(c Codec, text []byte, r *rand.Rand, o *outcome) {
	if c.Whole != nil {
		o.mayPanic = bytes.HasSuffix(text, []byte("=")) || bytes.HasSuffix(text, []byte{0}) // padding is not counted, even where it is a letter
		o.note(c.AppendDecode(nil, text))
		dst := o.room(near(r, 2+c.DecodedLen(len(text))))
		dst, err := c.AppendDecode(dst[:min(2, len(dst)):len(dst)+r.IntN(2)*50], text)
		o.note(dst, err)
	}
}

func decodeString(c Codec, text []byte, _ *rand.Rand, o *outcome) {
	if c.Whole != nil {
		o.note(c.DecodeString(string(text)))
	}
}
