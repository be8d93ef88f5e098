package number

import (
	"math"
	"math/bits"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// exactPow10 holds the powers of ten that a float64 represents exactly.
var exactPow10 = [32]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

const maxExactPow10 = 22

func withSign(f float64, sign uint64) float64 {
	return math.Float64frombits(math.Float64bits(f) | sign)
}

func parseFloat(b unsafe.Pointer, i int) (float64, int) {
	start := i
	var sign, v uint64
	if mem.Load8(b, i) == '-' {
		sign = 1 << 63
		i++
	}
	t := mem.Load64(b, i) ^ zeros
	m := nonDigits(t)
	first := i
	if m != 0 {
		point := uint(bits.TrailingZeros64(m)) & 56
		if point == 0 || byte(t) == 0 && point > 8 {
			return 0, 0
		}
		// A decimal that ends within one word, such as a price: close the gap that the point leaves.
		if m &= m - 1; m != 0 && byte(t>>point) == '.'^'0' {
			end := uint(bits.TrailingZeros64(m)) & 56
			if end > point+8 && byte(t>>end)|0x20 != 'e'^'0'|0x20 {
				v = eightDigits((t&(1<<point-1)<<8 | t>>point>>8<<point<<8) << (-end & 63))
				return withSign(float64(int64(v))/exactPow10[(end-point-8)>>3&31], sign), i + int(end>>3)
			}
		}
		// A short loop beats eightDigits here, since its end is predicted and so not waited for.
		for c := mem.Load8(b, i) - '0'; c < 10; c = mem.Load8(b, i) - '0' {
			v = v*10 + uint64(c)
			i++
		}
	} else if v, i = ParseUint(b, i); i == 0 {
		return parseSlowly(b, start, 64)
	}
	digits, scale := i-first, 0
	if mem.Load8(b, i) == '.' {
		i++
		fraction := i
		for ; ; i += 8 {
			t := mem.Load64(b, i) ^ zeros
			if m := nonDigits(t); m != 0 {
				n := bits.TrailingZeros64(m) >> 3
				v = v*pow10[n&15] + firstDigits(t, n)
				i += n
				break
			}
			v = v*1e8 + eightDigits(t)
		}
		if i == fraction {
			return 0, 0
		}
		scale = fraction - i
		digits -= scale
	}
	if digits > 19 && !fitsUint64(b, first, i) {
		return parseSlowly(b, start, 64)
	}
	if mem.Load8(b, i)|0x20 == 'e' {
		var exponent int
		if exponent, i = parseExponent(b, i+1); i == 0 {
			return parseSlowly(b, start, 64)
		}
		scale += exponent
	}
	// Clinger: both operands are exact, so the result is rounded once.
	exact := v < 1<<53 && uint(-scale) <= maxExactPow10
	if exact && digits <= 15 {
		return withSign(float64(int64(v))/exactPow10[-scale&31], sign), i
	}
	// Eisel and Lemire, with a 64-bit power: give up if its truncation could change the rounding.
	if k := uint(scale - minPow10); k < uint(len(leadingPow10)) && v != 0 {
		shift := bits.LeadingZeros64(v)
		hi, _ := bits.Mul64(v<<(uint(shift)&63), leadingPow10[k])
		if (hi+1)&0x1ff > 1 {
			top := hi >> 63
			mantissa := (hi>>((top+9)&63) + 1) >> 1
			exponent := uint64(217706*scale>>16+1085-shift) + top // 217706/2^16 is log2(10)
			return math.Float64frombits(exponent<<52 + mantissa | sign), i
		}
	}
	if exact {
		return withSign(float64(int64(v))/exactPow10[-scale&31], sign), i
	}
	return parseSlowly(b, start, 64)
}

// fitsUint64 reports whether the digits from i to end are a zero, a point, more zeros and at most 19 others.
func fitsUint64(b unsafe.Pointer, i, end int) bool {
	if mem.Load8(b, i) != '0' {
		return false
	}
	for i += 2; mem.Load8(b, i) == '0'; i++ {
	}
	return end-i <= 19
}

// parseExponent reads a sign and up to three digits.
func parseExponent(b unsafe.Pointer, i int) (exponent, end int) {
	sign := mem.Load8(b, i)
	if sign == '-' || sign == '+' {
		i++
	}
	for end = i; mem.Load8(b, end)-'0' < 10; end++ {
		exponent = exponent*10 + int(mem.Load8(b, end)-'0')
	}
	if end == i || end > i+3 {
		return 0, 0
	}
	if sign == '-' {
		exponent = -exponent
	}
	return exponent, end
}

func parseSlowly(b unsafe.Pointer, i, size int) (float64, int) {
	end := Skip(b, i)
	if end < 0 {
		return 0, 0
	}
	f, err := strconv.ParseFloat(mem.String(b, i, end-i), size)
	if err != nil {
		return 0, 0
	}
	return f, end
}

func parseFloat32(b unsafe.Pointer, i int) (float32, int) {
	f, end := parseFloat(b, i)
	// Rounding twice goes wrong only if the first lands halfway between two results.
	// Outside the normal range, halfway lies elsewhere.
	raw := math.Float64bits(f)
	if raw&(1<<29-1) == 1<<28 || raw>>52&0x7ff-(1023-126) >= 126+127 && f != 0 {
		f, end = parseSlowly(b, i, 32)
	}
	return float32(f), end
}
