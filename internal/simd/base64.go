package simd

import (
	"encoding/binary"
	"strings"
)

const (
	base64Letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	// Base64Slack is how many bytes EncodeBase64 may write after its result.
	Base64Slack = 34
	notBase64   = 0xff
	// base64Window is how much one call of a kernel takes. It is whole groups both ways.
	base64Window = 192 << 10
)

var base64Sextets = func() (t [256]byte) {
	for c := range t {
		t[c] = byte(strings.IndexByte(base64Letters, byte(c)))
	}
	return t
}()

// Base64Len returns the length of the padded base64 of n bytes.
func Base64Len(n int) int { return (n + 2) / 3 * 4 }

// EncodeBase64 writes src to dst in the standard alphabet, with padding. It may use
// Base64Slack more bytes of dst.
func EncodeBase64(dst, src []byte) {
	dst = dst[:Base64Len(len(src))+Base64Slack]
	for Vector() && len(src) > 0 {
		n := encodeBase64Vector(dst, src[:min(len(src), base64Window)])
		if n == len(src) {
			return
		} else if n == 0 {
			break
		}
		dst, src = dst[n/3*4:], src[n:]
		Yield()
	}
	for ; len(src) >= 3; dst, src = dst[4:], src[3:] {
		binary.LittleEndian.PutUint32(dst, base64Group(uint32(src[0])<<16|uint32(src[1])<<8|uint32(src[2])))
	}
	switch len(src) {
	case 1:
		binary.LittleEndian.PutUint32(dst, base64Group(uint32(src[0])<<16)&0xffff|'='<<16|'='<<24)
	case 2:
		binary.LittleEndian.PutUint32(dst, base64Group(uint32(src[0])<<16|uint32(src[1])<<8)&0xffffff|'='<<24)
	}
}

func base64Group(v uint32) uint32 {
	return uint32(base64Letters[v>>18&63]) | uint32(base64Letters[v>>12&63])<<8 |
		uint32(base64Letters[v>>6&63])<<16 | uint32(base64Letters[v&63])<<24
}

// DecodedBase64Len returns how many bytes src holds, if it is padded base64 on one line.
func DecodedBase64Len(src []byte) int {
	n := len(src) / 4 * 3
	if n > 0 && src[len(src)-1] == '=' {
		if n--; src[len(src)-2] == '=' {
			n--
		}
	}
	return n
}

// DecodeBase64 fills the DecodedBase64Len(text) bytes of out. It reports whether text is padded
// base64 in the standard alphabet, on one line.
func DecodeBase64(out, text []byte) bool {
	if len(text)%4 != 0 {
		return false
	}
	out = out[:DecodedBase64Len(text)]
	dst, src := out, text
	for Vector() && len(src) >= 32 {
		n := decodeBase64Vector(dst, src[:min(len(src), base64Window)])
		if n == 0 {
			break
		}
		if dst, src = dst[n/4*3:], src[n:]; n == base64Window {
			Yield()
		}
	}
	// What is left of a long text is one more vector, which overlaps the last, and the final group.
	if back := 36 - len(src); Vector() && back >= 0 && back < 28 && len(text) >= 36 {
		if decodeBase64Vector(out[len(out)-len(dst)-back/4*3:], text[len(text)-36:len(text)-4]) == 32 {
			dst, src = dst[24-back/4*3:], src[len(src)-4:]
		}
	}
	var seen byte
	for ; len(dst) >= 3; dst, src = dst[3:], src[4:] {
		a, b, c, d := base64Sextets[src[0]], base64Sextets[src[1]], base64Sextets[src[2]], base64Sextets[src[3]]
		seen |= a | b | c | d
		dst[0], dst[1], dst[2] = a<<2|b>>4, b<<4|c>>2, c<<6|d
	}
	for i := range dst {
		a, b := base64Sextets[src[i]], base64Sextets[src[i+1]]
		seen |= a | b
		dst[i] = a<<(2+2*i) | b>>(4-2*i)
	}
	return seen != notBase64
}
