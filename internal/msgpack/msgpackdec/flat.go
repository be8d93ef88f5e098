package msgpackdec

import (
	"math"
	"math/bits"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A flat struct has nothing but scalars. A message that is one such struct needs no decoder, to get
// and prepare which takes as long as all the rest of a tiny one.

// isFlat reports whether t is such a struct. One with many strings isn't, as a decoder makes those more cheaply.
func (t *plan) isFlat() bool {
	const maxStrings, maxKeyBytes = 2, 16
	strings := 0
	for _, f := range t.members() {
		if f.op < opBool || f.op > opTime || f.width == 0 || f.width > maxKeyBytes {
			return false
		} else if f.op == opString {
			strings++
		}
	}
	return t.op == opStruct && len(t.members()) > 0 && strings <= maxStrings
}

// wordAt returns the 8 bytes at i of data, which has at least 8, with zeros for those past its end.
func wordAt(data []byte, i int) uint64 {
	at := min(i, len(data)-8)
	return mem.Load64(mem.BytesData(data), at) >> (8 * uint(i-at))
}

// readFlat decodes data into the flat struct at p, if its members are in their order and in their
// usual forms. Otherwise it returns false, and has set only fields that a decoder will set again.
func (t *plan) readFlat(data []byte, p unsafe.Pointer) bool {
	if len(data) < 8 || data[0]-wire.FixMap > wire.MaxFixCount {
		return false
	}
	i, f := 1, unsafe.SliceData(t.fields)
	for n := data[0] - wire.FixMap; n > 0; n, f = n-1, f.next() {
		for wordAt(data, i)&f.mask[0] != f.word[0] || f.width > 8 && wordAt(data, i+8)&f.mask[1] != f.word[1] {
			if f.plan == nil { // the one after the last
				return false
			}
			f = f.next()
		}
		i += f.width
		if uint(i) >= uint(len(data)) {
			return false
		}
		q, c := unsafe.Add(p, f.offset), data[i]
		switch i++; {
		case f.op == opString:
			size := int(c - wire.FixStr)
			if c == wire.Str8 {
				size, i = int(wordAt(data, i)&math.MaxUint8), i+1
			} else if size > wire.MaxFixStr {
				return false
			}
			if size > len(data)-i {
				return false
			}
			*(*string)(q) = string(data[i : i+size])
			i += size
		case f.op == opInteger:
			v, size := wire.IntOf(c, bits.ReverseBytes64(wordAt(data, i)))
			if !f.plan.holds(v, size, c) {
				return false
			}
			mem.StoreInteger(q, f.plan.size, uint64(v))
			i += size - 1
		case f.op == opFloat64 && c == wire.Double:
			*(*uint64)(q) = bits.ReverseBytes64(wordAt(data, i))
			i += 8
		case f.op == opFloat32 && c == wire.Single:
			*(*uint32)(q) = bits.ReverseBytes32(uint32(wordAt(data, i)))
			i += 4
		case f.op == opBool && c|1 == wire.True:
			*(*bool)(q) = c == wire.True
		case f.op == opTime:
			if i = readShortTime(data, i, c, (*time.Time)(q)); i == failed {
				return false
			}
		default:
			return false
		}
	}
	return i == len(data)
}

// readShortTime reads a timestamp of 4 or 8 bytes, whose first byte c lies before i.
func readShortTime(data []byte, i int, c byte, into *time.Time) (end int) {
	end = i + 1 + 4<<(c&1)
	if c|1 != wire.FixExt8 || end > len(data) || data[i] != wire.TimestampByte {
		return failed
	}
	t, ok := wire.ParseTime(data[i+1 : end])
	if !ok {
		return failed
	}
	*into = t
	return end
}
