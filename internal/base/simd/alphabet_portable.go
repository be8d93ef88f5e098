package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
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
	for ; i < len(src)-5; i, o = i+5, o+8 {
		a.spell(four(to, o), loadBig32(from, i)>>12, 5)
		a.spell(four(to, o+4), loadBig32(from, i+1), 5)
	}
	left := len(src) - i
	switch left {
	case 0:
		return
	case 5: // in place, the letters of the last group overwrite its bytes
		u, v := loadBig32(from, i)>>12, loadBig32(from, i+1)
		a.spell(four(to, o), u, 5)
		a.spell(four(to, o+4), v, 5)
		return
	}
	var rest uint32
	if len(src) >= 4 {
		rest = loadBig32(from, len(src)-4)
	} else {
		for _, c := range src {
			rest = rest<<8 | uint32(c)
		}
	}
	rest <<= (32 - 8*left) & 31
	if len(dst)-o == 8 {
		mem.Store64(to, o, uint64(a.Pad)*mem.Ones)
	}
	d := dst[o:] // one to four bytes make 2, 4, 5 and 7 letters
	d[0], d[1] = t[rest>>27], t[byte(rest>>22)]
	if left >= 2 {
		d[2], d[3] = t[byte(rest>>17)], t[byte(rest>>12)]
	}
	if left >= 3 {
		d[4] = t[byte(rest>>7)]
	}
	if left == 4 {
		d[5], d[6] = t[byte(rest>>2)], t[byte(rest<<3)]
	}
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

// hexValues has the value of each digit as the high and as the low half of a byte.
// What is no digit has a bit beyond that byte.
var hexValues = func() (t [2][256]uint16) {
	for c := range 256 {
		t[0][c], t[1][c] = 1<<8, 1<<8
	}
	for value, c := range []byte(HexLetters + "0123456789ABCDEF") {
		t[0][c], t[1][c] = uint16(value&15<<4), uint16(value&15)
	}
	return t
}()

func decodeHex(to unsafe.Pointer, src []byte, i int) int {
	from, t := mem.BytesData(src), &hexValues
	pair := func(i int) uint32 { return uint32(t[0][mem.Load8(from, i)] | t[1][mem.Load8(from, i+1)]) }
	for ; i <= len(src)-8; i += 8 {
		even, odd := pair(i)|pair(i+4)<<16, pair(i+2)|pair(i+6)<<16
		if (even|odd)&(1<<8|1<<24) != 0 {
			break
		}
		mem.Store32(to, i>>1, even|odd<<8)
	}
	for ; i <= len(src)-2 && pair(i) < 1<<8; i += 2 {
		mem.Store8(to, i>>1, byte(pair(i)))
	}
	if i == len(src)-1 && t[1][src[i]] < 1<<8 {
		return len(src)
	}
	return i
}
