package protojson

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// entries writes the map at v, in the order of its keys.
func (e *encoder) entries(dst, v unsafe.Pointer, f *field) unsafe.Pointer {
	dst = mem.Put(dst, '{')
	n := f.entries.Len(v)
	if n == 0 {
		return closeWith(e.reserve(dst, 0), '}')
	}
	keySlab := e.slabs.Idle(f.keys)
	keys := e.slabs.OpenScratchFor(keySlab, n)
	valueSlab := e.slabs.Idle(f.elements)
	values := e.slabs.OpenScratchFor(valueSlab, n)
	n = f.entries.Read(v, keys, values, n)

	outer := len(e.order)
	e.order = slices.Grow(e.order, n)[:outer+n]
	order := e.order[outer:]
	indexMask := sortKeys(order, keys, f.keyKind)
	for _, entry := range order {
		i := int(entry & indexMask)
		dst = e.key(e.reserve(dst, 0), keys, i, f.keyKind)
		if dst != nil {
			dst = e.value(dst, unsafe.Add(values, i*f.size), f, f.kind)
		}
		if dst == nil {
			break
		}
	}
	e.order = e.order[:outer]
	valueSlab.Discard(n)
	keySlab.Discard(n)
	if dst == nil {
		return nil
	}
	return closeWith(e.reserve(dst, 0), '}')
}

// sortKeys fills order with the indices of keys, from the least key on. An index is the part of an entry under the mask.
func sortKeys(order []uint64, keys unsafe.Pointer, k kind) (mask uint64) {
	if k == kindString {
		return jsonenc.SortKeys(order, unsafe.Slice((*string)(keys), len(order)))
	}
	for i := range order {
		order[i] = uint64(i)
	}
	var signBit uint64 // flipping it gives signed numbers the order of unsigned ones
	if k == kindInt32 || k == kindInt64 {
		signBit = 1 << 63
	}
	slices.SortFunc(order, func(a, b uint64) int {
		return cmp.Compare(integerAt(keys, int(a), k)^signBit, integerAt(keys, int(b), k)^signBit)
	})
	return math.MaxUint64
}

// integerAt returns an element of an array of bools or integers, with its sign extended.
func integerAt(array unsafe.Pointer, i int, k kind) uint64 {
	switch k {
	case kindBool:
		return uint64(mem.Load8(array, i))
	case kindInt32:
		return uint64(*(*int32)(unsafe.Add(array, 4*i)))
	case kindUint32:
		return uint64(*(*uint32)(unsafe.Add(array, 4*i)))
	}
	return *(*uint64)(unsafe.Add(array, 8*i))
}

// key writes one of keys as a member's name.
func (e *encoder) key(dst, keys unsafe.Pointer, i int, k kind) unsafe.Pointer {
	if k == kindString {
		return e.quote(dst, unsafe.Slice((*string)(keys), i+1)[i], ':')
	}
	dst = mem.Put(dst, '"')
	switch key := integerAt(keys, i, k); k {
	case kindBool:
		dst = putBool(dst, key != 0)
	case kindInt32, kindInt64:
		dst = number.PutInt(dst, int64(key))
	default:
		dst = number.PutUint(dst, key)
	}
	return put(dst, `":`)
}
