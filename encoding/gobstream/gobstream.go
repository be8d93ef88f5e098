package gobstream

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/gobcodec"
	"github.com/brisk-go/brisk/internal/schema"
)

// A Config holds the settings for decoding, with the package's functions as methods. The zero Config
// is the default. A Config never changes, and is safe for concurrent use. It implements [brisk.Codec].
type Config struct {
	limits brisk.Limits
}

var _ brisk.Codec = Config{}

// ContentType returns "application/x-gob".
func (Config) ContentType() string { return "application/x-gob" }

// WithLimits replaces all the limits on input. A message past one is refused before any of it is
// decoded, with a [*DecodeError] that wraps a [*brisk.LimitError].
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.limits = limits
	return c
}

// Limits returns the limits on input, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.limits }

// Marshal returns v as a self-contained message, which a new gob.Decoder can read.
// A nil pointer and a cyclic value are errors.
func Marshal(v any) ([]byte, error) { return gobcodec.Append(nil, v) }

// Marshal is [Marshal].
func (Config) Marshal(v any) ([]byte, error) { return Marshal(v) }

// Append is [Marshal] to the end of dst. On an error it returns dst unchanged.
func Append(dst []byte, v any) ([]byte, error) { return gobcodec.Append(dst, v) }

// Append is [Append].
func (Config) Append(dst []byte, v any) ([]byte, error) { return Append(dst, v) }

// Unmarshal decodes one self-contained message, from [Marshal] or from a new gob.Encoder, into the
// value that v points to. gob leaves out fields that are zero, so those keep what they had in v.
//
// An error about data is a [*DecodeError]. If data is malformed, v is untouched.
func Unmarshal(data []byte, v any) error { return Config{}.Unmarshal(data, v) }

// Unmarshal is [Unmarshal] with c's limits.
func (c Config) Unmarshal(data []byte, v any) error {
	return exported(gobcodec.Unmarshal(data, v, c.limits))
}

// Prewarm works out the schemas for the types of values, which otherwise the first call with each
// type does. A pointer may be nil. What decodes a message depends on its sender's schema, and so
// can't be prepared. Prewarm calls no method of those types. The error lists those that gob can't encode.
func Prewarm(values ...any) error {
	return schema.Prewarm("gobstream", values, func(v any) []error {
		if err := gobcodec.Prewarm(reflect.TypeOf(v)); err != nil {
			return []error{fmt.Errorf("gobstream: %T: %w", v, err)}
		}
		return nil
	})
}

// A DecodeError says where input is wrong, and why.
type DecodeError struct {
	// Offset is the number of bytes before the fault, or before the value that doesn't fit its target.
	Offset int64
	// Reason is the cause in plain words. It names no Go type.
	Reason string
	// Err is what a program can test for, or nil: a *brisk.LimitError, io.ErrUnexpectedEOF,
	// or the error of encoding/gob or of a method.
	Err error
}

func (e *DecodeError) Error() string { return (*gobcodec.Error)(e).Error() }

// Unwrap returns Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives an engine's error its public type.
func exported(err error) error {
	if e, ok := err.(*gobcodec.Error); ok {
		return (*DecodeError)(e)
	}
	return err
}
