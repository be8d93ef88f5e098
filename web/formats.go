package web

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/limit"
)

// An ownFormat is one that is offered until the program names its codecs.
type ownFormat struct {
	codec ownCodec
	// locate says where and why the input is at fault, if err is the format's error for that.
	// JSON, whose errors take more judging, has none.
	locate func(err error) (pointer, reason string, ok bool)
}

// ownFormats is in the order of preference.
var ownFormats = []ownFormat{
	{codec: configOf[json.Config]{}},
	{
		codec: configOf[msgpack.Config]{},
		locate: func(err error) (pointer, reason string, ok bool) {
			if e, ok := err.(*msgpack.DecodeError); ok {
				return e.Pointer, e.Reason, true
			}
			return "", "", false
		},
	},
	{
		codec: configOf[protobuf.Config]{},
		locate: func(err error) (pointer, reason string, ok bool) {
			if e, ok := err.(*protobuf.DecodeError); ok {
				return e.Pointer, e.Reason, true
			}
			return "", "", false
		},
	},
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
