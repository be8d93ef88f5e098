package pbtest

import (
	"math"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// fillWellKnown fills m and reports true if its type allows only some values of its fields.
func (g *generator) fillWellKnown(m protoreflect.Message, depth int) bool {
	if g.faults.BadWellKnown && g.oneIn(10) {
		return false
	}
	switch known := m.Interface().(type) {
	case *timestamppb.Timestamp:
		const first, last = -62135596800, 253402300799
		known.Seconds = pick(g.Rand, 0, -1, first, last, first+g.Int64N(last-first), 1.7e9+g.Int64N(1e8))
		known.Nanos = g.nanos()
	case *durationpb.Duration:
		const longest = 315576000000
		known.Seconds, known.Nanos = pick(g.Rand, 0, 1, longest, g.Int64N(longest), g.Int64N(1000)), g.nanos()
		if g.oneIn(3) {
			known.Seconds, known.Nanos = -known.Seconds, -known.Nanos
		}
	case *fieldmaskpb.FieldMask:
		for range g.count() {
			known.Paths = append(known.Paths, pick(g.Rand, "a", "user.display_name", "x1.y_z.w2", "_hidden"))
		}
	case *structpb.Value:
		g.fillValue(known, depth)
	case *anypb.Any:
		g.fillAny(known, depth)
	default:
		return false
	}
	return true
}

func (g *generator) nanos() int32 {
	return pick(g.Rand, 0, 1, 999999999, g.Int32N(1e9), g.Int32N(1e6)*1e3, g.Int32N(1e3)*1e6, g.Int32N(10)*1e8)
}

func (g *generator) fillValue(v *structpb.Value, depth int) {
	m := v.ProtoReflect()
	kinds := m.Descriptor().Fields()
	g.fillField(m, kinds.Get(g.IntN(kinds.Len())), depth)
	if n := v.GetNumberValue(); math.IsNaN(n) || math.IsInf(n, 0) {
		v.Kind = &structpb.Value_NumberValue{}
	}
}

func (g *generator) fillAny(a *anypb.Any, depth int) {
	if depth >= maxDepth || g.oneIn(10) {
		return
	}
	mt := RandomType(g.Rand)
	if g.oneIn(2) {
		mt = Type("google.protobuf." + pick[protoreflect.FullName](g.Rand, "Any", "Any", "Empty", "Duration", "Timestamp",
			"FieldMask", "Struct", "Value", "ListValue", "Int64Value", "StringValue", "BytesValue"))
	}
	inner := mt.New()
	g.fill(inner, depth+1)
	a.TypeUrl = pick(g.Rand, "type.googleapis.com/", "type.googleapis.com/", "é/\"/", "") + string(mt.Descriptor().FullName())
	// What can't be encoded, for its bad UTF-8, is left empty.
	value, err := proto.MarshalOptions{AllowPartial: true, Deterministic: true}.Marshal(inner.Interface())
	if err == nil {
		a.Value = value
	}
}
