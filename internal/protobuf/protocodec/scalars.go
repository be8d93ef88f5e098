package protocodec

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A scalar is all that decoding needs of a plain number: its offset, and below that one more than its op.
// Zero stands for any other field.
type scalar uint16

const scalarOpBits = 4

// scalarOf returns f as a scalar, or zero.
func scalarOf(f *field) scalar {
	if f.op >= opResized || f.offset >= 1<<(16-scalarOpBits) {
		return 0
	}
	return scalar(f.offset<<scalarOpBits) + scalar(f.op) + 1
}

// readScalars decodes records into the struct at p, for as long as they are well-formed plain numbers with tags of
// one byte. They lie from i to end, among the size bytes at b. It returns where it stopped.
// Since it calls nothing, its loop stays in registers.
func (m *message) readScalars(b unsafe.Pointer, size, i, end int, p unsafe.Pointer) int {
	for end-i >= 2 {
		s := m.scalars[mem.Load8(b, i)]
		o, q := op(s&(1<<scalarOpBits-1)-1), unsafe.Add(p, s>>scalarOpBits)
		if o > opSint64 {
			switch {
			case o == opFixed64 && end-i > 8:
				*(*uint64)(q), i = mem.Load64(b, i+1), i+9
			case o == opFixed32 && end-i > 4:
				*(*uint32)(q), i = mem.Load32(b, i+1), i+5
			default:
				return i
			}
			continue
		}

		v, next := uint64(mem.Load8(b, i+1)), i+2
		if v >= 0x80 {
			// This is the quick part of decoder.varint.
			at := min(i+1, size-8)
			if at < 0 {
				return i
			}
			w := mem.Load64(b, at) >> ((i + 1 - at) << 3 & 63)
			stops := ^w & mem.Highs
			if next += bits.TrailingZeros64(stops) >> 3; stops == 0 || next > end {
				return i
			}
			v = squeeze(w & (stops - 1))
		}
		switch i = next; {
		case o == opVarint64:
			*(*uint64)(q) = v
		case o == opInt32 || o == opUint32:
			*(*uint32)(q) = uint32(v)
		case o == opBool:
			*(*bool)(q) = v != 0
		case o == opSint32:
			*(*int32)(q) = int32(unzigzag(uint64(uint32(v))))
		default:
			*(*int64)(q) = unzigzag(v)
		}
	}
	return i
}
