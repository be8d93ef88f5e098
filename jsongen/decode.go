package jsongen

import (
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// A Decoder is the state of one call that decodes JSON.
//
// The caller decodes into a zero value of its own, notes which leaves are set, calls [End], and only
// then stores those leaves. So the target can stay on the stack, a syntax error leaves it untouched,
// and other goroutines may use the fields that the input doesn't name.
//
// Whatever takes a Decoder and a pointer decodes the next value, and reports whether it has stored
// one. It hasn't if the value is null, or is one that it leaves to [End]. The caller just goes on.
type Decoder struct{ c jsondec.Cursor }

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// Begin starts to decode data. If it returns nil, the caller goes straight to [End].
func Begin(data []byte) *Decoder {
	if jsonshadow.Routed.Load() {
		return nil
	}
	d := decoders.Get().(*Decoder)
	d.c.Begin(data)
	return d
}

// End ends the call, and returns its error. Unless d has dealt with all of data, it has
// json.Unmarshal start again, and replaces the decoded value and the list of the leaves that are set.
func End[T any](d *Decoder, data []byte, decoded *T, set []bool) error {
	if d != nil && d.end() && !holdsRegistered[T]() {
		return nil
	}
	fresh := new(T) // so that decoded doesn't escape
	err := unmarshalLeaves(data, fresh, set)
	*decoded = *fresh
	return err
}

func (d *Decoder) end() (complete bool) {
	complete = d.c.End()
	decoders.Put(d)
	return complete
}

// Enter starts on an object, and reports whether there is one.
func (d *Decoder) Enter() bool { return d.c.Enter() }

// Ahead returns a string that equals a key of n bytes only if the input goes on with that. It is not to be kept.
// It and [Decoder.Pass] are a shortcut for [Decoder.Next], and are two so that the key is compared as a constant.
func (d *Decoder) Ahead(n int) string { return d.c.Ahead(n) }

// Pass moves past a key of n bytes, with its comma and colon, that [Decoder.Ahead] has shown.
func (d *Decoder) Pass(n int) { d.c.Pass(n) }

// Next moves to the next value that the struct has a field for and returns the field's number,
// or passes the end of the object and returns -1. v is a pointer of the struct's type, and may be nil.
// guess is 0 at the start, and later one more than the last field.
func (d *Decoder) Next(v any, guess int) int { return d.c.Next(v, guess) }

// OpenQuote starts on a number or bool that has the string option, and reports whether there is one.
func (d *Decoder) OpenQuote() bool { return d.c.OpenQuote() }

// CloseQuote ends such a value, and reports whether it stands.
func (d *Decoder) CloseQuote() bool { return d.c.CloseQuote() }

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
