package jsongen

import (
	"time"

	"github.com/brisk-go/brisk/encoding/json"
)

// This file has what only the output of the first generator names. Its three entry points lead
// to the ordinary calls, so the rest has to compile and never runs.

// SupportsVersion1 is [SupportsVersion2] for the first generator.
const SupportsVersion1 = true

// Unmarshal is json.Unmarshal, for version 1.
func Unmarshal[T any](data []byte, v *T, _ func(*Decoder, *T) bool) error {
	return json.Unmarshal(data, v)
}

// BeginFlat returns nil, on which version 1 calls json.Unmarshal. It does so on a copy of the whole
// target, and stores all of that, so its Decode method must have the target to itself.
func BeginFlat([]byte) *Decoder { return nil }

// Start returns nil, on which version 1 calls json.Append.
func (*Encoder) Start() []byte { return nil }

const unreachable = "jsongen: the code has been edited; run brisk gen again"

// Depth lets version 1 compile.
type Depth struct{}

// Inside lets version 1 compile.
func (Depth) Inside(_, _ int) Depth { panic(unreachable) }

// Field lets version 1 compile.
func (*Encoder) Field([]byte, any, int, Depth) []byte { panic(unreachable) }

// Deep lets version 1 compile.
func (*Encoder) Deep(Depth) bool { panic(unreachable) }

// Struct lets version 1 compile.
func (*Encoder) Struct([]byte, any, Depth) []byte { panic(unreachable) }

// AppendTime lets version 1 compile.
func AppendTime(*Encoder, []byte, time.Time, bool) []byte { panic(unreachable) }

// EndFlat lets version 1 compile.
func (*Decoder) EndFlat(any) (bool, error) { panic(unreachable) }

// Open lets version 1 compile.
func (*Decoder) Open() int { panic(unreachable) }

// Close lets version 1 compile.
func (*Decoder) Close(int) bool { panic(unreachable) }

// Field lets version 1 compile.
func (*Decoder) Field(any, int) { panic(unreachable) }

// FlatField lets version 1 compile.
func FlatField[T any](*Decoder, *T, int) { panic(unreachable) }

// DecodeSlice lets version 1 compile.
func DecodeSlice[S ~[]E, E any](*Decoder, *S, func(*Decoder, *E) bool) bool { panic(unreachable) }

// DecodePointer lets version 1 compile.
func DecodePointer[T any](*Decoder, **T, func(*Decoder, *T) bool) bool { panic(unreachable) }
