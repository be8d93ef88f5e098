package jsonbench

import (
	"encoding/json"
	"io"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"

	briskjson "github.com/brisk-go/brisk/encoding/json"
)

// A library is one contender. Those in this file, but for strict, behave as encoding/json does.
type library struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
	valid     func([]byte) bool
	read      func(io.Reader, any) error // NewDecoder(r).Decode(v)
	write     func(io.Writer, any) error // NewEncoder(w).Encode(v)
}

var standard = library{
	"std", json.Marshal, json.Unmarshal, json.Valid,
	func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
}

var brisk = library{
	"brisk", briskjson.Marshal, briskjson.Unmarshal, briskjson.Valid,
	func(r io.Reader, v any) error { return briskjson.NewDecoder(r).Decode(v) },
	func(w io.Writer, v any) error { return briskjson.NewEncoder(w).Encode(v) },
}

var strict = configured("brisk-strict", briskjson.Strict)

// configured is kept out of line, since the compiler inlines nothing into the closures of an inlined call.
//
//go:noinline
func configured(name string, c briskjson.Config) library {
	return library{
		name, c.Marshal, c.Unmarshal, c.Valid,
		func(r io.Reader, v any) error { return c.NewDecoder(r).Decode(v) },
		func(w io.Writer, v any) error { return c.NewEncoder(w).Encode(v) },
	}
}

var iter = jsoniter.ConfigCompatibleWithStandardLibrary

var peers = []library{
	{
		"jsoniter", iter.Marshal, iter.Unmarshal, iter.Valid,
		func(r io.Reader, v any) error { return iter.NewDecoder(r).Decode(v) },
		func(w io.Writer, v any) error { return iter.NewEncoder(w).Encode(v) },
	},
	{
		"segmentio", segmentio.Marshal, segmentio.Unmarshal, segmentio.Valid,
		func(r io.Reader, v any) error { return segmentio.NewDecoder(r).Decode(v) },
		func(w io.Writer, v any) error { return segmentio.NewEncoder(w).Encode(v) },
	},
	{
		"sonic", sonic.ConfigStd.Marshal, sonic.ConfigStd.Unmarshal, sonic.ConfigStd.Valid,
		func(r io.Reader, v any) error { return sonic.ConfigStd.NewDecoder(r).Decode(v) },
		func(w io.Writer, v any) error { return sonic.ConfigStd.NewEncoder(w).Encode(v) },
	},
	{
		"goccy", goccy.Marshal, goccy.Unmarshal, goccy.Valid,
		func(r io.Reader, v any) error { return goccy.NewDecoder(r).Decode(v) },
		func(w io.Writer, v any) error { return goccy.NewEncoder(w).Encode(v) },
	},
}
