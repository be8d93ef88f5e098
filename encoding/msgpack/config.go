package msgpack

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackdec"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackenc"
)

// A Config holds settings. The zero Config is what the package's functions use.
// Its With methods return a changed copy, and it is safe for concurrent use.
type Config struct {
	encode msgpackenc.Options
	decode *msgpackdec.Options // nil for the defaults, and never changed
}

var _ brisk.Codec = Config{}

var defaults = func() *msgpackdec.Options {
	o := &msgpackdec.Options{Extension: rawExtension}
	o.SetLimits(brisk.Limits{})
	return o
}()

func (c Config) decoding() *msgpackdec.Options {
	if c.decode == nil {
		return defaults
	}
	return c.decode
}

// fork gives c decoding options of its own, to change.
func (c *Config) fork() *msgpackdec.Options {
	c.decode = new(*c.decoding())
	return c.decode
}

// WithLimits bounds the input that is decoded.
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.fork().SetLimits(limits)
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.decoding().Limits() }

// WithRejectUnknownFields says whether a member that a struct has no field for is an error.
// By default it is passed over.
func (c Config) WithRejectUnknownFields(on bool) Config {
	c.fork().RejectUnknownFields = on
	return c
}

// WithSeparateStrings says whether each decoded value gets memory of its own, as it does by default.
// Without that, short strings and slices are carved from shared blocks of 4 KiB. That is faster, and
// suits a caller who drops the whole message, since any part that is kept keeps its block alive.
func (c Config) WithSeparateStrings(on bool) Config {
	c.fork().SharedBlocks = !on
	return c
}

// WithExtensions makes an interface get a value of the same Go type as one of the samples, where the
// input has its extension type. Otherwise it gets an [Extension]. A later sample replaces an
// earlier one of the same extension type. A field of an [Extender]'s own type needs none of this.
func (c Config) WithExtensions(samples ...Extender) Config {
	o := c.fork()
	o.Extension = registered(samples, o.Extension)
	return c
}

// WithSortedKeys says whether maps are written in the order of their keys, so that equal values
// give equal bytes, unless two keys of a map encode alike. Keys of a string or integer type are sorted
// by value, and others, interfaces among them, by their encoding. A struct's fields keep their order.
func (c Config) WithSortedKeys(on bool) Config {
	c.encode.SortedKeys = on
	return c
}

// WithStructsAsArrays says whether a struct is written as an array of all its fields, in their
// order and with no names. Decoding takes either form.
//
// An array can't leave a field out, so omitempty and omitzero have no effect. Where that would
// change the meaning, the struct is still a map: under a [brisk.Mask], or if it has
// a [brisk.Optional] that is absent or has omitzero.
func (c Config) WithStructsAsArrays(on bool) Config {
	c.encode.StructsAsArrays = on
	return c
}

// ContentType returns "application/vnd.msgpack", the registered media type.
func (Config) ContentType() string { return format.MessagePack.ContentType() }

// Marshal is the function [Marshal] with c's settings.
func (c Config) Marshal(v any) ([]byte, error) { return c.encode.Marshal(v) }

// Append is the function [Append] with c's settings.
func (c Config) Append(dst []byte, v any) ([]byte, error) { return c.encode.Append(dst, v) }

// Unmarshal is the function [Unmarshal] with c's settings.
func (c Config) Unmarshal(data []byte, v any) error {
	return exported(c.decoding().Unmarshal(data, v))
}

// Prewarm is the function [Prewarm] with c's settings.
func (c Config) Prewarm(values ...any) error {
	return schema.Prewarm("msgpack", values, func(v any) []error {
		if err := c.encode.Prewarm(v); err != nil {
			return []error{err}
		}
		return []error{msgpackdec.Prewarm(reflect.TypeOf(v))}
	})
}
