package binary

import (
	"io"

	"github.com/brisk-go/brisk/internal/binarycodec"
)

// A Codec converts values of one fixed-size type in one byte order. Its methods give what the
// package's functions give for a *T, and panic if that is nil. It is safe for concurrent use.
// Only [NewCodec] makes one.
type Codec[T any] struct{ typed *binarycodec.Typed[T] }

// NewCodec returns the codec for T. The error names a field that has no fixed size or isn't
// exported. order must be [BigEndian], [LittleEndian] or [NativeEndian].
func NewCodec[T any](order ByteOrder) (Codec[T], error) {
	typed, err := binarycodec.NewTyped[T](order)
	return Codec[T]{typed}, err
}

// Size returns the number of bytes that a T takes.
func (c Codec[T]) Size() int { return c.typed.Size() }

// Decode is [Decode] for a T.
func (c Codec[T]) Decode(buf []byte, v *T) (int, error) { return c.typed.Decode(buf, v) }

// Encode is [Encode] for a T.
func (c Codec[T]) Encode(buf []byte, v *T) (int, error) { return c.typed.Encode(buf, v) }

// Append is [Append] for a T, which can't fail.
func (c Codec[T]) Append(buf []byte, v *T) []byte { return c.typed.Append(buf, v) }

// Read is [Read] for a T.
func (c Codec[T]) Read(r io.Reader, v *T) error { return c.typed.Read(r, v) }

// Write is [Write] for a T.
func (c Codec[T]) Write(w io.Writer, v *T) error { return c.typed.Write(w, v) }
