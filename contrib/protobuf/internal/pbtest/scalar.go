package pbtest

import (
	"math"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

func (g *generator) scalar(fd protoreflect.FieldDescriptor) protoreflect.Value {
	switch fd.Kind() {
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(g.oneIn(2))
	case protoreflect.EnumKind:
		if g.oneIn(6) {
			return protoreflect.ValueOfEnum(protoreflect.EnumNumber(g.integer()))
		}
		values := fd.Enum().Values()
		return protoreflect.ValueOfEnum(values.Get(g.IntN(values.Len())).Number())
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		return protoreflect.ValueOfInt32(int32(g.integer()))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return protoreflect.ValueOfUint32(uint32(g.integer()))
	case protoreflect.Int64Kind, protoreflect.Sint64Kind, protoreflect.Sfixed64Kind:
		return protoreflect.ValueOfInt64(int64(g.integer()))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return protoreflect.ValueOfUint64(g.integer())
	case protoreflect.FloatKind:
		return protoreflect.ValueOfFloat32(float32(g.float()))
	case protoreflect.DoubleKind:
		return protoreflect.ValueOfFloat64(g.float())
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(g.text())
	}
	return protoreflect.ValueOfBytes(g.bytes())
}

// integer favours the places where a number gains a byte or a digit, or changes its sign.
func (g *generator) integer() uint64 {
	var n uint64
	switch g.IntN(6) {
	case 0:
		return 0
	case 1:
		n = g.Uint64N(200)
	case 2:
		n = 1<<pick(g.Rand, 7, 14, 21, 28, 31, 32, 35, 53, 56, 63) + g.Uint64N(3) - 1
	case 3:
		n = uint64(math.Pow10(g.IntN(19))) - g.Uint64N(2)
	default:
		n = g.Uint64() >> g.IntN(64)
	}
	if g.oneIn(4) {
		return -n
	}
	return n
}

func (g *generator) float() float64 {
	switch g.IntN(6) {
	case 0:
		return pick(g.Rand, 0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1))
	case 1:
		return pick(g.Rand, math.MaxFloat64, math.SmallestNonzeroFloat64, math.MaxFloat32, math.SmallestNonzeroFloat32,
			1e-6, 9.99999e-7, 1e-7, 1e-10, 1e20, 1e21, -1e21, 1<<53)
	case 2:
		return math.Float64frombits(g.Uint64())
	case 3:
		return float64(int64(g.integer()))
	case 4:
		return float64(g.IntN(2e6)-1e6) / 100
	}
	return g.NormFloat64() * math.Pow10(g.IntN(40)-20)
}

var (
	textPieces = []string{
		"a", "id", "name", "0", "-1", "true", "null", "NaN", "@type", "value", " ", "service.instance", "the quick brown fox jumps over",
		`"`, `\`, "/", "<&>", "\x00", "\b\f\n\r\t", "\x1f", "\x7f", ", ", `": `, `\u2028`,
		"é", "日本語", "\u2028", "\u2029", "\u2026", "\ufffd", "🍎", "\U0010ffff",
	}
	badUTF8 = []string{"\xff", "\x80", "\xe2\x82", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}
)

func (g *generator) text() string {
	var s strings.Builder
	plain := g.oneIn(2)
	for range pick(g.Rand, 0, 1, 1, 2, 3, 9) {
		if plain {
			s.WriteString(pick(g.Rand, textPieces[:13]...))
		} else {
			s.WriteString(pick(g.Rand, textPieces...))
		}
		if g.faults.BadUTF8 && g.oneIn(30) {
			s.WriteString(pick(g.Rand, badUTF8...))
		}
	}
	if g.oneIn(60) {
		return strings.Repeat(s.String(), pick(g.Rand, 10, 10, 10, 700))
	}
	return s.String()
}

func (g *generator) bytes() []byte {
	n := pick(g.Rand, 0, 1, 2, 3, 8, 16, g.IntN(130))
	if g.oneIn(300) {
		n = 1<<14 - 1 + g.IntN(3)
	}
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(g.Uint32())
	}
	return b
}
