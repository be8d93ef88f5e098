package gobcodec

import (
	"bytes"
	"io"
	"reflect"
	"weak"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// A Writer encodes the messages of one stream, which all have one type.
//
// A gob.Encoder keeps a buffer for the largest value that it has seen. So after a large message, or
// a failure within what may have been one, the Writer holds its encoder only weakly. If that is
// collected, it makes another that has sent the same types.
type Writer struct {
	w       io.Writer
	encoder *encoder // nil while it is held weakly
	resting weak.Pointer[encoder]
	defined []reflect.Type // by resting, in order
	large   bool           // resting has written a large message
	unsent  []byte         // the definitions of a value that has failed, which go with the next
	started bool           // the values' type is defined
	err     error          // of w
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w, encoder: newEncoder()} }

// Define sends the definitions that types need.
func (w *Writer) Define(types []reflect.Type) error {
	if w.err != nil {
		return w.err
	}
	e := w.take()
	return w.flushUnless(e, e.define(types...))
}

// Write sends the value that pointer points to.
func (w *Writer) Write(pointer any) error {
	if w.err != nil {
		return w.err
	}
	v, err := lastPointer(reflect.ValueOf(pointer))
	if err != nil {
		return err
	}
	held, err := subjectOf(v.Type()).survey(v)
	if err != nil {
		return err
	}
	e := w.take()
	if !w.started {
		err = e.define(v.Type())
		w.started = err == nil
	}
	if err == nil {
		err = e.define(held...)
	}
	if err == nil {
		err = e.encode(v)
	}
	return w.flushUnless(e, err)
}

// take returns the encoder for the next message.
func (w *Writer) take() *encoder {
	if w.encoder != nil {
		return w.encoder
	}
	e := w.resting.Value()
	if e == nil {
		e = w.replaceEncoder()
	}
	e.out, w.unsent = append(e.out, w.unsent...), nil
	return e
}

// replaceEncoder makes an encoder that takes the definitions of the resting one as sent.
func (w *Writer) replaceEncoder() *encoder {
	e := newEncoder()
	for _, t := range w.defined {
		_ = e.define(t) // which remembers the error
	}
	e.out = nil
	w.encoder, w.large = e, false
	return e
}

// flushUnless writes what e has encoded, or returns err.
func (w *Writer) flushUnless(e *encoder, err error) error {
	out := e.out
	e.out = out[:0]
	large := len(out) > mem.SmallBuffer
	if w.encoder != nil && err == nil && !large {
		if len(out) > 0 {
			_, w.err = streamio.Write(w.w, out)
		}
		return w.err
	}
	w.encoder, w.resting, w.defined = nil, weak.Make(e), e.order
	switch {
	case err != nil:
		w.unsent = bytes.Clone(out)
		return err
	case large:
		w.large = true
	case w.large: // or a busy stream of small messages would keep reviving it
		w.replaceEncoder()
	}
	if len(out) > 0 {
		w.err = streamio.NewParcel(out).Send(w.w)
	}
	return w.err
}
