package jsontest

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-"

var (
	// specialText needs an escape, a replacement or more than one byte.
	specialText = []string{
		`"`, `\`, `\\`, `\"`, "/", "<", ">", "&", "'", "\n", "\r", "\t", "\b", "\f", "\x00", "\x1f", "\x7f",
		"é", "ж", "\u0080", "\u07ff", "\u0800", "€", "日本語", "\u2027", "\u2028", "\u2029", "\u202a",
		"\ud7ff", "\ue000", "\ufeff", "\ufffd", "\uffff", "\U00010000", "🍎", "\U0010ffff",
		"{", "}", "[", "]", ",", ":", `\u0041`,
	}
	invalidText = []string{
		"\x80", "\xff", "\xc3", "\xc0\xaf", "\xe2\x80", "\xe0\x9f\xbf", "\xed\xa0\x80",
		"\xf0\x9f\x8d", "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80",
	}
	// lookalikes are strings that could be taken for another kind of value.
	lookalikes = []string{"", "", "null", "true", "0", "-1", "1.5", `"q"`, "{}", "[]", " "}

	edgeFloats = []float64{
		0, math.Copysign(0, -1), 1, 0.1, 0.3, 1e-6, 9.999999e-7, 1e-7, 1e-9, 1e-10, 1e20, 1e21, 1e22, 1e23,
		999999999999999868928, 1 << 24, 1 << 53, 1 << 63, 0x1p-1022, 0x1p-126,
		math.MaxFloat32, math.SmallestNonzeroFloat32, math.MaxFloat64, math.SmallestNonzeroFloat64,
	}
	// edgeNumbers sit on the limits of each width and on rounding boundaries.
	edgeNumbers = strings.Fields(`
		0 -0 0.0 -0.0 0e0 0E-7 0e999999999999 1.0 1e0 1E2 1e+2 10e-1 1.5 -1 1e007 0.000001 1.10
		127 128 -128 -129 255 256 32767 32768 -32768 -32769 65535 65536 16777217
		2147483647 2147483648 -2147483648 -2147483649 4294967295 4294967296 9007199254740993
		9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809
		18446744073709551615 18446744073709551616 28446744073709551616 99999999999999999999
		3.4028235e38 3.4028236e38 1e39 1e-46 7.1e-46 1.00000005960464477539062500001 7.038531e-26
		1.7976931348623157e308 1.7976931348623159e308 1e309 -1e309 1e-400 4.9e-324 2.4e-324 2.5e-324
		2.2250738585072011e-308 9007199254740992.5000000000000000001 1e22 1e23 8.41e21
		1e4294967296 1e-18446744073709551616 0.00000000000000000000000000000000000001e38`)
	notNumbers = []string{
		"", " ", "+1", "01", "-01", "-", "1.", ".5", "1e", "1e+", "0x10", "0x1p4", "1_000", " 1", "1 ", "1,2",
		"NaN", "Inf", "-Inf", "+Inf", "Infinity", "null", "nul", "true", "truth", "false", "f", "١",
	}
)

// Text returns a string. Its runs of plain bytes vary in length, so that the
// special ones fall on every position of a word and of a vector.
func (g *Gen) Text() string {
	switch {
	case g.OneIn(10):
		return Pick(g, lookalikes...)
	case g.fault(30):
		return refusal
	case g.OneIn(2):
		return g.word(1 + g.IntN(20))
	case g.OneIn(100):
		return strings.Repeat(Pick(g, specialText...), g.IntN(300))
	case g.OneIn(200):
		return g.word(4000+g.IntN(200)) + Pick(g, specialText...)
	}
	var b strings.Builder
	for range 1 + g.IntN(4) {
		b.WriteString(g.word(g.IntN(Pick(g, 1, 4, 20, 140))))
		if g.OneIn(10) {
			b.WriteString(Pick(g, invalidText...))
		} else {
			b.WriteString(Pick(g, specialText...))
		}
	}
	return b.String() + g.word(g.IntN(4))
}

func (g *Gen) word(n int) string { return g.drawn(letters, n) }

func (g *Gen) digits(n int) string { return g.drawn("00123456789", n) }

func (g *Gen) drawn(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(b)
}

// Bytes returns arbitrary bytes.
func (g *Gen) Bytes() []byte {
	b := make([]byte, g.IntN(Pick(g, 5, 5, 40, 300)))
	for i := range b {
		b[i] = byte(g.Uint32())
	}
	return b
}

// unsigned returns an integer of at most the given width, with every number of
// digits about as likely as any other.
func (g *Gen) unsigned(bits int) uint64 {
	limit := uint64(math.MaxUint64) >> (64 - bits)
	switch g.IntN(8) {
	case 0:
		return limit
	case 1:
		power := uint64(1)
		for range g.IntN(20) {
			power *= 10
		}
		return (power - g.Uint64N(2)) & limit
	}
	return g.Uint64() & (limit >> g.IntN(bits))
}

func (g *Gen) signed(bits int) int64 {
	n := int64(g.unsigned(bits - 1))
	if g.OneIn(3) {
		return ^n
	}
	return n
}

// float returns a finite number that fits the given width.
func (g *Gen) float(bits int) float64 {
	for {
		var f float64
		switch g.IntN(6) {
		case 0:
			f = Pick(g, edgeFloats...)
		case 1:
			f = math.Float64frombits(g.Uint64())
		case 2:
			f = float64(math.Float32frombits(g.Uint32()))
		case 3:
			f = math.Ldexp(1, g.IntN(240)-120)
		case 4:
			f = g.Float64() * 360
		default:
			f = float64(g.signed(32)) / math.Pow10(g.IntN(8))
		}
		if g.OneIn(4) {
			f = -f
		}
		if math.Abs(f) <= math.MaxFloat32 || bits == 64 && math.Abs(f) <= math.MaxFloat64 {
			return f
		}
	}
}

// NumberText returns a valid JSON number, often one that no encoder would write.
func (g *Gen) NumberText() string {
	switch g.IntN(4) {
	case 0:
		return Pick(g, edgeNumbers...)
	case 1:
		return strconv.FormatInt(g.signed(64), 10)
	case 2:
		return g.floatText(64)
	}
	s := Pick(g, "", "-") + Pick(g, "0", "1"+g.digits(g.IntN(24)), "9"+g.digits(g.IntN(8)))
	if g.OneIn(2) {
		s += "." + g.digits(1+g.IntN(Pick(g, 3, 20, 20, 40, 900)))
	}
	if g.OneIn(2) {
		s += Pick(g, "e", "E") + Pick(g, "", "+", "-") + strconv.Itoa(g.IntN(Pick(g, 5, 40, 330)))
	}
	return s
}

func (g *Gen) floatText(bits int) string {
	return strconv.FormatFloat(g.float(bits), Pick[byte](g, 'g', 'g', 'f', 'e', 'E'), Pick(g, -1, -1, -1, 3, 17), bits)
}

// Time returns an instant in some zone.
func (g *Gen) Time() time.Time {
	const year1, year9999 = -62135596800, 253370764800
	seconds := g.Int64N(1 << 32)
	switch {
	case g.OneIn(4):
		seconds = year1 + g.Int64N(year9999-year1)
	case g.OneIn(8):
		seconds = Pick[int64](g, 0, -1, year1, year9999, 951782400, 4107542399)
	case g.fault(4):
		seconds = Pick[int64](g, year1-400*86400, year9999+365*86400, 1<<40)
	}
	nanos := Pick(g, 0, 0, 1, 999999999, g.Int64N(1e3)*1e6, g.Int64N(1e6)*1e3, g.Int64N(1e9))
	offset := Pick(g, 0, 3600, -8*3600, 19800, -1, 59, -1800, 86399, g.IntN(2*86399)-86399)
	if g.fault(8) {
		offset = Pick(g, 86400, -86400, 100*3600)
	}
	return time.Unix(seconds, nanos).In(Pick(g, time.UTC, time.Local, time.FixedZone("", offset), time.FixedZone("ZT", offset)))
}
