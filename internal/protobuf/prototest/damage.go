package prototest

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// Damage returns a changed copy of a message. Most changes are made to whole records at some depth,
// with the lengths around them mended, so that the result is odd more often than it is malformed.
func Damage(r *rand.Rand, message []byte) []byte {
	records := split(message)
	if len(records) == 0 || r.IntN(8) == 0 {
		return damageBytes(r, slices.Clone(message))
	}
	i := r.IntN(len(records))
	chosen := &records[i]
	switch kind := r.IntN(16); {
	case kind < 10 && chosen.tag&7 == 2:
		chosen.value = Damage(r, chosen.value)
	case kind < 11:
		records = append(records, record{tag: chosen.tag, value: records[r.IntN(len(records))].value})
	case kind == 11:
		records = slices.Delete(records, i, i+1)
	case kind == 12:
		r.Shuffle(len(records), func(a, b int) { records[a], records[b] = records[b], records[a] })
	case kind == 13:
		chosen.tag = uint64(r.IntN(18))<<3 | chosen.tag&7
	case kind == 14:
		chosen.padded = true
	default:
		group := uint64(1+r.IntN(20)) << 3
		records = slices.Concat(records[:i], []record{{tag: group | 3}, *chosen, {tag: group | 4}}, records[i+1:])
	}
	var out []byte
	for _, rec := range records {
		if out = rec.appendVarint(out, rec.tag); rec.tag&7 == 2 {
			out = rec.appendVarint(out, uint64(len(rec.value)))
		}
		out = append(out, rec.value...)
	}
	return out
}

func damageBytes(r *rand.Rand, b []byte) []byte {
	i := r.IntN(len(b) + 1)
	switch kind := r.IntN(4); {
	case kind == 0:
		return b[:i]
	case kind == 1 && i < len(b):
		b[i] ^= 1 << r.IntN(8)
		return b
	case kind == 2:
		return slices.Insert(b, i, slices.Repeat([]byte{0xff}, 1+r.IntN(10))...)
	}
	return slices.Insert(b, i, byte(r.Uint32()))
}

type record struct {
	tag    uint64
	value  []byte
	padded bool // its tag and length have a needless byte
}

func (r record) appendVarint(out []byte, v uint64) []byte {
	if out = binary.AppendUvarint(out, v); r.padded {
		out[len(out)-1] |= 0x80
		out = append(out, 0)
	}
	return out
}

// split returns nil unless b is a message without groups.
func split(b []byte) (records []record) {
	for len(b) > 0 {
		tag, n := binary.Uvarint(b)
		if n <= 0 {
			return nil
		}
		b = b[n:]
		v, n := binary.Uvarint(b)
		size := map[uint64]int{0: n, 1: 8, 5: 4}[tag&7]
		if tag&7 == 2 && n > 0 && v <= uint64(len(b)-n) {
			b, size = b[n:], int(v)
		} else if size <= 0 || size > len(b) {
			return nil
		}
		records, b = append(records, record{tag: tag, value: b[:size]}), b[size:]
	}
	return records
}
