package number

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const zeros = '0' * mem.Ones

var pow10 = [16]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// nonDigits marks the bytes of t, a word xored with zeros, that were no digit.
// A byte beyond ASCII may also mark the next.
func nonDigits(t uint64) uint64 { return (t + 0x76*mem.Ones | t) & mem.Highs }

// eightDigits returns the value of a word of digits xored with zeros.
func eightDigits(t uint64) uint64 {
	t = t * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	t = t * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return t * (10000<<32 + 1) >> 32
}

// firstDigits returns the value of the first n < 8 digits of t.
func firstDigits(t uint64, n int) uint64 { return eightDigits(t << 8 << (uint(56-n*8) & 63)) }

// ParseUint reads the digits of a JSON number without a sign. It leaves a fraction or
// an exponent to the caller.
func ParseUint(b unsafe.Pointer, i int) (uint64, int) {
	t := mem.Load64(b, i) ^ zeros
	if m := nonDigits(t); m != 0 {
		n := bits.TrailingZeros64(m) >> 3
		if n == 0 || byte(t) == 0 && n > 1 {
			return 0, 0
		}
		return eightDigits(t << (uint(-n*8) & 63)), i + n
	}
	if byte(t) == 0 {
		return 0, 0
	}
	v := eightDigits(t)
	t = mem.Load64(b, i+8) ^ zeros
	if m := nonDigits(t); m != 0 {
		n := bits.TrailingZeros64(m) >> 3
		return v*pow10[n&15] + firstDigits(t, n), i + 8 + n
	}
	v = v*1e8 + eightDigits(t)
	t = mem.Load64(b, i+16) ^ zeros
	n := bits.TrailingZeros64(nonDigits(t)) >> 3
	over, v := bits.Mul64(v, pow10[n&15])
	v, carry := bits.Add64(v, firstDigits(t, n), 0)
	if n > 4 || over|carry != 0 {
		return 0, 0
	}
	return v, i + 16 + n
}

// Continues reports whether c, after the digits of an integer, starts a fraction or an exponent.
func Continues(c byte) bool { return c == '.' || c|0x20 == 'e' }

// SkipDigits returns the offset of the first byte from i on that is no digit.
func SkipDigits(b unsafe.Pointer, i int) int {
	for ; ; i += 8 {
		if m := nonDigits(mem.Load64(b, i) ^ zeros); m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
}

// Skip returns the end of the JSON number at i. If there is none, it returns the complement
// of the offset of the byte at fault.
func Skip(b unsafe.Pointer, i int) int {
	if mem.Load8(b, i) == '-' {
		i++
	}
	j := i + 1
	if mem.Load8(b, i) != '0' {
		if j = SkipDigits(b, i); j == i {
			return ^j
		}
	}
	if mem.Load8(b, j) == '.' {
		i = j + 1
		if j = SkipDigits(b, i); j == i {
			return ^j
		}
	}
	if mem.Load8(b, j)|0x20 == 'e' {
		if i = j + 1; mem.Load8(b, i) == '+' || mem.Load8(b, i) == '-' {
			i++
		}
		if j = SkipDigits(b, i); j == i {
			return ^j
		}
	}
	return j
}

// IsPlain reports whether the n < 8 bytes of the little-endian word w are a JSON number with no sign and no exponent.
// Zeros must follow them.
func IsPlain(w uint64, n int) bool {
	others := nonDigits(w ^ zeros)
	whole := bits.TrailingZeros64(others) >> 3           // digits before anything else
	next := bits.TrailingZeros64(others&(others-1)) >> 3 // where the digits after that end
	hasFraction := byte(w>>(8*uint(whole)&63)) == '.' && next == n && n > whole+1
	return (whole == n || hasFraction) && (whole == 1 || whole > 1 && byte(w) != '0')
}

// Valid reports whether s, which needs no padding, is a JSON number.
func Valid(s string) bool {
	var short [64]byte
	padded := short[:] // Skip reads no more than a word ahead
	if len(s) > len(short)-16 {
		padded = make([]byte, len(s)+16)
	}
	copy(padded, s)
	return Skip(mem.BytesData(padded), 0) == len(s)
}
