package gobstream

import (
	"errors"
	"io"
	"iter"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/gobcodec"
)

// An Encoder writes values of one type to one connection or file. It sends each type's definition
// once. A plain gob.Decoder can read its stream. It is not safe for concurrent use.
type Encoder[T any] struct {
	w    *gobcodec.Writer
	cell T
}

// NewEncoder returns an Encoder that writes to w. None of c's present settings changes what it writes.
func NewEncoder[T any](w io.Writer, c Config) *Encoder[T] {
	return &Encoder[T]{w: gobcodec.NewWriter(w)}
}

// SendSchema sends the definitions that T needs now, so that the first message is as small as the
// others. It also sends those for the types of held, which are what T's interfaces will hold.
// It calls no method of those types.
func (e *Encoder[T]) SendSchema(held ...any) error {
	types := []reflect.Type{reflect.TypeFor[T]()}
	for _, v := range held {
		if v == nil {
			return errors.New("gobstream: an argument of SendSchema is nil, and so has no type")
		}
		types = append(types, reflect.TypeOf(v))
	}
	return e.w.Define(types)
}

// Encode sends v, and any definitions that it needs, in one call of the writer. If v can't be
// encoded, nothing is written and the stream may go on. A writer's error is returned as it is,
// by this call and all later ones.
func (e *Encoder[T]) Encode(v T) error {
	e.cell = v
	err := e.w.Write(&e.cell)
	e.cell = *new(T)
	return err
}

// A Decoder reads values of one type from one stream, which an [Encoder] or a plain gob.Encoder has
// written. It may read ahead of the value that it returns. It is not safe for concurrent use.
type Decoder[T any] struct {
	r *gobcodec.Reader
}

// NewDecoder returns a Decoder that reads from r. c's limits apply to each message.
func NewDecoder[T any](r io.Reader, c Config) *Decoder[T] {
	return &Decoder[T]{gobcodec.NewReader(r, c.limits)}
}

// Decode returns the next value, or [io.EOF] if the stream has ended between two.
//
// An error comes with the zero T. It is a [*DecodeError], unless it is the reader's own. After a
// message that doesn't fit T the stream may go on. Any other error is returned by all later calls.
func (d *Decoder[T]) Decode() (T, error) {
	v := new(T)
	if err := d.r.Read(v); err != nil {
		return *new(T), exported(err)
	}
	return *v, nil
}

// ReadValues yields what [Decoder.Decode] returns, until the stream ends or can't go on. It doesn't
// yield io.EOF. It consumes r: a second loop starts where the first one stopped.
func ReadValues[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	d := NewDecoder[T](r, c)
	return func(yield func(T, error) bool) {
		for {
			if v, err := d.Decode(); err == io.EOF || !yield(v, err) || d.r.Ended() {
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
	e := NewEncoder[T](w, c)
	return streamio.Drain(values, func(v *T) error { return e.Encode(*v) })
}
