package protocodec

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// packed writes the n numbers at data side by side.
func (e *encoder) packed(dst, data unsafe.Pointer, n int, elem *field) unsafe.Pointer {
	switch elem.op {
	case opInt32:
		return putVarints(e, dst, unsafe.Slice((*int32)(data), n), false)
	case opUint32:
		return putVarints(e, dst, unsafe.Slice((*uint32)(data), n), false)
	case opVarint64:
		return putVarints(e, dst, unsafe.Slice((*int64)(data), n), false)
	case opSint32:
		return putVarints(e, dst, unsafe.Slice((*int32)(data), n), true)
	case opSint64:
		return putVarints(e, dst, unsafe.Slice((*int64)(data), n), true)
	case opResized:
		for n--; n >= 0; n-- {
			if dst = elem.integer.put(e.room(dst), elem.integer.load(unsafe.Add(data, n*elem.size))); dst == nil {
				return e.fail(errLargeEnum)
			}
		}
		return dst
	}
	if !cpu.IsBigEndian {
		return e.bytes(dst, mem.String(data, 0, n*elem.size))
	}
	dst = e.raw(dst, mem.Bytes(data, 0, n*elem.size))
	swapBytes(dst, n, elem.size)
	return dst
}

func putVarints[T int32 | uint32 | int64](e *encoder, dst unsafe.Pointer, list []T, zigzagged bool) unsafe.Pointer {
	for i := len(list) - 1; i >= 0; i-- {
		v := uint64(list[i])
		if zigzagged {
			v = zigzag(int64(v))
		}
		if dst = e.room(dst); v < 0x80 {
			dst = putByte(dst, byte(v))
		} else {
			dst = putAnyVarint(dst, v)
		}
	}
	return dst
}

// swapBytes changes the byte order of the n numbers at p.
func swapBytes(p unsafe.Pointer, n, size int) {
	for i := 0; i < n*size; i += size {
		switch size {
		case 4:
			mem.Store32(p, i, bits.ReverseBytes32(mem.Load32(p, i)))
		case 8:
			mem.Store64(p, i, bits.ReverseBytes64(mem.Load64(p, i)))
		}
	}
}

// packed appends the numbers from i to end to list.
func (d *decoder) packed(i, end int, list *mem.Slice, f *field) bool {
	elem, width := f.inner, 0
	switch wireOf(f.source.Value.Kind) {
	case wireFixed32:
		width = 4
	case wireFixed64:
		width = 8
	}
	var n int
	switch {
	case i == end:
		return true
	case width > 0 && (end-i)&(width-1) != 0:
		return d.fail(end-(end-i)%width, "the last number of a packed field is cut short")
	case width > 0:
		n = (end - i) >> bits.TrailingZeros(uint(width))
	case mem.Load8(d.base, end-1) >= 0x80:
		return d.fail(end-1, "the last number of a packed field is cut short")
	default:
		n = d.countVarints(i, end)
	}
	if !d.spend(i, n) {
		return false
	}
	if list.Cap-list.Len < n {
		d.grow(list, n, f)
	}
	p := unsafe.Add(list.Data, list.Len*elem.size)
	list.Len += n
	switch elem.op {
	case opFixed32, opFixed64:
		copy(mem.Bytes(p, 0, end-i), mem.Bytes(d.base, i, end-i))
		if cpu.IsBigEndian {
			swapBytes(p, n, width)
		}
		return true
	case opInt32, opUint32, opSint32:
		return readVarints(d, i, end, unsafe.Slice((*uint32)(p), n), elem.op == opSint32)
	case opVarint64, opSint64:
		return readVarints(d, i, end, unsafe.Slice((*uint64)(p), n), elem.op == opSint64)
	}
	if elem.op == opBool && n == end-i {
		for k, c := range mem.Bytes(d.base, i, n) {
			*(*bool)(unsafe.Add(p, k)) = c != 0
		}
		return true
	}
	return d.convertEach(i, end, p, elem, width)
}

// countVarints counts the bytes that end one.
func (d *decoder) countVarints(i, end int) (n int) {
	for ; end-i >= 8; i += 8 {
		n += int(^mem.Load64(d.base, i) & mem.Highs >> 7 * mem.Ones >> 56)
	}
	for ; i < end; i++ {
		n += int(^mem.Load8(d.base, i) >> 7)
	}
	return n
}

func readVarints[T uint32 | uint64](d *decoder, i, end int, list []T, zigzagged bool) bool {
	b := d.base
	if len(list) == end-i && !zigzagged { // each has one byte
		for k := range list {
			list[k] = T(mem.Load8(b, i+k))
		}
		return true
	}
	for k := range list {
		var v uint64
		w := uint64(mem.Highs)
		if end-i >= 8 {
			w = mem.Load64(b, i)
		}
		if stops := ^w & mem.Highs; stops != 0 {
			v, i = squeeze(w&(stops-1)), i+bits.TrailingZeros64(stops)>>3+1
		} else {
			start := i
			if v, i = d.varint(i, end); i < 0 {
				return d.fail(start, overlong)
			}
		}
		if zigzagged {
			v = uint64(unzigzag(uint64(T(v))))
		}
		list[k] = T(v)
	}
	return true
}

// convertEach reads bools and resized integers, each of width bytes or else a varint.
func (d *decoder) convertEach(i, end int, p unsafe.Pointer, elem *field, width int) bool {
	for k := 0; i < end; k++ {
		v, next := uint64(mem.Load8(d.base, i)), i+1
		switch {
		case width == 4:
			v, next = uint64(mem.Load32(d.base, i)), i+4
		case width == 8:
			v, next = mem.Load64(d.base, i), i+8
		case v >= 0x80:
			if v, next = d.varint(i, end); next < 0 {
				return d.fail(i, overlong)
			}
		}
		if q := unsafe.Add(p, k*elem.size); elem.op == opBool {
			*(*bool)(q) = v != 0
		} else if !elem.integer.store(q, v) {
			return d.outOfRange(i, &elem.integer)
		}
		i = next
	}
	return true
}
