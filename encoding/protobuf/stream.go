package protobuf

import (
	"io"
	"iter"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// An Encoder writes a stream of messages, each after its length as a varint. That is the framing of
// protodelim in Go, and of writeDelimitedTo in Java.
type Encoder struct {
	w      io.Writer
	sorted bool
	err    error
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return Config{}.NewEncoder(w) }

// NewEncoder is [NewEncoder] with c's settings.
func (c Config) NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, sorted: c.sorted} }

// Encode writes v in one call of Write. If v can't be encoded it writes nothing.
// Once the writer has failed, every call returns that error.
func (e *Encoder) Encode(v any) (err error) {
	if e.err == nil {
		if err, e.err = protocodec.WriteDelimited(e.w, v, e.sorted); err != nil {
			return err
		}
	}
	return e.err
}

// A Decoder reads the stream that an [Encoder] writes. It may read beyond the message that it returns.
type Decoder struct {
	frames  protocodec.Frames
	options protocodec.Options
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return Config{}.NewDecoder(r) }

// NewDecoder is [NewDecoder] with c's settings. Its limits apply to each message.
func (c Config) NewDecoder(r io.Reader) *Decoder {
	return &Decoder{protocodec.NewFrames(r, c.decoding.MaxBytes()), c.decoding}
}

// Decode reads the next message into v, as [Unmarshal] does. It returns [io.EOF] at the end of the stream.
//
// After an error within a message, the next call reads the next one. An error of the reader, a bad
// length or one past the limit ends the stream, and every later call returns it again.
func (d *Decoder) Decode(v any) error {
	_, err := d.decode(v)
	return err
}

// decode also reports whether it has read a message, good or bad.
func (d *Decoder) decode(v any) (read bool, err error) {
	if err := protocodec.CheckTarget(v); err != nil {
		return false, err
	}
	message, offset, err := d.frames.Next()
	if err != nil {
		return false, exported(err)
	}
	err = unmarshal(message, v, &d.options, false)
	d.frames.Done()
	if fault, ok := err.(*DecodeError); ok {
		if fault.Offset += offset; fault.Err == io.ErrUnexpectedEOF {
			// The stream itself goes on.
			fault.Err, fault.Reason = nil, strings.Replace(fault.Reason, "of the input", "of its message", 1)
		}
	}
	return true, err
}

// Buffered returns what has been read but not decoded. It is valid until the next call of Decode.
func (d *Decoder) Buffered() io.Reader { return d.frames.Buffered() }

// InputOffset returns how many bytes of the stream the messages so far have taken.
func (d *Decoder) InputOffset() int64 { return d.frames.Offset() }

// ReadValues returns the messages of the stream that an [Encoder] writes. T is a struct or a pointer to one.
// It goes on after an error within a message, and stops after any other.
func ReadValues[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	d := c.NewDecoder(r)
	return func(yield func(T, error) bool) {
		var v, zero T
		for {
			read, err := d.decode(&v)
			if err != nil {
				v = zero
			}
			if err == io.EOF || !yield(v, err) || !read {
				return
			}
			v = zero // the next message may be long in coming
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
	if reflect.TypeFor[T]().Kind() == reflect.Interface {
		return streamio.Drain(values, func(v *T) error { return e.Encode(*v) })
	}
	return streamio.Drain(values, func(v *T) error { return e.Encode(v) })
}
