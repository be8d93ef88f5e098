//go:build go1.27 && goexperiment.jsonv2

//nolint:revive // The comment on each type or group covers its methods and members.
package jsontest

import (
	"encoding/json/jsontext"
	"errors"
)

// OnV2 reports whether encoding/json runs on encoding/json/v2.
const OnV2 = true

var toolchainTypes = typesOf(
	ValueStream{}, PointerStream{}, StreamFirst{}, Declines{}, Unbalanced(0),
	EmbedOption{}, CatchAllMap{}, CatchAllRaw{}, StrictCase{},
)

// ValueStream writes to the encoder and reads from the decoder.
type ValueStream struct{ Text Fragment }

func (v ValueStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := called("ValueStream.MarshalJSONTo", v.Text); err != nil {
		return err
	}
	return enc.WriteValue(orNull(v.Text))
}

func (v *ValueStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	v.Text = Fragment(value)
	return called("ValueStream.UnmarshalJSONFrom", v.Text)
}

// PointerStream has its methods only when it is addressable. Its string is
// escaped by the encoder, so it shows whether the caller's options arrived.
type PointerStream struct{ S string }

func (p *PointerStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := called("PointerStream.MarshalJSONTo", p.S); err != nil {
		return err
	}
	return enc.WriteToken(jsontext.String(p.S))
}

func (p *PointerStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	p.S += dec.PeekKind().String()
	if err := called("PointerStream.UnmarshalJSONFrom", p.S); err != nil {
		return err
	}
	return dec.SkipValue()
}

// StreamFirst has both generations of methods.
type StreamFirst struct {
	PointerStream
	ValueJSON
}

// Declines passes the work on to its older methods.
type Declines struct{ ValueText }

func (Declines) MarshalJSONTo(*jsontext.Encoder) error      { return errors.ErrUnsupported }
func (*Declines) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

// Unbalanced sometimes breaks the rule of writing exactly one value.
type Unbalanced uint8

func (u Unbalanced) MarshalJSONTo(enc *jsontext.Encoder) error {
	if u%8 == 7 {
		return nil
	}
	return enc.WriteToken(jsontext.Uint(uint64(u)))
}

// The tag options that came with version 2.
type (
	EmbedOption struct {
		At   Point   `json:",embed"`
		More *Tagged `json:",embed"`
	}
	CatchAllMap struct {
		Known int
		Rest  map[string]any `json:",embed"`
	}
	CatchAllRaw struct {
		Known int
		Rest  jsontext.Value `json:",embed"`
	}
	StrictCase struct {
		Exact int `json:"exact,case:strict"`
		Loose int `json:"loose_name,case:ignore"`
	}
)
