package gobstream

import (
	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/format"
)

// A Config holds the settings for decoding, with the package's functions as methods. The zero Config
// is the default. A Config never changes, and is safe for concurrent use. It implements [brisk.Codec].
type Config struct {
	limits brisk.Limits
}

var _ brisk.Codec = Config{}

// ContentType returns "application/x-gob".
func (Config) ContentType() string { return format.Gob.ContentType() }

// WithLimits replaces all the limits on input. A message past one is refused before any of it is
// decoded, with a [*DecodeError] that wraps a [*brisk.LimitError].
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.limits = limits
	return c
}

// Limits returns the limits on input, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.limits }
