package jsongen

import (
	"reflect"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// An Encoder is the state of one call that appends JSON. The zero value is ready to use.
// Whatever takes an Encoder and b, the output so far, returns that with a value added.
type Encoder struct{ w jsonenc.Writer }

// BeginOutput returns the empty output for a T, or nil if the caller is to use json.Append instead.
func BeginOutput[T any](e *Encoder, _ *T) []byte {
	if jsonshadow.Routed.Load() || schema.CasesOf(reflect.TypeFor[T]()) != nil || holdsRegistered[T]() {
		return nil
	}
	return e.w.Start()
}

// holdsRegistered reports whether brisk.RegisterText has given a form to the flat struct T or a part of
// it, which the generator can't know. Nothing else in a flat struct is opted in.
func holdsRegistered[T any]() bool {
	return schema.AnyText() && schema.TraitsOf(reflect.TypeFor[T]())&schema.OptedIn != 0
}

// Finish appends the output to dst, or returns dst and the first error.
func (e *Encoder) Finish(dst, b []byte) ([]byte, error) { return e.w.Finish(dst, b) }

// AppendString writes a string.
func AppendString[T ~string](e *Encoder, b []byte, v T) []byte { return e.w.String(b, string(v)) }

// AppendBool writes a bool.
func AppendBool[T ~bool](e *Encoder, b []byte, v T) []byte { return e.w.Bool(b, bool(v)) }

// AppendInteger writes an integer.
func AppendInteger[T number.Integer](e *Encoder, b []byte, v T) []byte {
	return e.w.Integer(b, uint64(v), v < 0)
}

// AppendFloat writes a float.
func AppendFloat[T ~float32 | ~float64](e *Encoder, b []byte, v T) []byte {
	return jsonenc.WriteFloat(&e.w, b, v)
}

// Time writes a time.
func (e *Encoder) Time(b []byte, v time.Time) []byte { return e.w.Time(b, v) }
