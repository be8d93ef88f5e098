package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/mem"
)

// These kernels go on from the offset i in src, which starts a group, eight letters at a time.
// They check few bounds, since Encode and Decode have checked the whole.

func four(p unsafe.Pointer, i int) *[4]byte { return (*[4]byte)(unsafe.Add(p, i)) }

func loadBig32(p unsafe.Pointer, i int) uint32 { return bits.ReverseBytes32(mem.Load32(p, i)) }

func storeBig32(p unsafe.Pointer, i int, v uint32) { mem.Store32(p, i, bits.ReverseBytes32(v)) }

func storeBig16(p unsafe.Pointer, i int, v uint16) {
	binary.BigEndian.PutUint16((*[2]byte)(unsafe.Add(p, i))[:], v)
}

// spell writes the four letters of so many bits each that v ends with.
func (a *Alphabet) spell(d *[4]byte, v uint32, bits int) {
	d[3] = a.letters[byte(v)]
	d[2] = a.letters[byte(v>>bits)]
	d[1] = a.letters[byte(v>>(2*bits))]
	d[0] = a.letters[byte(v>>(3*bits))]
}

func (a *Alphabet) encodeBase64(dst, src []byte, i int) {
	to, from, t, o := mem.BytesData(dst), mem.BytesData(src), &a.letters, int(uint32(i)/3*4)
	for ; i <= len(src)-6; i, o = i+6, o+8 {
		a.spell(four(to, o), loadBig32(from, i)>>8, 6)
		a.spell(four(to, o+4), loadBig32(from, i+2), 6)
	}
	if i <= len(src)-3 {
		a.spell(four(to, o), uint32(mem.Load8(from, i))<<16|uint32(mem.Load8(from, i+1))<<8|uint32(mem.Load8(from, i+2)), 6)
		i, o = i+3, o+4
	}
	switch len(src) - i {
	case 1:
		x := mem.Load8(from, i)
		dst[o], dst[o+1] = t[x>>2], t[x<<4]
		a.pad(dst, o+2)
	case 2:
		x, y := mem.Load8(from, i), mem.Load8(from, i+1)
		dst[o], dst[o+1], dst[o+2] = t[x>>2], t[x<<4|y>>4], t[y<<2]
		a.pad(dst, o+3)
	}
}

func (a *Alphabet) encodeBase32(dst, src []byte, i int) {
	to, from, t, o := mem.BytesData(dst), mem.BytesData(src), &a.letters, int(uint32(i)/5*8)
	for ; i <= len(src)-5; i, o = i+5, o+8 {
		a.spell(four(to, o), loadBig32(from, i)>>12, 5)
		a.spell(four(to, o+4), loadBig32(from, i+1), 5)
	}
	var rest uint32
	for k, c := range src[i:] {
		rest |= uint32(c) << ((24 - 8*k) & 31)
	}
	for left := 8 * (len(src) - i); left > 0; left, rest, o = left-5, rest<<5, o+1 {
		dst[o] = t[rest>>27]
	}
	a.pad(dst, o)
}

var hexPairs = func() (pairs [256]uint16) {
	for c := range pairs {
		pairs[c] = uint16(HexLetters[c>>4]) | uint16(HexLetters[c&15])<<8
	}
	return pairs
}()

func encodeHex(dst, src []byte, i int) {
	to, from, t := mem.BytesData(dst), mem.BytesData(src), &hexPairs
	for ; i <= len(src)-4; i += 4 {
		s := four(from, i)
		mem.Store64(to, 2*i, uint64(t[s[0]])|uint64(t[s[1]])<<16|uint64(t[s[2]])<<32|uint64(t[s[3]])<<48)
	}
	for ; i < len(src); i++ {
		binary.LittleEndian.PutUint16(dst[2*i:], t[src[i]])
	}
}

func (a *Alphabet) pad(dst []byte, from int) {
	for i := from; i < len(dst); i++ {
		dst[i] = a.Pad
	}
}

// join returns the values of four letters of so many bits, as one number. It is negative if one is
// no letter, since -1 keeps its sign through the shifts.
func (a *Alphabet) join(s *[4]byte, bits int) int32 {
	t := &a.values
	return (int32(t[s[0]])<<bits|int32(t[s[1]]))<<(2*bits) | (int32(t[s[2]])<<bits | int32(t[s[3]]))
}

func (a *Alphabet) decodeBase64(to unsafe.Pointer, src []byte, i int) int {
	from, t, o := mem.BytesData(src), &a.values, i>>2*3
	for ; i <= len(src)-8; i, o = i+8, o+6 {
		u, v := a.join(four(from, i), 6), a.join(four(from, i+4), 6)
		if u|v < 0 {
			break // the first group may still be good
		}
		storeBig32(to, o, uint32(u<<8|v>>16))
		storeBig16(to, o+4, uint16(v))
	}
	if i <= len(src)-4 {
		v := a.join(four(from, i), 6)
		if v < 0 {
			return i
		}
		storeBig16(to, o, uint16(v>>8))
		mem.Store8(to, o+2, byte(v))
		i, o = i+4, o+3
	}
	switch len(src) - i {
	default:
		return i
	case 1:
		if t[src[i]] < 0 {
			return i
		}
	case 2:
		v := int32(t[src[i]])<<6 | int32(t[src[i+1]])
		if v < 0 {
			return i
		}
		mem.Store8(to, o, byte(v>>4))
	case 3:
		v := int32(t[src[i]])<<12 | int32(t[src[i+1]])<<6 | int32(t[src[i+2]])
		if v < 0 {
			return i
		}
		storeBig16(to, o, uint16(v>>2))
	}
	return len(src)
}

func (a *Alphabet) decodeBase32(to unsafe.Pointer, src []byte, i int) int {
	from, o := mem.BytesData(src), i>>3*5
	for ; i <= len(src)-8; i, o = i+8, o+5 {
		u, v := a.join(four(from, i), 5), a.join(four(from, i+4), 5)
		if u|v < 0 {
			return i
		}
		storeBig32(to, o, uint32(u<<12|v>>8))
		mem.Store8(to, o+4, byte(v))
	}
	var rest int64
	for _, c := range src[i:] {
		rest = rest<<5 | int64(a.values[c])
	}
	if rest < 0 {
		return i
	}
	for shift := 5*(len(src)-i) - 8; shift >= 0; shift, o = shift-8, o+1 {
		mem.Store8(to, o, byte(rest>>(shift&63)))
	}
	return len(src)
}

func (a *Alphabet) decodeHex(to unsafe.Pointer, src []byte, i int) int {
	from, t := mem.BytesData(src), &a.values
	for ; i <= len(src)-8; i += 8 {
		u, v := a.join(four(from, i), 4), a.join(four(from, i+4), 4)
		if u|v < 0 {
			break
		}
		storeBig32(to, i>>1, uint32(u<<16|v))
	}
	for ; i <= len(src)-2; i += 2 {
		v := int32(t[src[i]])<<4 | int32(t[src[i+1]])
		if v < 0 {
			return i
		}
		mem.Store8(to, i>>1, byte(v))
	}
	if i < len(src) && t[src[i]] < 0 {
		return i
	}
	return len(src)
}
