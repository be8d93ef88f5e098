package binary

import (
	"encoding/binary"
	"io"
)

// The most bytes that a varint of 16, 32 or 64 bits takes.
const (
	MaxVarintLen16 = binary.MaxVarintLen16
	MaxVarintLen32 = binary.MaxVarintLen32
	MaxVarintLen64 = binary.MaxVarintLen64
)

// AppendUvarint appends x to buf as a varint.
func AppendUvarint(buf []byte, x uint64) []byte { return binary.AppendUvarint(buf, x) }

// AppendVarint appends x to buf as a zigzag varint.
func AppendVarint(buf []byte, x int64) []byte { return binary.AppendVarint(buf, x) }

// PutUvarint writes x to the start of buf as a varint, and returns its length.
// It panics if that doesn't fit.
func PutUvarint(buf []byte, x uint64) int { return binary.PutUvarint(buf, x) }

// PutVarint is [PutUvarint] for a zigzag varint.
func PutVarint(buf []byte, x int64) int { return binary.PutVarint(buf, x) }

// Uvarint returns the varint at the start of buf, and its length. The length is 0 if buf ends too
// soon. If the value has more than 64 bits, it is the number of bytes read, negated.
func Uvarint(buf []byte) (uint64, int) {
	// A forward would cost too much to inline.
	var x uint64
	for i, b := range buf {
		if i == MaxVarintLen64 {
			return 0, ^i
		}
		if x |= uint64(b&0x7f) << (uint(i) * 7 & 63); b < 0x80 {
			if i == MaxVarintLen64-1 && b > 1 {
				return 0, ^i
			}
			return x, i + 1
		}
	}
	return 0, 0
}

// Varint is [Uvarint] for a zigzag varint.
func Varint(buf []byte) (int64, int) { return binary.Varint(buf) }

// ReadUvarint reads a varint from r. The error is [io.EOF] if r was at its end,
// and [io.ErrUnexpectedEOF] if it ended partway.
func ReadUvarint(r io.ByteReader) (uint64, error) { return binary.ReadUvarint(r) }

// ReadVarint is [ReadUvarint] for a zigzag varint.
func ReadVarint(r io.ByteReader) (int64, error) { return binary.ReadVarint(r) }
