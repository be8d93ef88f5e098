package gobstream

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/gobcodec"
)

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
