package protobuf

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// A Config holds settings, and has the package's functions as methods. Its zero value is the default.
// It is immutable, and so safe for concurrent use.
type Config struct {
	decoding protocodec.Options
	sorted   bool
}

var _ brisk.Codec = Config{}

// WithLimits returns c with bounds on what it decodes. No message may have 2 GiB or more.
// Messages, groups, and the lists and maps within an interface value each count as a level of depth.
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.decoding.Limits = limits
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.decoding.Limits }

// WithSortedKeys returns c set to write maps in the order of their keys, so that equal values give equal bytes.
func (c Config) WithSortedKeys(on bool) Config {
	c.sorted = on
	return c
}

// WithRejectUnknownFields returns c set to fail on a field whose number the struct lacks, or
// whose wire type doesn't suit it. That holds even for a struct that keeps unknown fields.
func (c Config) WithRejectUnknownFields(on bool) Config {
	c.decoding.RejectUnknownFields = on
	return c
}

// WithSeparateStrings says whether each decoded value gets memory of its own, as it does by default.
// Without that, short strings and slices are carved from shared blocks of 4 KiB. That is faster, and
// suits a caller who drops the whole message, since any part that is kept keeps its block alive.
func (c Config) WithSeparateStrings(on bool) Config {
	c.decoding.SharedBlocks = !on
	return c
}

// ContentType returns "application/x-protobuf".
func (Config) ContentType() string { return format.Protobuf.ContentType() }

// Marshal is [Marshal] with c's settings.
func (c Config) Marshal(v any) ([]byte, error) { return protocodec.Marshal(v, c.sorted) }

// Append is [Append] with c's settings.
func (c Config) Append(dst []byte, v any) ([]byte, error) { return protocodec.Append(dst, v, c.sorted) }

// Size is [Size], which no setting changes.
func (Config) Size(v any) (int, error) { return Size(v) }

// Unmarshal is [Unmarshal] with c's settings.
func (c Config) Unmarshal(data []byte, v any) error { return unmarshal(data, v, &c.decoding, false) }

// Merge is [Merge] with c's settings.
func (c Config) Merge(data []byte, v any) error { return unmarshal(data, v, &c.decoding, true) }

// Prewarm is [Prewarm]. Every Config uses the same plans.
func (Config) Prewarm(values ...any) error { return Prewarm(values...) }
