package msgpackenc

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A flat is a plain struct of nothing but scalars. Its size has a bound that is cheap to find,
// so it needs no pooled buffer, which would take as long as the rest of a tiny message.
type flat struct {
	fixed   int // the most bytes that putScalars touches, apart from the text of strings; zero if it isn't flat
	first   *field
	all     uint64
	header  byte
	strings uint8
	offsets [wire.MaxFixCount + 1]uint16 // of those; a slice would put one more load before the allocation
}

// A tinyBuffer lies on the stack. putScalars touches more than it writes, for which a result has no room.
type tinyBuffer [256]byte

// scalarRoom holds how many bytes the Put function of a scalar touches, where that isn't 9.
var scalarRoom = map[op]int{opBool: 1, opFloat32: 5, opString: 2, opTime: 15}

// flatten returns the zero flat unless t is one.
func flatten(t *plan) flat {
	if !t.plain || t.size > math.MaxUint16 {
		return flat{}
	}
	l, size := flat{first: unsafe.SliceData(t.fields), all: t.all, header: t.shortHeader}, 1
	for _, f := range t.fields {
		if !f.op.isScalar() {
			return flat{}
		}
		if f.op == opString {
			l.offsets[l.strings] = uint16(f.offset)
			l.strings++
		}
		l.fixed = max(l.fixed, size+keyBytes/2, size+(int(f.keySize)+15)&^15) // see putKey
		size += int(f.keySize) + cmp.Or(scalarRoom[f.op], 9)
	}
	l.fixed = max(l.fixed, size+1) // so that the end lies within the buffer
	return l
}

// flatOf returns the flat struct that v is or points to, if it does, and its address.
func (s *style) flatOf(v any) (*flat, unsafe.Pointer) {
	words := mem.Unbox(v)
	if r := s.roots.Find(words.Type); r != nil && words.Data != nil && r.flat.fixed > 0 {
		return &r.flat, words.Data
	}
	return nil, nil
}

// room returns the size of a buffer for the struct at p, or zero if putScalars would decline a string.
func (l *flat) room(p unsafe.Pointer) int {
	size := l.fixed
	for i := range l.strings {
		n := len(*(*string)(unsafe.Add(p, l.offsets[i&wire.MaxFixCount])))
		if n > math.MaxUint8 {
			return 0
		}
		size += n
	}
	return size
}

// put writes the struct at p to a buffer of the size that room gave, and returns the length.
func (l *flat) put(buf []byte, p unsafe.Pointer) int {
	start := mem.BytesData(buf)
	end, _, _ := putScalars(mem.Put(start, l.header), unsafe.Add(start, len(buf)-1), p, l.first, l.all)
	return mem.Distance(start, end)
}
