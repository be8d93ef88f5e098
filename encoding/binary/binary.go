package binary

import (
	"encoding/binary"
	"io"

	"github.com/brisk-go/brisk/internal/binarycodec"
)

type (
	// A ByteOrder reads and writes unsigned integers in place. It is the standard type.
	ByteOrder = binary.ByteOrder
	// An AppendByteOrder appends unsigned integers. It is the standard type.
	AppendByteOrder = binary.AppendByteOrder
)

// The standard byte orders. Any other [ByteOrder] works too, at the standard package's speed.
var (
	LittleEndian = binary.LittleEndian
	BigEndian    = binary.BigEndian
	NativeEndian = binary.NativeEndian
)

// Read fills data from r. data is a pointer to a fixed-size value, or a slice of them. A struct's
// fields must be exported or named _, or Read may panic.
//
// It reads no more than it needs, and an error leaves data untouched. The error is [io.EOF] if r
// was at its end, and [io.ErrUnexpectedEOF] if it ended partway.
func Read(r io.Reader, order ByteOrder, data any) error { return binarycodec.Read(r, order, data) }

// Decode is [Read] from the start of buf. It returns the number of bytes used, or an error if
// buf has too few.
func Decode(buf []byte, order ByteOrder, data any) (int, error) {
	return binarycodec.Decode(buf, order, data)
}

// Write writes the packed form of data in one call of w.Write.
// data is a fixed-size value, a slice of them, or a pointer to either.
func Write(w io.Writer, order ByteOrder, data any) error { return binarycodec.Write(w, order, data) }

// Encode is [Write] to the start of buf. It returns the number of bytes written, or an error if
// buf has too few.
func Encode(buf []byte, order ByteOrder, data any) (int, error) {
	return binarycodec.Encode(buf, order, data)
}

// Append is [Write] to the end of buf. On an error it returns nil.
func Append(buf []byte, order ByteOrder, data any) ([]byte, error) {
	return binarycodec.Append(buf, order, data)
}

// Size returns the number of bytes that [Write] writes for v, or -1 if it can't write v.
func Size(v any) int { return binarycodec.Size(v) }
