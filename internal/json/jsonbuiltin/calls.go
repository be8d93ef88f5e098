// Package jsonbuiltin is what the standard encoding/json calls, besides jsonroute, in a program that
// brisk go has built. The library doesn't use it.
package jsonbuiltin

import (
	"io"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

var noOptions jsondec.Options

// Unmarshal is json.Unmarshal.
func Unmarshal(data []byte, v any) error { return jsonroute.Unmarshal(data, v, &noOptions) }

// An Encoder is the field that brisk go adds to a json.Encoder.
type Encoder struct {
	jsonroute.Encoder
	inUse bool
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) Encoder { return Encoder{jsonroute.NewEncoder(w, 0), true} }

// InUse reports whether enc is from NewEncoder. Otherwise the standard code serves the json.Encoder.
func (enc *Encoder) InUse() bool { return enc.inUse }

// A Decoder is the field that brisk go adds to a json.Decoder.
//
// A copy of a json.Decoder has settings of its own. On Go 1.26 it has its own place in the input too,
// and on Go 1.27 it shares that with the original.
type Decoder struct {
	own    jsondec.Stream
	shared *jsondec.Stream
	flags  jsondec.Flags
	inUse  bool
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) Decoder {
	if compat.V2 {
		return Decoder{shared: &jsondec.Stream{Reader: r}, inUse: true}
	}
	return Decoder{own: jsondec.Stream{Reader: r}, inUse: true}
}

// InUse reports whether dec is from NewDecoder. Otherwise the standard code serves the json.Decoder.
func (dec *Decoder) InUse() bool { return dec.inUse }

// stream returns the stream, with dec's settings.
func (dec *Decoder) stream() *jsondec.Stream {
	s := &dec.own
	if compat.V2 {
		s = dec.shared
	}
	s.Flags = dec.flags
	return s
}

// UseNumber is the method of a json.Decoder.
func (dec *Decoder) UseNumber() { dec.flags |= jsondec.UseNumber }

// DisallowUnknownFields is the method of a json.Decoder.
func (dec *Decoder) DisallowUnknownFields() { dec.flags |= jsondec.RejectUnknown }

// Decode is the method of a json.Decoder.
func (dec *Decoder) Decode(v any) error { return jsonroute.Decode(dec.stream(), v) }

// Token is the method of a json.Decoder.
func (dec *Decoder) Token() (any, error) { return dec.stream().Token() }

// More is the method of a json.Decoder.
func (dec *Decoder) More() bool { return dec.stream().More() }

// Buffered is the method of a json.Decoder.
func (dec *Decoder) Buffered() io.Reader { return dec.stream().Buffered() }

// InputOffset is the method of a json.Decoder.
func (dec *Decoder) InputOffset() int64 { return dec.stream().InputOffset() }
