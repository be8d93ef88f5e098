package simd

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Ascii85 writes four bytes as five digits of base 85, from '!' up, or as 'z' if they are all zero.
// The kernels take a block of eight groups at a time, and leave one with anything unusual to Go.
const (
	ascii85Block = 8
	ascii85Zero  = '!'
)

// EncodeASCII85 encodes the whole groups of src, and returns the length of the text. dst must have
// five bytes for each group.
func EncodeASCII85(dst, src []byte) (written int) {
	dst = dst[: len(src)/4*5 : len(dst)]
	to, from := mem.BytesData(dst), mem.BytesData(src)
	for i, o, end := 0, 0, len(src)&^3; ; {
		stop := end
		if AVX2() && end-i >= 4*ascii85Block {
			groups := encodeASCII85Vector(dst[o:], src[i:i+min(end-i, textWindow)])
			if i, o = i+4*groups, o+5*groups; i == end {
				return o
			}
			stop = i + min(end-i, 4*ascii85Block)
			Yield()
		}
		for ; i < stop; i += 4 {
			v := loadBig32(from, i)
			if v == 0 {
				mem.Store8(to, o, 'z')
				o++
				continue
			}
			// Two pairs of digits split at once, each in its half of a word.
			high, first := v/(85*85), v/(85*85*85*85)
			pairs := uint64(high-first*(85*85)) | uint64(v-high*(85*85))<<32
			upper := pairs * by85 >> by85Shift & (0x7f<<32 | 0x7f)
			digits := upper + (pairs-85*upper)<<8
			mem.Store8(to, o, byte(first)+ascii85Zero)
			mem.Store32(to, o+1, uint32(digits|digits>>16)+ascii85Zero*0x01010101)
			o += 5
		}
		if i == end {
			return o
		}
	}
}

// x*by85>>by85Shift is x/85 for any x of 16 bits.
const (
	by85Shift = 22
	by85      = 1<<by85Shift/85 + 1
)

// DecodeASCII85 decodes whole groups, and passes spaces and control characters, until dst is full or
// src has no valid group next. It has read to the end of a group, and written nothing else.
func DecodeASCII85(dst, src []byte) (written, read int) {
	to, from := mem.BytesData(dst), mem.BytesData(src)
	for {
		if AVX2() && len(src)-read >= 5*ascii85Block {
			groups := decodeASCII85Vector(dst[written:], src[read:read+min(len(src)-read, textWindow)])
			if written, read = written+4*groups, read+5*groups; 5*groups == textWindow {
				Yield()
				continue
			}
		}
		for ; read <= len(src)-5 && written <= len(dst)-4; written, read = written+4, read+5 {
			v, ok := plainASCII85(from, read)
			if !ok {
				break
			}
			storeBig32(to, written, v)
		}
		if written > len(dst)-4 {
			return written, read
		}
		v, n := looseASCII85(src[read:])
		if n == 0 {
			return written, read
		}
		storeBig32(to, written, v)
		for written, read = written+4, read+n; read < len(src) && src[read] == 'z' && written <= len(dst)-4; read++ {
			mem.Store32(to, written, 0)
			written += 4
		}
	}
}

// plainASCII85 returns the value of the five bytes at p+i, if all are digits. Like the standard
// library, it keeps the low 32 bits of a value that has more.
func plainASCII85(p unsafe.Pointer, i int) (v uint32, ok bool) {
	const ones, lowBytes = 0x01010101, 0x00ff00ff
	first, w := uint32(mem.Load8(p, i))-ascii85Zero, mem.Load32(p, i+1)-ascii85Zero*ones
	pairs := w&lowBytes*85 + w>>8&lowBytes
	return first*(85*85*85*85) + pairs&0xffff*(85*85) + pairs>>16, first < 85 && (w|(w+(0x80-85)*ones))&(0x80*ones) == 0
}

// looseASCII85 returns the value and the length of the group that starts src, which may be 'z' or
// have blanks in it. The length is 0 if there is none.
func looseASCII85(src []byte) (v uint32, n int) {
	digits := 0
	for i, c := range src {
		if digit := c - ascii85Zero; digit < 85 {
			if v, digits = v*85+uint32(digit), digits+1; digits == 5 {
				return v, i + 1
			}
		} else if c == 'z' && digits == 0 {
			return 0, i + 1
		} else if c > ' ' {
			break
		}
	}
	return 0, 0
}
