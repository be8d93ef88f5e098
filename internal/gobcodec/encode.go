package gobcodec

import (
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// An encoder is a gob.Encoder that defines each type ahead of the value that uses it, never inside.
// So a value is one frame, whose bytes don't depend on those before it.
type encoder struct {
	gob     *gob.Encoder
	out     []byte
	starts  []int // of the frames in out, since the last call
	defined map[reflect.Type]error
	order   []reflect.Type // in which those were defined
	schema  []byte         // of a pooled encoder
}

func newEncoder() *encoder {
	e := &encoder{defined: map[reflect.Type]error{}}
	e.gob = gob.NewEncoder(e)
	return e
}

// Write takes one frame.
func (e *encoder) Write(frame []byte) (int, error) {
	e.starts, e.out = append(e.starts, len(e.out)), append(e.out, frame...)
	return len(frame), nil
}

func (e *encoder) encode(v reflect.Value) error {
	e.starts = e.starts[:0]
	return e.gob.EncodeValue(v)
}

// define appends the definitions that types need and that haven't been made yet.
func (e *encoder) define(types ...reflect.Type) error {
	for _, t := range types {
		err, done := e.defined[t]
		if !done {
			err = e.defineNew(t)
			e.defined[t] = err
			e.order = append(e.order, t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// defineNew encodes a struct that has a nil *t, which calls no method of t's,
// and then takes out that struct's own definition and its value.
func (e *encoder) defineNew(t reflect.Type) error {
	core := t
	for i := 0; core.Kind() == reflect.Pointer && i < maxDepth; i++ {
		core = core.Elem()
	}
	if k := core.Kind(); k == reflect.Chan || k == reflect.Func || k == reflect.Pointer {
		return fmt.Errorf("gobstream: %s can't be encoded", t)
	}
	carrier := reflect.StructOf([]reflect.StructField{{Name: "Schema", Type: reflect.PointerTo(t), Tag: `gobstream:"carrier"`}})
	err := e.encode(reflect.Zero(carrier))
	if err == nil {
		e.out = e.out[:e.starts[len(e.starts)-1]]
	}
	if ends := append(e.starts, len(e.out)); len(ends) > 1 {
		e.out = slices.Delete(e.out, ends[0], ends[1])
	}
	return err
}

// A variant has encoders for the values of a type whose interfaces hold just these types.
type variant struct {
	held     []reflect.Type
	encoders sync.Pool
}

// take returns an encoder with the schema for a value of type t.
func (s *subject) take(t reflect.Type, held []reflect.Type) (*variant, *encoder, error) {
	v := find(s.variants[:], func(v *variant) bool { return slices.Equal(v.held, held) })
	if v == nil {
		v = &variant{held: held}
		remember(s.variants[:], v)
	}
	if e, ok := v.encoders.Get().(*encoder); ok {
		return v, e, nil
	}
	e := newEncoder()
	err := e.define(append([]reflect.Type{t}, held...)...)
	e.schema, e.out, e.defined, e.order = e.out, nil, nil, nil
	return v, e, err
}

// Append appends a self-contained message.
func Append(dst []byte, value any) ([]byte, error) {
	v, err := lastPointer(reflect.ValueOf(value))
	if err != nil {
		return dst, err
	}
	s := subjectOf(v.Type())
	held, err := s.survey(v)
	if err != nil {
		return dst, err
	}
	variant, e, err := s.take(v.Type(), held)
	if err == nil {
		e.out = e.out[:0]
		err = e.encode(v)
	}
	if err != nil {
		return dst, err
	}
	dst = append(append(slices.Grow(dst, len(e.schema)+len(e.out)), e.schema...), e.out...)
	if len(e.starts) == 1 && len(e.out) <= mem.SmallBuffer {
		variant.encoders.Put(e)
	}
	return dst, nil
}

// Prewarm readies an encoder for the values of t whose interfaces need no definition.
func Prewarm(t reflect.Type) error {
	variant, e, err := subjectOf(t).take(t, nil)
	if err == nil {
		variant.encoders.Put(e)
	}
	return err
}
