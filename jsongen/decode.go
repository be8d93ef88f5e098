package jsongen

import (
	"sync"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// A Decoder is the state of one call that decodes JSON.
//
// Whatever takes a Decoder and a pointer decodes the next value, and reports whether it is done
// with it. If it isn't, its caller passes that on or calls [Decoder.Field].
type Decoder struct {
	c      jsondec.Cursor
	spares [8]any // pointers to zero values of the latest flat types
	oldest int
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

func (d *Decoder) release() {
	d.c.Release()
	decoders.Put(d)
}

// Unmarshal is json.Unmarshal by way of decode.
func Unmarshal[T any](data []byte, v *T, decode func(*Decoder, *T) bool) error {
	if v == nil || jsonshadow.Routed.Load() {
		return json.Unmarshal(data, v)
	}
	d := decoders.Get().(*Decoder)
	if !d.c.Begin(data, v) {
		d.release()
		return json.Unmarshal(data, v)
	}
	decode(d, v)
	_, err := d.c.End(v)
	d.release()
	if own, ok := err.(*jsondec.Error); ok {
		return (*json.DecodeError)(own)
	}
	return err
}

// BeginFlat starts to decode a flat struct: one of scalars, times and such structs, all of them in its JSON.
// The caller decodes into a copy and calls [Decoder.EndFlat]. So the target can stay on the stack, and a
// used one needs no pass that validates the input first. If it returns nil, the caller uses json.Unmarshal.
//
// A function like [Unmarshal] would need the copy on the heap, where write barriers cost a tenth of a small call.
func BeginFlat(data []byte) *Decoder {
	if jsonshadow.Routed.Load() {
		return nil
	}
	d := decoders.Get().(*Decoder)
	if !d.c.BeginCopy(data) {
		d.release()
		return nil
	}
	return d
}

// EndFlat ends the call, given a nil pointer of the target's type. It reports whether the copy is to replace the target.
func (d *Decoder) EndFlat(null any) (keep bool, err error) {
	keep, err = d.c.EndCopy(null)
	d.release()
	return keep, err
}

// FlatField is [Decoder.Field] for a flat struct, which it keeps from escaping.
func FlatField[T any](d *Decoder, v *T, n int) {
	spare := spareOf[T](d)
	*spare = *v
	d.Field(spare, n)
	*v, *spare = *spare, *new(T)
}

func spareOf[T any](d *Decoder) *T {
	for _, spare := range &d.spares {
		if spare, ok := spare.(*T); ok {
			return spare
		}
	}
	spare := new(T)
	d.spares[d.oldest], d.oldest = spare, (d.oldest+1)%len(d.spares)
	return spare
}

// Open enters an object. It returns what [Decoder.Close] takes, or declines with -1.
func (d *Decoder) Open() int { return d.c.Open() }

// Close returns the result for an object that [Decoder.Next] has found the end of.
func (d *Decoder) Close(object int) bool { return d.c.Close(object) }

// Ahead returns a string that equals a key of n bytes only if the input goes on with that. It is not to be kept.
// It and [Decoder.Pass] are a shortcut for [Decoder.Next], and are two so that the key is compared as a constant.
func (d *Decoder) Ahead(n int) string { return d.c.Ahead(n) }

// Pass moves past a key of n bytes, with its comma and colon, that [Decoder.Ahead] has shown.
func (d *Decoder) Pass(n int) { d.c.Pass(n) }

// Next moves to the next value that the struct has a field for and returns the field's number,
// or passes the end of the object and returns -1. v is a pointer of the struct's type, and may be nil.
// guess is 0 at the start, and later one more than the last field.
func (d *Decoder) Next(v any, guess int) int { return d.c.Next(v, guess) }

// Field has the engine deal with the value of field n of the struct that v points to.
func (d *Decoder) Field(v any, n int) { d.c.Field(v, n) }

// DecodeString decodes a string.
func DecodeString[T ~string](d *Decoder, v *T) bool { return jsondec.ReadString(&d.c, v) }

// DecodeBool decodes a bool.
func DecodeBool[T ~bool](d *Decoder, v *T) bool { return jsondec.ReadBool(&d.c, v) }

// DecodeInteger decodes an integer.
func DecodeInteger[T number.Integer](d *Decoder, v *T) bool { return jsondec.ReadInteger(&d.c, v) }

// DecodeFloat decodes a float.
func DecodeFloat[T ~float32 | ~float64](d *Decoder, v *T) bool { return jsondec.ReadFloat(&d.c, v) }

// DecodeTime decodes a time.
func DecodeTime(d *Decoder, v *time.Time) bool { return d.c.Time(v) }

// DecodeSlice decodes a slice, each of whose elements decode takes.
func DecodeSlice[S ~[]E, E any](d *Decoder, v *S, decode func(*Decoder, *E) bool) bool {
	return jsondec.ReadSlice(&d.c, v, d, decode)
}

// DecodePointer decodes a pointer, whose target decode takes.
func DecodePointer[T any](d *Decoder, v **T, decode func(*Decoder, *T) bool) bool {
	if d.c.Null() {
		*v = nil
		return true
	}
	if *v == nil {
		*v = new(T)
	}
	return decode(d, *v)
}
