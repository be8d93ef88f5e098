package web

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/setting"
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
}

type configOf[C brisk.Codec] struct{}

func (configOf[C]) zero() brisk.Codec { return *new(C) }

func (configOf[C]) is(codec brisk.Codec) bool {
	_, ok := codec.(C)
	return ok
}

// withLimits replaces the depth and the elements that codec allows, if it has limits as a Config does.
func withLimits(codec brisk.Codec, by brisk.Limits) brisk.Codec {
	limits := setting.LimitsOf(codec)
	limits.MaxDepth = limit.Or(by.MaxDepth, limits.MaxDepth)
	limits.MaxElements = limit.Or(by.MaxElements, limits.MaxElements)
	return setting.Limits(codec, limits)
}
