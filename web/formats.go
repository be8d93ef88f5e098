package web

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
)

// An ownFormat is one that is offered until the program names its codecs.
type ownFormat struct {
	codec ownCodec
	guard *guard
	// locate says where and why the input is at fault, if err is the format's error for that.
	// JSON, whose errors take more judging, has none.
	locate func(err error) (pointer, reason string, ok bool)
}

// ownFormats is in the order of preference.
var ownFormats = []ownFormat{
	{codec: configOf[json.Config]{}},
	{
		codec: configOf[msgpack.Config]{},
		guard: &guard{format: format.MessagePack, option: "WithCodecs", method: msgpackMethod, checksRequired: true},
		locate: func(err error) (pointer, reason string, ok bool) {
			if e, ok := err.(*msgpack.DecodeError); ok {
				return e.Pointer, e.Reason, true
			}
			return "", "", false
		},
	},
	{
		codec: configOf[protobuf.Config]{},
		guard: &guard{format: format.Protobuf, option: "WithCodecs", method: callsNoMethod},
		locate: func(err error) (pointer, reason string, ok bool) {
			if e, ok := err.(*protobuf.DecodeError); ok {
				return e.Pointer, e.Reason, true
			}
			return "", "", false
		},
	},
}

var csvGuard = &guard{format: format.CSV, option: "WithCSV", method: textMethodOf, rows: true}

func callsNoMethod(reflect.Type, schema.Direction) method { return noMethod }

func msgpackMethod(t reflect.Type, way schema.Direction) method {
	d := msgpacktype.Of(t)
	used := d.Methods.Writer()
	if way == schema.Decoding {
		used = d.Methods & msgpacktype.Readers
	}
	switch {
	case used == 0 && d.Kind == msgpacktype.Wrapper && textMethodOf(t, way) != noMethod:
		return msgpackMethod(schema.Indirect(d.Elem), way)
	case used == 0 && d.Kind != msgpacktype.Time:
		return noMethod
	case used&^(msgpacktype.TextWriters|msgpacktype.UnmarshalText) == 0:
		return textMethod
	}
	return ownMethod
}

// An ownCodec stands for the type of one format's Config.
type ownCodec interface {
	zero() brisk.Codec
	is(brisk.Codec) bool
	withLimits(codec brisk.Codec, by brisk.Limits) brisk.Codec
}

type configOf[C interface {
	brisk.Codec
	Limits() brisk.Limits
	WithLimits(brisk.Limits) C
}] struct{}

func (configOf[C]) zero() brisk.Codec { return *new(C) }

func (configOf[C]) is(codec brisk.Codec) bool {
	_, ok := codec.(C)
	return ok
}

func (configOf[C]) withLimits(codec brisk.Codec, by brisk.Limits) brisk.Codec {
	config := codec.(C)
	limits := config.Limits()
	limits.MaxDepth = limit.Or(by.MaxDepth, limits.MaxDepth)
	limits.MaxElements = limit.Or(by.MaxElements, limits.MaxElements)
	return config.WithLimits(limits)
}

// withLimits replaces the depth and the elements that codec allows, if it is one of ownFormats.
func withLimits(codec brisk.Codec, by brisk.Limits) brisk.Codec {
	for _, f := range ownFormats {
		if f.codec.is(codec) {
			return f.codec.withLimits(codec, by)
		}
	}
	return codec
}
