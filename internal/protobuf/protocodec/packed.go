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
	elem, width := f.inner, f.width
	var n int
	var stops uint64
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
		n, stops = d.countVarints(i, end)
	}
	if !d.spend(i, n) {
		return false
	}
	switch {
	case list.Cap == 0 && n <= maxTiny && n*elem.size <= maxTiny:
		*list = mem.Slice{Data: d.tiny(n * elem.size), Cap: n}
	case list.Cap == 0 && !d.memory.Shares():
		*list = mem.Slice{Data: unsafe.Pointer(unsafe.SliceData(make([]uint64, (uint64(n)*uint64(elem.size)+7)/8))), Cap: n}
	case list.Cap-list.Len < n:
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
	case opInt32, opUint32:
		return readVarints(d, i, end, stops, unsafe.Slice((*uint32)(p), n))
	case opVarint64:
		return readVarints(d, i, end, stops, unsafe.Slice((*uint64)(p), n))
	case opSint32:
		return readZigzags(d, i, end, stops, unsafe.Slice((*uint32)(p), n))
	case opSint64:
		return readZigzags(d, i, end, stops, unsafe.Slice((*uint64)(p), n))
	}
	if elem.op == opBool && n == end-i {
		for k, c := range mem.Bytes(d.base, i, n) {
			*(*bool)(unsafe.Add(p, k)) = c != 0
		}
		return true
	}
	return d.convertEach(i, end, p, elem, width)
}

// stopsWindow is how many bytes stops looks at.
const stopsWindow = 64

// stops returns a bit for each byte from i to end that is the last of a varint, up to stopsWindow bytes.
// With these known, no varint has to wait for the one before it.
func (d *decoder) stops(i, end int) (mask uint64) {
	n := min(end-i, stopsWindow)
	if d.size < stopsWindow {
		for k := range n {
			mask |= uint64(^mem.Load8(d.base, i+k)>>7) << k
		}
		return mask
	}
	at := min(i, d.size-stopsWindow)
	p := unsafe.Add(d.base, at)
	mask = highBitsOf(p, 0) | highBitsOf(p, 8) | highBitsOf(p, 16) | highBitsOf(p, 24) |
		highBitsOf(p, 32) | highBitsOf(p, 40) | highBitsOf(p, 48) | highBitsOf(p, 56)
	return ^mask >> ((i - at) & 63) & (^uint64(0) >> ((stopsWindow - n) & 63))
}

// highBitsOf moves the high bits of the eight bytes from p+i on to the bits from i on.
func highBitsOf(p unsafe.Pointer, i int) uint64 {
	const gather = 0x0002040810204081 // a product with it has them in its top byte
	return mem.Load64(p, i) & mem.Highs * gather >> 56 << i
}

// countVarints counts the bytes that end one. It also returns the stops at i.
func (d *decoder) countVarints(i, end int) (n int, stops uint64) {
	stops = d.stops(i, end)
	for n = bits.OnesCount64(stops); end-i > stopsWindow; {
		i += stopsWindow
		n += bits.OnesCount64(d.stops(i, end))
	}
	return n, stops
}

// readVarints fills list from the bytes from i to end, which have just that many varints, and the given stops at i.
func readVarints[T uint32 | uint64](d *decoder, i, end int, stops uint64, list []T) bool {
	for {
		// The last three bytes of the input are left to decoder.varint, which doesn't look past them.
		if readable := d.size - 3 - i; readable < stopsWindow {
			stops &= 1<<max(readable, 0) - 1
		}
		n, size := readShortVarints(unsafe.Add(d.base, i), stops, list)
		i, list = i+size, list[n:]
		// A long number is as a rule followed by more.
		for long := true; long && i < end; list = list[1:] {
			v, next := d.varint(i, end)
			if next < 0 {
				return d.fail(i, overlong)
			}
			list[0], long, i = T(v), next-i > 4, next
		}
		if i == end {
			return true
		}
		stops = d.stops(i, end)
	}
}

// readShortVarints reads the varints at p that end at stops, until one has more than four bytes. It returns how
// many it has read, and their size. It may look at three more bytes. In line, its loop would lose its registers.
//
//go:noinline
func readShortVarints[T uint32 | uint64](p unsafe.Pointer, stops uint64, list []T) (n, size int) {
	for ; stops != 0; stops &= stops - 1 {
		w := mem.Load32(p, size)
		last := ^w & 0x80808080
		if last == 0 {
			break
		}
		list[n] = T(squeeze32(w & (last - 1)))
		n, size = n+1, bits.TrailingZeros64(stops)+1
	}
	return n, size
}

// readZigzags is readVarints for numbers that have their sign in the lowest bit.
func readZigzags[T uint32 | uint64](d *decoder, i, end int, stops uint64, list []T) bool {
	ok := readVarints(d, i, end, stops, list)
	for k, v := range list {
		list[k] = v>>1 ^ -(v & 1)
	}
	return ok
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
