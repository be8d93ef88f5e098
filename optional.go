package brisk

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// An Optional is absent, null or a value, which is what a PATCH request needs to know about each
// field. The zero Optional is absent, and decoding leaves it so if the input lacks the field.
//
// An absent Optional is never written as null, which would tell a reader to clear the field. A struct
// or a map leaves it out, and anywhere else it is an error. Other JSON libraries need the tag option
// omitzero to leave it out. brisk's formats handle an Optional with no allocation of its own.
type Optional[T any] struct {
	// The engines know this layout; see schema.OptionalOf.
	state schema.Presence
	value T
}

// Some returns an Optional that holds v.
func Some[T any](v T) Optional[T] { return Optional[T]{schema.Present, v} }

// Null returns an Optional that is null.
func Null[T any]() Optional[T] { return Optional[T]{state: schema.Null} }

// Get returns the value, and whether there is one.
func (o Optional[T]) Get() (T, bool) { return o.value, o.state == schema.Present }

// IsNull reports whether o is null.
func (o Optional[T]) IsNull() bool { return o.state == schema.Null }

// IsZero reports whether o is absent.
func (o Optional[T]) IsZero() bool { return o.state == schema.Absent }

// Patch sets *target to the value, or to zero if o is null. If o is absent it does nothing.
func (o Optional[T]) Patch(target *T) {
	if o.state != schema.Absent {
		*target = o.value
	}
}

// ValidatorValue is for github.com/go-playground/validator, whose rules then apply as to a *T.
// That points to a copy of the value, or is nil if there is none.
func (o Optional[T]) ValidatorValue() any {
	if o.state != schema.Present {
		return (*T)(nil)
	}
	return &o.value
}

// MarshalJSON is for other JSON libraries, and fails if o is absent. brisk doesn't call it.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	switch o.state {
	case schema.Absent:
		return nil, errors.New("brisk: an absent Optional must be left out: give its field the tag option omitzero")
	case schema.Null:
		return []byte("null"), nil
	}
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false) // the caller escapes if it wants to
	if err := enc.Encode(&o.value); err != nil {
		return nil, err
	}
	return out.Bytes()[:out.Len()-len("\n")], nil
}

// UnmarshalJSON is for other JSON libraries. brisk doesn't call it.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		*o = Null[T]()
		return nil
	}
	o.state = schema.Present
	return json.Unmarshal(data, &o.value)
}
