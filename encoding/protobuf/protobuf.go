package protobuf

import (
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// Marshal returns the encoding of v, which is a struct, a pointer to one, or a [brisk.Masked] that
// holds either. Nil is the empty message.
//
// Fields are written in the order of their numbers, and the entries of a map in any order.
// It is an error if a string is not valid UTF-8, if two members of a oneof are set, or if v is cyclic.
func Marshal(v any) ([]byte, error) { return protocodec.Marshal(v, false) }

// Append appends the encoding of v to dst. On an error it returns dst unchanged.
func Append(dst []byte, v any) ([]byte, error) { return protocodec.Append(dst, v, false) }

// Size returns the length of what [Marshal] would return, or its error.
// It encodes v into a pooled buffer, and so takes about as long as [Append].
func Size(v any) (int, error) { return protocodec.Size(v) }

// Unmarshal sets the struct that v points to to zero, and decodes data into it. If v points to a
// pointer, that is given a new struct. The result never refers to data.
//
// An error about data is a [*DecodeError], and leaves the struct zero.
func Unmarshal(data []byte, v any) error { return exported(protocodec.Unmarshal(data, v, nil, false)) }

// Merge is [Unmarshal] for a struct that keeps what it has. A single value in data replaces the
// struct's, a nested message is merged in turn, and slices and maps are added to.
// After an error, the struct may hold part of data.
func Merge(data []byte, v any) error { return unmarshal(data, v, nil, true) }

// Prewarm builds the plans for the types of its arguments, so that no later call has to.
// A T or a *T, which may be nil, stands for both. It reports every field that can't be encoded.
func Prewarm(values ...any) error {
	return schema.Prewarm("protobuf", values, func(v any) []error { return []error{protocodec.Prewarm(v)} })
}

func unmarshal(data []byte, v any, o *protocodec.Options, merge bool) error {
	return exported(protocodec.Unmarshal(data, v, o, merge))
}
