package protocodec

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

const (
	// MaxBytes is the size of the largest message that Protobuf allows.
	MaxBytes = math.MaxInt32
	// MaxDepth bounds how deep messages nest.
	MaxDepth = 10000
)

// A wireType is the low bits of a tag, which say how long its record is.
type wireType = uint64

const (
	wireVarint     wireType = 0
	wireFixed64    wireType = 1
	wireBytes      wireType = 2
	wireStartGroup wireType = 3
	wireEndGroup   wireType = 4
	wireFixed32    wireType = 5

	wireMask = 7
)

func makeTag(number int, wire wireType) uint64 { return uint64(number)<<3 | wire }

func wireOf(kind protoschema.Kind) wireType {
	switch {
	case ops[kind] == opFixed32:
		return wireFixed32
	case ops[kind] == opFixed64:
		return wireFixed64
	case kind.IsNumber():
		return wireVarint
	}
	return wireBytes
}

// widthOf returns how many bytes of a number Protobuf keeps.
func widthOf(kind protoschema.Kind) int {
	if o := ops[kind]; o == opVarint64 || o == opSint64 || o == opFixed64 {
		return 8
	}
	return 4
}

func packTag(tag uint64) (word uint64, size int) {
	var b [8]byte
	size = binary.PutUvarint(b[:], tag)
	return binary.LittleEndian.Uint64(b[:]) << (64 - 8*size), size
}

func zigzag(v int64) uint64   { return uint64(v<<1 ^ v>>63) }
func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

// The functions named put write backward: what they write ends at dst, and they return its start.
// They may overwrite up to 8 bytes before that.

func putByte(dst unsafe.Pointer, c byte) unsafe.Pointer {
	dst = unsafe.Add(dst, -1)
	*(*byte)(dst) = c
	return dst
}

func put32(dst unsafe.Pointer, v uint32) unsafe.Pointer {
	mem.Store32(dst, -4, v)
	return unsafe.Add(dst, -4)
}

func put64(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	mem.Store64(dst, -8, v)
	return unsafe.Add(dst, -8)
}

func (f *field) putTag(dst unsafe.Pointer) unsafe.Pointer {
	mem.Store64(dst, -8, f.tag)
	return unsafe.Add(dst, -f.tagSize)
}

func putVarint(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	if v >= 0x80 {
		return putAnyVarint(dst, v)
	}
	*(*byte)(unsafe.Add(dst, -1)) = byte(v)
	return unsafe.Add(dst, -1)
}

// putAnyVarint has no branch on the length of a value below 2^56.
func putAnyVarint(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	w := v&0x0fffffff | v&0x00fffffff0000000<<4
	w = w&0x00003fff00003fff | w&0x0fffc0000fffc000<<2
	w = w&0x007f007f007f007f | w&0x3f803f803f803f80<<1
	if top := v >> 56; top != 0 {
		if top >= 0x80 {
			dst = putByte(dst, 1)
		}
		return put64(putByte(dst, byte(top)), w|mem.Highs)
	}
	unused := bits.LeadingZeros64(w|1) & 56
	mem.Store64(dst, -8, w<<unused|mem.Highs>>8)
	return unsafe.Add(dst, unused>>3-8)
}

// varint reads the one at i, and returns the offset after it. That is -1 if the varint
// doesn't stop before end, or doesn't fit in 64 bits.
func (d *decoder) varint(i, end int) (v uint64, next int) {
	if at := min(i, d.size-8); at >= 0 && i < end {
		// Near the end of the input zeros are shifted in. A varint that stops at one is past end.
		w := mem.Load64(d.base, at) >> ((i - at) << 3 & 63)
		if stops := ^w & mem.Highs; stops != 0 {
			if next = i + bits.TrailingZeros64(stops)>>3 + 1; next > end {
				return 0, -1
			}
			return squeeze(w & (stops - 1)), next
		}
	}
	for shift := 0; i < end && shift < 64; shift += 7 {
		c := mem.Load8(d.base, i)
		i++
		if v |= uint64(c&0x7f) << (shift & 63); c < 0x80 {
			if shift == 63 && c > 1 {
				break
			}
			return v, i
		}
	}
	return 0, -1
}

// squeeze joins the low seven bits of each byte of w.
func squeeze(w uint64) uint64 {
	w = w&0x007f007f007f007f | w&0x7f007f007f007f00>>1
	w = w&0x00003fff00003fff | w&0x3fff00003fff0000>>2
	return w&0x0fffffff | w&0x0fffffff00000000>>4
}

// squeeze32 is squeeze for four bytes.
func squeeze32(w uint32) uint32 {
	w = w&0x007f007f | w&0x7f007f00>>1
	return w&0x3fff | w&0x3fff0000>>2
}

// record reads the one at i < end. Its value is a number, or the length of the bytes that end at next.
// A group's tag has no value. If the record is malformed next is -1, and decoder.malformed tells why.
func (d *decoder) record(i, end int) (tag, value uint64, next int) {
	if tag = uint64(mem.Load8(d.base, i)); tag < 0x80 {
		i++
	} else if tag, i = d.varint(i, end); i < 0 {
		return 0, 0, -1
	}
	switch wire := tag & wireMask; {
	case wire == wireVarint || wire == wireBytes:
		if i < end && mem.Load8(d.base, i) < 0x80 {
			value, i = uint64(mem.Load8(d.base, i)), i+1
		} else if value, i = d.varint(i, end); i < 0 {
			break
		}
		if wire == wireVarint {
			return tag, value, i
		}
		if value <= uint64(end-i) {
			return tag, value, i + int(value)
		}
	case wire == wireFixed64 && end-i >= 8:
		return tag, mem.Load64(d.base, i), i + 8
	case wire == wireFixed32 && end-i >= 4:
		return tag, uint64(mem.Load32(d.base, i)), i + 4
	case wire == wireStartGroup || wire == wireEndGroup:
		return tag, 0, i
	}
	return tag, 0, -1
}

// run counts the records from i on, up to the first that has another tag or is malformed.
func (d *decoder) run(i, end int, tag uint64) (n int) {
	if tag < 0x80 && tag&wireMask == wireBytes {
		for end-i >= 2 {
			if found := uint64(mem.Load8(d.base, i)); found != tag {
				if found < 0x80 {
					return n
				}
				break
			}
			size, first := int(mem.Load8(d.base, i+1)), i+2
			if size >= 0x80 {
				if first == end || mem.Load8(d.base, first) >= 0x80 {
					break
				}
				size, first = size&0x7f|int(mem.Load8(d.base, first))<<7, first+1
			}
			if size > end-first {
				break
			}
			i, n = first+size, n+1
		}
	}
	for i < end {
		found, _, next := d.record(i, end)
		if found != tag || next < 0 {
			break
		}
		i, n = next, n+1
	}
	return n
}
