package number

import (
	"math"
	"math/bits"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// The fast paths take floats from 2^MinExp to below 2^(maxExp+1), which need no exponent.
const (
	MinExp = -19
	maxExp = 68
)

// A Scale multiplies the floats of one binary exponent by the power of ten that brings
// their spacing into [0.1, 1).
type Scale struct {
	Hi, Lo uint64 // the scaled spacing, as a 128-bit fraction
	Power  int
}

// PutFloat writes the shortest decimal that reads back as f, in the style of JavaScript.
// It returns nil if f is not finite.
//
// As in Schubfach, that decimal is the scaled value rounded to an integer, if one lies within
// half a spacing, and otherwise has one more digit. Cases too close to call go to strconv.
func PutFloat(dst unsafe.Pointer, f float64) unsafe.Pointer {
	raw := math.Float64bits(f)
	exp, mantissa := int(raw>>52&0x7ff)-1023, raw&(1<<52-1)
	if uint(exp-MinExp) > maxExp-MinExp {
		return putSlowly(dst, f, 64)
	}
	mem.Store8(dst, 0, '-')
	digits := unsafe.Add(dst, raw>>63)
	if uint(exp) <= 52 && mantissa<<12<<(uint(exp)&63) == 0 {
		return PutUint(digits, (mantissa|1<<52)>>(uint(52-exp)&63))
	}
	s := &Scales[exp-52-MinScale]
	m, frac := bits.Mul64(mantissa|1<<52, s.Hi)
	low, _ := bits.Mul64(mantissa|1<<52, s.Lo)
	frac, carry := bits.Add64(frac, low, 0)
	half := s.Hi >> 1
	last, rest := bits.Mul64(frac, 10)
	sum, up := bits.Add64(frac, half, 0)
	difference, down := bits.Sub64(frac, half, 0)
	// A power of two has a narrower interval below it.
	if difference+4 <= 8 || sum+4 <= 8 || rest-1<<63+32 <= 64 || mantissa == 0 && frac != 0 {
		return putSlowly(dst, f, 64)
	}
	m += carry + up
	last = (last + rest>>63) & ((up | down) - 1)
	// Give m sixteen digits, without a branch: either case is as likely.
	short := uint64(int64(m-1e15) >> 63)
	m += (m*9 + last) & short
	high := m / 1e8
	return putDecimal(digits, digits8(high), digits8(m-high*1e8), last&^short, 16-s.Power+int(short))
}

// PutFloat32 is PutFloat for a float32.
func PutFloat32(dst unsafe.Pointer, f float32) unsafe.Pointer {
	raw := math.Float32bits(f)
	exp, mantissa := int(raw>>23&0xff)-127, uint64(raw&(1<<23-1))
	if uint(exp-MinExp) > maxExp-MinExp {
		return putSlowly(dst, float64(f), 32)
	}
	s := &Scales[exp-23-MinScale]
	m, frac := bits.Mul64(mantissa|1<<23, s.Hi)
	half := s.Hi >> 1
	last, rest := bits.Mul64(frac, 10)
	sum, up := bits.Add64(frac, half, 0)
	difference, down := bits.Sub64(frac, half, 0)
	const margin = 1 << 28 // over ten times the error that dropping s.Lo leaves in frac
	if difference+margin <= 2*margin || sum+margin <= 2*margin || rest-1<<63+margin <= 2*margin ||
		mantissa == 0 && frac+margin > 2*margin {
		return putSlowly(dst, float64(f), 32)
	}
	last = (last + rest>>63) & ((up | down) - 1)
	// m has six to eight digits.
	a := digits8(m + up)
	skip := uint(bits.TrailingZeros64(a|1<<16)) & 56
	mem.Store8(dst, 0, '-')
	a, b := a>>skip|last<<8<<((56-skip)&63), last>>skip
	return putDecimal(unsafe.Add(dst, raw>>31), a, b, 0, 8-int(skip/8)-s.Power)
}

// putDecimal writes seventeen digits, of which a and b hold eight each, with a point after
// the first point of them. It leaves out trailing zeros of the fraction.
func putDecimal(dst unsafe.Pointer, a, b, last uint64, point int) unsafe.Pointer {
	n, tail := 8, a
	if b != 0 {
		n, tail = 16, b
	}
	if n -= bits.LeadingZeros64(tail|1) >> 3; last != 0 {
		n = 17
	}
	a, b, last = a|zeros, b|zeros, last|zeros
	switch {
	case point <= 0:
		mem.Store64(dst, 0, zeros-('0'-'.')<<8)
		dst = unsafe.Add(dst, 2-point)
		mem.Store64(dst, 0, a)
		mem.Store64(dst, 8, b)
		mem.Store8(dst, 16, byte(last))
		return unsafe.Add(dst, n)
	case point < 8:
		mem.Store64(dst, 0, a)
		mem.Store64(dst, point+1, a>>(point*8&63))
		mem.Store64(dst, 9, b)
	case point <= 16:
		mem.Store64(dst, 0, a)
		mem.Store64(dst, 8, b)
		mem.Store64(dst, point+1, b>>(point*8&63))
	default:
		mem.Store64(dst, 0, a)
		mem.Store64(dst, 8, b)
		mem.Store64(dst, 16, last)
		return unsafe.Add(dst, point)
	}
	mem.Store8(dst, point, '.')
	mem.Store8(dst, 17, byte(last))
	if n <= point {
		return unsafe.Add(dst, point)
	}
	return unsafe.Add(dst, n+1)
}

func putSlowly(dst unsafe.Pointer, f float64, size int) unsafe.Pointer {
	if math.Float64bits(f) == 0 {
		return mem.Put(dst, '0')
	}
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return nil
	}
	low, high := 1e-6, 1e21
	if size == 32 {
		low, high = float64(float32(low)), float64(float32(high))
	}
	format := byte('f')
	if abs := math.Abs(f); abs != 0 && abs < low || abs >= high {
		format = 'e'
	}
	b := strconv.AppendFloat(mem.Bytes(dst, 0, Room)[:0], f, format, -1, size)
	n := len(b)
	if format == 'e' && string(b[n-4:n-1]) == "e-0" { // strconv pads the exponent
		b[n-2] = b[n-1]
		n--
	}
	return unsafe.Add(dst, n)
}
