package msgpack

import (
	"bytes"
	"io"
	"iter"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackdec"
)

// An Encoder writes values to a stream, one after another.
type Encoder struct {
	config Config
	w      io.Writer
	err    error
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return Config{}.NewEncoder(w) }

// NewEncoder is the function [NewEncoder] with c's settings.
func (c Config) NewEncoder(w io.Writer) *Encoder { return &Encoder{config: c, w: w} }

// Encode writes v in one call of Write, or nothing if v can't be encoded. An error of the writer
// may leave part of a value behind, so every later call returns it too.
func (e *Encoder) Encode(v any) (err error) {
	if e.err == nil {
		if err, e.err = e.config.encode.Write(e.w, v); err != nil {
			return err
		}
	}
	return e.err
}

// A Decoder reads values from a stream, one after another. It holds one value in memory at a time.
// It may read beyond a value's end, but never waits for more.
type Decoder struct{ stream msgpackdec.Stream }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return Config{}.NewDecoder(r) }

// NewDecoder is the function [NewDecoder] with c's settings. Limits apply to each value.
func (c Config) NewDecoder(r io.Reader) *Decoder { return &Decoder{c.decoding().NewStream(r)} }

// Decode decodes the next value as [Unmarshal] does. It returns [io.EOF] if the stream ends
// between values.
//
// After a value that doesn't suit v, the next call goes on with the next value. After an error of
// the reader, it takes up the same value again. Input that is malformed or goes past a limit
// leaves v untouched, and ends the stream: every later call returns the same error.
func (d *Decoder) Decode(v any) error { return exported(d.stream.Decode(v)) }

// Buffered returns what has been read and not yet decoded. It is valid until the next Decode.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.stream.Buffered()) }

// InputOffset returns the offset in the stream at which the last value ended.
func (d *Decoder) InputOffset() int64 { return d.stream.Offset() }

// ReadValues decodes each value of a stream into a new T. An error comes with a zero T.
// The sequence goes on after a value that doesn't suit T, and ends after any other error.
// It consumes r: a second loop starts where the first one stopped.
func ReadValues[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	d := c.NewDecoder(r)
	return func(yield func(T, error) bool) {
		for {
			var v, zero T
			before := d.InputOffset()
			err := d.Decode(&v)
			if err != nil {
				v = zero
			}
			_, badInput := err.(*DecodeError)
			goesOn := err == nil || badInput && d.InputOffset() > before
			if err == io.EOF || !yield(v, err) || !goesOn {
				return
			}
		}
	}
}

// WriteValues writes each of values as an [Encoder] does, and stops at the first error.
func WriteValues[T any](w io.Writer, values iter.Seq[T], c Config) error {
	return WriteValues2(w, streamio.Infallible(values), c)
}

// WriteValues2 is [WriteValues] for a source that may fail, such as a cursor or [ReadValues].
// It stops at the source's first error, which it returns as it is. The values before it are written.
func WriteValues2[T any](w io.Writer, values iter.Seq2[T, error], c Config) error {
	e := c.NewEncoder(w)
	return streamio.Drain(values, func(v *T) error { return e.Encode(v) })
}
