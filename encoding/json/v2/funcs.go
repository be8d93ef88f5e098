//go:build go1.27 && goexperiment.jsonv2

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// Marshalers is [encoding/json/v2.Marshalers].
type Marshalers = json.Marshalers

// WithMarshalers is [encoding/json/v2.WithMarshalers]. A call that has it runs at the standard speed.
func WithMarshalers(v *Marshalers) Options { return json.WithMarshalers(v) }

// JoinMarshalers is [encoding/json/v2.JoinMarshalers].
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return json.JoinMarshalers(ms...) }

// MarshalFunc is [encoding/json/v2.MarshalFunc].
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers {
	return json.MarshalFunc(fn)
}

// MarshalToFunc is [encoding/json/v2.MarshalToFunc].
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return json.MarshalToFunc(fn)
}

// Unmarshalers is [encoding/json/v2.Unmarshalers].
type Unmarshalers = json.Unmarshalers

// WithUnmarshalers is [encoding/json/v2.WithUnmarshalers]. A call that has it runs at the standard speed.
func WithUnmarshalers(v *Unmarshalers) Options { return json.WithUnmarshalers(v) }

// JoinUnmarshalers is [encoding/json/v2.JoinUnmarshalers].
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return json.JoinUnmarshalers(us...) }

// UnmarshalFunc is [encoding/json/v2.UnmarshalFunc].
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers {
	return json.UnmarshalFunc(fn)
}

// UnmarshalFromFunc is [encoding/json/v2.UnmarshalFromFunc].
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return json.UnmarshalFromFunc(fn)
}
