package json

import (
	"io"

	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

// Unmarshal decodes data into the value that v points to, as [encoding/json.Unmarshal] does.
//
// A syntax error leaves the target untouched. A value that its Go type can't hold is skipped,
// and the first such is returned as an [UnmarshalTypeError]. Nesting is limited to 10,000.
func Unmarshal(data []byte, v any) error { return unmarshal(data, v, &standardDecoding) }

var standardDecoding jsondec.Options

// Unmarshal is [Unmarshal] with c's settings. Input that c's limits or its checks
// for duplicate names and UTF-8 refuse leaves the target untouched.
func (c Config) Unmarshal(data []byte, v any) error { return unmarshal(data, v, &c.decoding) }

func unmarshal(data []byte, v any, o *jsondec.Options) error {
	if jsonroute.Active() { // asking here saves most calls a frame
		return exported(jsonroute.Unmarshal(data, v, o))
	}
	return exported(jsondec.Unmarshal(data, v, o))
}

// A Decoder reads JSON values from a stream. It borrows its buffer from a pool, so one for each
// request is cheap. It may read beyond the values that it is asked for.
type Decoder struct{ stream jsondec.Stream }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{jsondec.Stream{Reader: r}} }

// NewDecoder returns a Decoder that reads from r with c's settings. The limits apply to each value,
// and one that is exceeded ends the stream, with little more read. In the arrays and objects
// that [Decoder.Token] opens, it counts the depth, but neither elements nor duplicate keys.
func (c Config) NewDecoder(r io.Reader) *Decoder {
	return &Decoder{jsondec.Stream{Options: c.decoding, Reader: r}}
}

// UseNumber makes a number that is decoded into an interface a [Number], and not a float64.
func (dec *Decoder) UseNumber() { dec.stream.Flags |= jsondec.UseNumber }

// DisallowUnknownFields makes it an error for an object to have a member that its struct lacks.
func (dec *Decoder) DisallowUnknownFields() { dec.stream.Flags |= jsondec.RejectUnknown }

// Decode reads the next value and decodes it as [Unmarshal] does. It returns [io.EOF] if the
// stream ends before a value, [io.ErrUnexpectedEOF] if within one, and a reader's error as it is.
func (dec *Decoder) Decode(v any) error { return exported(jsonroute.Decode(&dec.stream, v)) }

// Token returns the next bracket, key or scalar, or [io.EOF] at the end of the stream.
// It checks commas and colons but does not return them. Calls of Decode may come in between.
func (dec *Decoder) Token() (Token, error) {
	token, err := dec.stream.Token()
	return token, exported(err)
}

// More reports whether the array or object that is being read has another element.
func (dec *Decoder) More() bool { return dec.stream.More() }

// Buffered returns what the Decoder has read but not used. It is valid until the next call that reads.
func (dec *Decoder) Buffered() io.Reader { return dec.stream.Buffered() }

// InputOffset returns the position in the stream between the last token and the next.
func (dec *Decoder) InputOffset() int64 { return dec.stream.InputOffset() }
