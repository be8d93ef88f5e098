package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/mem"
)

// These kernels go on from the offset i in src, which starts a group, eight letters at a time.
// They check few bounds, since Encode and Decode have checked the whole.

func eight(p unsafe.Pointer, i int) *[8]byte { return (*[8]byte)(unsafe.Add(p, i)) }
func four(p unsafe.Pointer, i int) *[4]byte  { return (*[4]byte)(unsafe.Add(p, i)) }

func loadBig32(p unsafe.Pointer, i int) uint32 { return bits.ReverseBytes32(mem.Load32(p, i)) }

func storeBig32(p unsafe.Pointer, i int, v uint32) { mem.Store32(p, i, bits.ReverseBytes32(v)) }

func storeBig16(p unsafe.Pointer, i int, v uint16) {
	binary.BigEndian.PutUint16((*[2]byte)(unsafe.Add(p, i))[:], v)
}

func (a *Alphabet) encodeBase64(dst, src []byte, i int) {
	to, from, t, o := mem.BytesData(dst), mem.BytesData(src), &a.letters, int(uint32(i)/3*4)
	for ; i <= len(src)-6; i, o = i+6, o+8 {
		u, v, d := loadBig32(from, i), loadBig32(from, i+2), eight(to, o)
		d[0], d[1], d[2], d[3] = t[u>>26], t[u>>20&63], t[u>>14&63], t[u>>8&63]
		d[4], d[5], d[6], d[7] = t[v>>18&63], t[v>>12&63], t[v>>6&63], t[v&63]
	}
	if i <= len(src)-3 {
		x, y, z, d := mem.Load8(from, i), mem.Load8(from, i+1), mem.Load8(from, i+2), four(to, o)
		d[0], d[1], d[2], d[3] = t[x>>2], t[x&3<<4|y>>4], t[y&15<<2|z>>6], t[z&63]
		i, o = i+3, o+4
	}
	switch len(src) - i {
	case 1:
		x := mem.Load8(from, i)
		dst[o], dst[o+1] = t[x>>2], t[x&3<<4]
		a.pad(dst, o+2)
	case 2:
		x, y := mem.Load8(from, i), mem.Load8(from, i+1)
		dst[o], dst[o+1], dst[o+2] = t[x>>2], t[x&3<<4|y>>4], t[y&15<<2]
		a.pad(dst, o+3)
	}
}

func (a *Alphabet) encodeBase32(dst, src []byte, i int) {
	to, from, t, o := mem.BytesData(dst), mem.BytesData(src), &a.letters, int(uint32(i)/5*8)
	for ; i <= len(src)-5; i, o = i+5, o+8 {
		u, v, d := loadBig32(from, i), loadBig32(from, i+1), eight(to, o)
		d[0], d[1], d[2], d[3] = t[u>>27], t[u>>22&31], t[u>>17&31], t[u>>12&31]
		d[4], d[5], d[6], d[7] = t[v>>15&31], t[v>>10&31], t[v>>5&31], t[v&31]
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

func (a *Alphabet) encodeHex(dst, src []byte, i int) {
	to, from, t := mem.BytesData(dst), mem.BytesData(src), &a.letters
	for ; i <= len(src)-4; i += 4 {
		u, d := mem.Load32(from, i), eight(to, 2*i)
		d[0], d[1], d[2], d[3] = t[u>>4&15], t[u&15], t[u>>12&15], t[u>>8&15]
		d[4], d[5], d[6], d[7] = t[u>>20&15], t[u>>16&15], t[u>>28], t[u>>24&15]
	}
	for ; i < len(src); i++ {
		dst[2*i], dst[2*i+1] = t[src[i]>>4], t[src[i]&15]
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
			return i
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
			return i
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
