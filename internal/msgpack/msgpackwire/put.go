package msgpackwire

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Room is how many bytes must be writable at dst for any Put function, which may change them all.
// Each writes the shortest form, and returns the position after it.
const Room = 40

// PutBool writes a boolean.
func PutBool(dst unsafe.Pointer, v bool) unsafe.Pointer {
	return mem.Put(dst, False|*(*byte)(unsafe.Pointer(&v))&1)
}

// PutFloat32 writes the float with the given bits.
func PutFloat32(dst unsafe.Pointer, v uint32) unsafe.Pointer {
	mem.Store8(dst, 0, Single)
	mem.Store32(dst, 1, bits.ReverseBytes32(v))
	return unsafe.Add(dst, 5)
}

// PutFloat64 writes the float with the given bits.
func PutFloat64(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	mem.Store8(dst, 0, Double)
	mem.Store64(dst, 1, bits.ReverseBytes64(v))
	return unsafe.Add(dst, 9)
}

// A numberForm is a first byte and then, skip bytes on, the low bytes of a number.
// Where the number is its own first byte, skip is zero.
type numberForm struct{ first, skip, shift, size uint8 }

func (f numberForm) put(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	*(*byte)(dst) = f.first
	mem.Store64(dst, int(f.skip), bits.ReverseBytes64(v<<(f.shift&63)))
	return unsafe.Add(dst, f.size)
}

// widening returns the narrowest form for n bits, of those that start with one byte at first.
func widening(first uint8, n int) numberForm {
	step := uint8(bits.Len(uint(max(n, 1)-1) / 8))
	return numberForm{first + step, 1, 64 - 8<<step, 1 + 1<<step}
}

// integerForms is indexed by the number of bits in an integer that differ from its sign, with
// negativeForms added if it is negative. A table spares a branch that real data can't predict.
var integerForms = func() (all [256]numberForm) {
	for n := range 65 {
		all[n], all[negativeForms+n] = widening(Uint8, n), widening(Int8, n+1)
		if n <= 7 {
			all[n] = numberForm{shift: 56, size: 1}
		}
		if n <= 5 {
			all[negativeForms+n] = all[n]
		}
	}
	return all
}()

const negativeForms = 128

// PutUint writes an integer.
func PutUint(dst unsafe.Pointer, v uint64) unsafe.Pointer {
	return integerForms[bits.Len64(v)].put(dst, v)
}

// PutInt writes an integer. One that isn't negative gets an unsigned form.
func PutInt(dst unsafe.Pointer, v int64) unsafe.Pointer {
	return integerForms[byte(bits.Len64(uint64(v^v>>63)))|byte(v>>63)&negativeForms].put(dst, uint64(v))
}

// PutCount writes the header of n <= MaxLength elements or members. fix is FixArray or FixMap.
func PutCount(dst unsafe.Pointer, fix byte, n int) unsafe.Pointer {
	if n <= MaxFixCount {
		return mem.Put(dst, fix|byte(n))
	}
	return putLongCount(dst, fix, n)
}

func putLongCount(dst unsafe.Pointer, fix byte, n int) unsafe.Pointer {
	first := byte(Map16)
	if fix == FixArray {
		first = Array16
	}
	f := widening(first-1, max(bits.Len(uint(n)), 16))
	return f.put(dst, uint64(n))
}

// PutLength writes the header of n <= MaxLength bytes. first is Str8, Bin8 or Ext8.
func PutLength(dst unsafe.Pointer, first byte, n int) unsafe.Pointer {
	switch {
	case first == Str8 && n <= MaxFixStr:
		return mem.Put(dst, FixStr|byte(n))
	case first == Ext8 && n > 0 && n <= 16 && n&(n-1) == 0:
		return mem.Put(dst, FixExt1+byte(bits.TrailingZeros(uint(n))))
	case n <= math.MaxUint8:
		return mem.Put(mem.Put(dst, first), byte(n))
	}
	f := widening(first, bits.Len(uint(n)))
	return f.put(dst, uint64(n))
}

// PutFixStr writes a string of at most MaxFixStr bytes.
func PutFixStr(dst unsafe.Pointer, s string) unsafe.Pointer {
	src, n := mem.StringData(s), len(s)
	switch dst = mem.Put(dst, FixStr|byte(n)); {
	case n > 16:
		CopyLong(dst, src, n)
	case n >= 4:
		CopyShort(dst, src, n)
	case n > 0:
		CopyTiny(dst, src, n)
	}
	return unsafe.Add(dst, n)
}

// AppendPayload appends a Str, a Bin, or an Ext of the given type. first is as for PutLength.
func AppendPayload(dst []byte, first byte, extType int8, payload []byte) []byte {
	var header [Room]byte
	start := unsafe.Pointer(&header)
	dst = append(dst, header[:mem.Distance(start, PutLength(start, first, len(payload)))]...)
	if first == Ext8 {
		dst = append(dst, byte(extType))
	}
	return append(dst, payload...)
}
