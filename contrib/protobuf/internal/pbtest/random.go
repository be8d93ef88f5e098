package pbtest

import (
	"math/rand/v2"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// NewRand returns the source of randomness for a seed.
func NewRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x70726f746f)) }

// Faults says what a random message may have that makes a call fail. Each is rare even when it is
// allowed, because the first error hides everything after it.
type Faults struct {
	BadUTF8         bool
	MissingRequired bool
	BadWellKnown    bool // a time out of range, a Value of no kind, an Any that can't be opened, and so on
}

// RandomFaults allows each fault one time in six.
func RandomFaults(r *rand.Rand) Faults {
	return Faults{BadUTF8: r.IntN(6) == 0, MissingRequired: r.IntN(6) == 0, BadWellKnown: r.IntN(6) == 0}
}

// RandomType returns one of MainTypes two times in three, and otherwise one of Types.
func RandomType(r *rand.Rand) protoreflect.MessageType {
	if r.IntN(3) == 0 {
		return pick(r, Types()...)
	}
	return pick(r, MainTypes()...)
}

// Random returns a message with extreme and ordinary values, extensions, unknown fields, and numbers
// that its enums have no name for. The same state of r gives an equal message.
func Random(r *rand.Rand, mt protoreflect.MessageType, faults Faults) proto.Message {
	g := generator{Rand: r, faults: faults, budget: pick(r, 5, 40, 150, 600)}
	m := mt.New()
	g.fill(m, 0)
	return m.Interface()
}

type generator struct {
	*rand.Rand
	faults Faults
	budget int // how many more values the message may get, besides the required ones
}

const maxDepth = 9

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) fill(m protoreflect.Message, depth int) {
	if g.fillWellKnown(m, depth) {
		return
	}
	fields := fieldsOf(m.Descriptor())
	// A message with many fields is more often sparse than full.
	sparseness := pick(g.Rand, 1, 2, 2, 1+len(fields)/8, 1+len(fields)/3)
	for _, i := range g.Perm(len(fields)) {
		fd := fields[i]
		wanted := g.budget > 0 && depth < maxDepth && g.oneIn(sparseness)
		if fd.Cardinality() == protoreflect.Required {
			wanted = depth < 2*maxDepth && (!g.faults.MissingRequired || !g.oneIn(6))
		}
		if wanted {
			g.fillField(m, fd, depth)
		}
	}
	if g.oneIn(12) {
		m.SetUnknown(g.unknownFields(m.Descriptor()))
	}
}

func (g *generator) fillField(m protoreflect.Message, fd protoreflect.FieldDescriptor, depth int) {
	switch {
	case fd.IsList():
		list := m.Mutable(fd).List()
		for range g.count() {
			list.Append(g.value(fd, list.NewElement, depth))
		}
	case fd.IsMap():
		entries := m.Mutable(fd).Map()
		for range g.count() {
			entries.Set(g.scalar(fd.MapKey()).MapKey(), g.value(fd.MapValue(), entries.NewValue, depth))
		}
	default:
		m.Set(fd, g.value(fd, func() protoreflect.Value { return m.NewField(fd) }, depth))
	}
}

// count returns the length of a list or map: mostly small, sometimes past the sizes at which they grow.
func (g *generator) count() int {
	n := g.IntN(4)
	if g.oneIn(12) {
		n = pick(g.Rand, 8, 9, 17, 33, 70, 200)
	}
	return min(n, max(g.budget, 1))
}

func (g *generator) value(fd protoreflect.FieldDescriptor, newMessage func() protoreflect.Value, depth int) protoreflect.Value {
	g.budget--
	if fd.Message() == nil {
		return g.scalar(fd)
	}
	v := newMessage()
	g.fill(v.Message(), depth+1)
	return v
}

// unknownFields returns records of each wire type, with numbers that mean nothing to md.
func (g *generator) unknownFields(md protoreflect.MessageDescriptor) (b []byte) {
	for range 1 + g.IntN(3) {
		number := pick[protowire.Number](g.Rand, 15, 2047, 18999, protowire.MaxValidNumber)
		if md.Fields().ByNumber(number) != nil || md.ExtensionRanges().Has(number) {
			continue
		}
		wireType := pick(g.Rand, protowire.VarintType, protowire.Fixed32Type, protowire.Fixed64Type, protowire.BytesType, protowire.StartGroupType)
		b = protowire.AppendTag(b, number, wireType)
		switch wireType {
		case protowire.VarintType:
			b = protowire.AppendVarint(b, g.integer())
		case protowire.Fixed32Type:
			b = protowire.AppendFixed32(b, g.Uint32())
		case protowire.Fixed64Type:
			b = protowire.AppendFixed64(b, g.Uint64())
		case protowire.BytesType:
			b = protowire.AppendBytes(b, g.bytes())
		default:
			b = protowire.AppendGroup(b, number, []byte{1<<3 | byte(protowire.VarintType), 7})
		}
	}
	return b
}
