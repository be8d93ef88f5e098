package number

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// FixedLimit bounds the scaled values that PutFixed writes as integers.
const FixedLimit = 1e15

// PutFixed writes f with the given number of digits after the point, at most 15, rounded as
// strconv does. From 1e21 on it is PutFloat, and it returns nil if f is not finite.
func PutFixed(dst unsafe.Pointer, f float64, digits int) unsafe.Pointer {
	// From 2^52 on a float has no fraction, so the one rounding of a fused multiply and add
	// takes the exact product to the nearest integer.
	scaled := math.Float64bits(math.FMA(math.Abs(f), float64(pow10[digits&15]), 1<<52)) - math.Float64bits(1<<52)
	switch {
	case scaled < FixedLimit:
	case math.Abs(f) < 1e21:
		return unsafe.Add(dst, len(strconv.AppendFloat(mem.Bytes(dst, 0, Room)[:0], f, 'f', digits, 64)))
	default:
		return PutFloat(dst, f)
	}
	mem.Store8(dst, 0, '-')
	dst = unsafe.Add(dst, math.Float64bits(f)>>63)
	// Truncating the float is much quicker than dividing, and at most one too small.
	whole, unit := uint64(int64(math.Abs(f))), pow10[digits&15]
	fraction := scaled - whole*unit
	if fraction == unit {
		whole, fraction = whole+1, 0
	}
	if dst = PutUint(dst, whole); digits == 0 {
		return dst
	}
	return putFraction(dst, fraction, digits)
}

// PutFixed32 is PutFixed for a float32.
func PutFixed32(dst unsafe.Pointer, f float32, digits int) unsafe.Pointer {
	if math.Abs(float64(f)) >= 1e21 {
		return PutFloat32(dst, f)
	}
	return PutFixed(dst, float64(f), digits)
}

// putFraction writes a point, and v with as many leading zeros as make it 0 < digits < 16 long.
func putFraction(point unsafe.Pointer, v uint64, digits int) unsafe.Pointer {
	mem.Store8(point, 0, '.')
	if digits <= 8 {
		mem.Store64(point, 1, (digits8(v)|zeros)>>(uint(-digits*8)&63))
	} else {
		mem.Store64(point, 1, (digits8(v/1e8)|zeros)>>(uint(-digits*8)&63))
		mem.Store64(point, digits-7, digits8(v%1e8)|zeros)
	}
	return unsafe.Add(point, 1+digits)
}

// Seconds is a span of time that is exact to the nanosecond, and wider than a time.Duration.
type Seconds struct {
	Negative     bool
	Whole, Nanos uint64
}

// PutSeconds writes s in units of 10^-digits seconds, where digits is at most 9.
// It has a fraction only if s needs one.
func PutSeconds(dst unsafe.Pointer, s Seconds, digits int) unsafe.Pointer {
	if s.Negative {
		dst = mem.Put(dst, '-')
	}
	places := 9 - digits
	units, rest := s.Nanos/pow10[places], s.Nanos%pow10[places]
	if over, v := bits.Mul64(s.Whole, pow10[digits]); over == 0 && v+units >= v {
		dst = PutUint(dst, v+units)
	} else {
		// The last digit of the whole seconds goes where the point would.
		point := unsafe.Add(PutUint(dst, s.Whole), -1)
		last := mem.Load8(point, 0)
		dst = putFraction(point, units, digits)
		mem.Store8(point, 0, last)
	}
	if rest == 0 {
		return dst
	}
	for ; rest%10 == 0; rest /= 10 {
		places--
	}
	return putFraction(dst, rest, places)
}

// ParseSeconds reads a valid JSON number in units of 10^-digits seconds, and rounds it to
// the nearest nanosecond. It declines 10^19 seconds or more.
func ParseSeconds(text string, digits int) (s Seconds, ok bool) {
	text, s.Negative = strings.CutPrefix(text, "-")
	if v, short := shortInteger(text); short {
		s.Whole, s.Nanos = v/pow10[digits], v%pow10[digits]*pow10[9-digits]
		return s, true
	}
	power := int64(-digits)
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, _ := strconv.ParseInt(text[i+1:], 10, 48) // out of range, it is as large as need be
		text, power = text[:i], power+exponent
	}
	whole, _, _ := strings.Cut(text, ".")
	power += int64(len(whole))
	for _, c := range []byte(text) {
		if c == '.' {
			continue
		}
		switch power--; {
		case c == '0':
		case power > 18:
			return s, false
		case power >= 0:
			s.Whole += uint64(c-'0') * pow10[power/2] * pow10[power-power/2]
		case power >= -9:
			s.Nanos += uint64(c-'0') * pow10[9+power]
		case power == -10 && c >= '5':
			s.Nanos++
		}
	}
	s.Whole, s.Nanos = s.Whole+s.Nanos/1e9, s.Nanos%1e9
	return s, true
}

// shortInteger reads text if it is at most 19 digits.
func shortInteger(text string) (v uint64, ok bool) {
	for _, c := range []byte(text) {
		if c-'0' > 9 {
			return 0, false
		}
		v = v*10 + uint64(c-'0')
	}
	return v, len(text) <= 19
}

// SecondsOf returns the sum of seconds and of nanos, which is under a second either way.
func SecondsOf(seconds, nanos int64) Seconds {
	if seconds < 0 && nanos > 0 {
		seconds, nanos = seconds+1, nanos-1e9
	}
	if seconds < 0 || nanos < 0 {
		return Seconds{true, uint64(-seconds), uint64(-nanos)}
	}
	return Seconds{false, uint64(seconds), uint64(nanos)}
}
