package jsongen

import (
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// An Encoder is the state of one call that appends JSON. The zero value is ready to use.
// Whatever takes an Encoder and b, the output so far, returns that with a value added.
type Encoder struct{ w jsonenc.Writer }

// Start returns the empty output, or nil if the caller is to use json.Append instead.
func (e *Encoder) Start() []byte {
	if jsonshadow.Routed.Load() {
		return nil
	}
	return e.w.Start()
}

// Finish appends the output to dst, or returns dst and the first error.
func (e *Encoder) Finish(dst, b []byte) ([]byte, error) { return e.w.Finish(dst, b) }

// Field has the engine write field n of the struct that v points to, with its comma and name,
// unless it is to be omitted.
func (e *Encoder) Field(b []byte, v any, n int, depth Depth) []byte {
	return e.w.Field(b, v, n, depth.levels)
}

// Deep reports whether a recursive struct must be left to [Encoder.Struct].
func (e *Encoder) Deep(depth Depth) bool { return e.w.Deep(depth.levels) }

// Struct has the engine write the struct that v points to.
func (e *Encoder) Struct(b []byte, v any, depth Depth) []byte { return e.w.Value(b, v, depth.levels) }

// A Depth says how deep a struct lies, for finding cycles. That of the outermost is the zero value.
type Depth struct{ levels int }

// Inside returns the depth of a struct that a field reaches through so many slices and pointers.
func (d Depth) Inside(slices, pointers int) Depth {
	return Depth{d.levels + jsonenc.Levels(1, slices, pointers)}
}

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

// AppendTime writes a time. An error depends on whether it is the target of a pointer.
func AppendTime(e *Encoder, b []byte, v time.Time, pointed bool) []byte {
	return e.w.Time(b, v, pointed)
}
