// Package protocodec encodes and decodes Go structs in the wire format of Protobuf.
//
// Each struct gets a plan, once, which both directions follow through raw pointers. That is safe
// because a plan's offsets and sizes come from reflection, and every pointer is stored with its
// real type. The only user code that runs is that of a textForm.
package protocodec

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// An op says what a field is in memory and on the wire.
type op uint8

const (
	opBool op = iota
	opInt32
	opUint32
	opVarint64
	opSint32
	opSint64
	opFixed32
	opFixed64
	opResized // an integer whose sizes in Go and in Protobuf differ
	opString
	opBytes
	opRawString // one that needn't be UTF-8
	opByteArray
	opMessage
	opTime
	opDuration
	opValue
	opMasked
	opText

	// These lead to the field inner.
	opPointer
	opOptional
	opRepeated
	opPacked
	opMap

	// These too, but only in decoding.
	opChoose // clears the other members of a oneof
	opMember // puts a wrapper in a generated oneof
	opLink   // an opPointer to an opMessage, in one step
	opLinks  // an opRepeated of those

	// These are steps of encoding that have no number.
	opCheckOneof
	opUnknown
	opOneof    // of a generated struct: leads to the member that is set
	opRequired // notes that a field is missing
	opForeign  // gives the whole message to the official runtime, if the field is set
)

// A field is one step of a plan. Pointers, slices and the like wrap the field of their element.
type field struct {
	op         op
	always     bool   // a zero is written too
	simple     bool   // assembly can write it: a number, a string or bytes, or a pointer to or an Optional of one
	nilable    bool   // there is nothing to write if the first word is nil
	vector     bool   // assembly can begin it: it is simple, a message, a list of either or a generated oneof
	emptyIsNil bool   // for bytes that are decoded
	tagSize    int    // on the wire
	tag        uint64 // its bytes, at the high end of a little-endian word
	offset     int    // from what the wrapper leads to, or else from the struct
	inner      *field
	message    *message
	size       int // of typ
	width      int // of a packed number on the wire, or 0 for a varint
	// For a pointer that is always written, empty is the message that stands for nil.
	empty unsafe.Pointer
	// For a member of a generated oneof, wrapper is the first word of the interface that holds it.
	wrapper unsafe.Pointer

	typ     mem.Type
	slab    *mem.Element // for the elements of a slice, or for what a generated struct's pointer leads to
	table   *table
	text    *textForm
	members []field // of a oneof
	integer integer
	source  *protoschema.Field
	held    *sync.Map // the plans for what a Masked without a mask has held
}

// alone returns f as a plan of its own.
func (f *field) alone() []field { return unsafe.Slice(f, 1) }

// A message is the plan of a struct.
type message struct {
	// steps is in the order of encoding, which goes backward.
	steps []field
	// byTag and rare find a field by its number and wire type together.
	byTag    []*field
	rare     map[uint64]*field
	scalars  [256]scalar // by the first byte of a record
	required []*field
	unknown  int // the offset of the field that keeps unknown ones, or -1
	typ      mem.Type
	size     int
	new      func() unsafe.Pointer // makes an empty struct quicker than typ does, or is nil
	flat     bool                  // there are steps, and all are simple
	entry    bool                  // of a map, whose fields have no names
	lightPlan

	// These are for a generated struct.
	runtime protoschema.Runtime
	guards  []field // the steps of opForeign. If there are any, the runtime gets the records that have no field.
}

// commonTags bounds message.byTag.
const commonTags = 512 << 3

func (m *message) route(number int, wire wireType, f *field) {
	tag := makeTag(number, wire)
	if tag >= commonTags {
		if m.rare == nil {
			m.rare = map[uint64]*field{}
		}
		m.rare[tag] = f
		return
	}
	if missing := int(tag) + 1 - len(m.byTag); missing > 0 {
		m.byTag = append(m.byTag, make([]*field, missing)...)
	}
	m.byTag[tag] = f
	if tag < 0x80 {
		m.scalars[tag] = scalarOf(f)
	}
}

// plans holds the plan of each struct. Its lock is held while any is being made.
var plans = struct {
	sync.Mutex
	all map[reflect.Type]*message
}{all: map[reflect.Type]*message{}}

func goType(t protoschema.Type) reflect.Type { return t.(protoschema.Reflected).Type }

func planOf(t reflect.Type) (*message, error) {
	described, err := new(protoschema.Resolver).Message(protoschema.Reflected{Type: t})
	if err != nil {
		return nil, err
	}
	plans.Lock()
	defer plans.Unlock()
	return compile(described), nil
}

func compile(source *protoschema.Message) *message {
	t := goType(source.Type)
	if m := plans.all[t]; m != nil {
		return m
	}
	m := &message{typ: mem.TypeOf(t), size: int(t.Size()), unknown: -1}
	plans.all[t] = m
	if source.Layout != nil {
		m.place(source.Layout)
		m.planLight()
		return m
	}
	if source.Unknown != nil {
		m.unknown = offsetOf(t, source.Unknown)
		m.steps = append(m.steps, field{op: opUnknown, offset: m.unknown})
	}
	fields := slices.SortedFunc(slices.Values(source.Fields), func(a, b *protoschema.Field) int { return cmp.Compare(b.Number, a.Number) })
	oneofs := map[string][]field{}
	for _, s := range fields {
		f := newField(s, offsetOf(t, s.Index))
		if s.Required {
			m.required = slices.Insert(m.required, 0, f)
		}
		if m.steps = append(m.steps, *f); s.Oneof != "" {
			oneofs[s.Oneof] = append(oneofs[s.Oneof], *f)
		} else {
			m.accept(f, f)
		}
	}
	for _, s := range fields {
		members := oneofs[s.Oneof]
		for i := range members {
			m.accept(&members[i], &field{op: opChoose, inner: &members[i], members: members, source: members[i].source})
		}
		if len(members) > 1 {
			m.steps = append(m.steps, field{op: opCheckOneof, members: members})
		}
		delete(oneofs, s.Oneof)
	}
	m.flat = len(m.steps) > 0 && !slices.ContainsFunc(m.steps, func(f field) bool { return !f.simple })
	m.planLight()
	return m
}

// accept routes to first all the records that f can be read from.
func (m *message) accept(f, first *field) {
	s := f.source
	switch kind := s.Value.Kind; {
	case s.Shape == protoschema.Map:
		m.route(s.Number, wireBytes, first)
	case s.Shape == protoschema.Repeated && kind.IsNumber():
		packed, unpacked := *f, *f
		packed.op, unpacked.op = opPacked, opRepeated
		if wireOf(kind) != wireVarint {
			packed.width = widthOf(kind)
		}
		m.route(s.Number, wireBytes, &packed)
		m.route(s.Number, wireOf(kind), &unpacked)
	case kind == protoschema.Dynamic:
		for _, wire := range []wireType{wireVarint, wireFixed64, wireBytes, wireFixed32} {
			m.route(s.Number, wire, first)
		}
	default:
		m.route(s.Number, wireOf(kind), fused(first))
	}
}

// fused returns f, or a copy that decodes the same in fewer steps.
func fused(f *field) *field {
	quick := *f
	switch {
	case f.isLink():
		quick.op = opLink
	case f.op == opRepeated && f.inner.isLink():
		quick.op = opLinks
	default:
		return f
	}
	return &quick
}

// isLink reports whether f is a pointer to a message.
func (f *field) isLink() bool { return f.op == opPointer && f.inner.op == opMessage }

func offsetOf(t reflect.Type, index []int) (offset int) {
	for _, i := range index {
		sf := t.Field(i)
		t, offset = sf.Type, offset+int(sf.Offset)
	}
	return offset
}

func blankField(o op, s *protoschema.Field, t reflect.Type, number int, wire wireType) *field {
	f := &field{op: o, source: s, typ: mem.TypeOf(t), size: int(t.Size())}
	f.tag, f.tagSize = packTag(makeTag(number, wire))
	return f
}

func newField(s *protoschema.Field, offset int) (f *field) {
	t := goType(s.Type)
	_, valueOffset, optional := schema.OptionalOf(t)
	switch {
	case optional:
		f = blankField(opOptional, s, t, s.Number, wireOf(s.Value.Kind))
		f.inner = newElement(s, s.Value, s.Number, true)
		f.inner.offset, f.simple, f.vector = valueOffset, f.inner.simple, f.inner.vector
	case s.Shape == protoschema.Repeated:
		f = blankField(opRepeated, s, t, s.Number, wireBytes)
		f.inner, f.slab = newElement(s, s.Value, s.Number, true), mem.ElementOf(t.Elem(), false)
		f.vector = s.Value.Kind == protoschema.Struct || f.inner.simple && !s.Value.Pointer
		if s.Packed() {
			f.op = opPacked
		}
	case s.Shape == protoschema.Map:
		f = blankField(opMap, s, t, s.Number, wireBytes)
		f.inner = newElement(s, s.Value, entryValue, true)
		f.table = newTable(t, newElement(s, s.Key, entryKey, true), f.inner)
	default:
		f = newElement(s, s.Value, s.Number, s.Required && s.Shape == protoschema.Plain && s.Value.Kind != protoschema.Dynamic)
	}
	k := t.Kind()
	f.offset, f.nilable = offset, k == reflect.Pointer || k == reflect.Slice || k == reflect.Map || k == reflect.Interface
	return f
}

func newElement(s *protoschema.Field, e protoschema.Element, number int, always bool) *field {
	t := goType(e.Type)
	f := blankField(opOf(e.Kind, t), s, t, number, wireOf(e.Kind))
	f.always, f.simple = always || e.Pointer, f.op <= opBytes && f.op != opResized
	f.vector = f.simple || f.op == opMessage
	switch f.op {
	case opString:
		if e.Raw {
			f.op = opRawString
		}
	case opMessage:
		f.message = compile(e.Message)
	case opText:
		f.text = newTextForm(f.typ)
	case opMasked:
		f.held = new(sync.Map)
	case opResized:
		f.integer = integerOf(e.Kind, t)
	}
	if !e.Pointer {
		return f
	}
	pointer := blankField(opPointer, s, reflect.PointerTo(t), number, wireOf(e.Kind))
	pointer.inner, pointer.always, pointer.simple, pointer.vector = f, always, f.simple, f.vector
	if always && f.op == opMessage {
		pointer.empty = f.typ.New()
	}
	return pointer
}

func opOf(kind protoschema.Kind, t reflect.Type) op {
	switch {
	case kind == protoschema.Bytes && t.Kind() == reflect.Array:
		return opByteArray
	case kind.IsNumber() && kind != protoschema.Bool && int(t.Size()) != widthOf(kind),
		kind == protoschema.Enum && schema.ClassOf(t) == schema.Uint:
		return opResized
	}
	return ops[kind]
}

var ops = [...]op{
	protoschema.Bool: opBool, protoschema.Int32: opInt32, protoschema.Enum: opInt32, protoschema.Uint32: opUint32,
	protoschema.Int64: opVarint64, protoschema.Uint64: opVarint64, protoschema.Sint32: opSint32, protoschema.Sint64: opSint64,
	protoschema.Fixed32: opFixed32, protoschema.Sfixed32: opFixed32, protoschema.Float: opFixed32,
	protoschema.Fixed64: opFixed64, protoschema.Sfixed64: opFixed64, protoschema.Double: opFixed64,
	protoschema.Text: opText, protoschema.String: opString, protoschema.Bytes: opBytes, protoschema.Struct: opMessage,
	protoschema.Timestamp: opTime, protoschema.Duration: opDuration, protoschema.Value: opValue, protoschema.Dynamic: opMasked,
}

// isNil reports whether the step f has nothing to write for the struct at p, by its first word alone.
func (f *field) isNil(p unsafe.Pointer) bool {
	return f.nilable && *(*unsafe.Pointer)(unsafe.Add(p, f.offset)) == nil
}

// isSet reports whether the pointer or Optional f of the struct at p has a value.
func (f *field) isSet(p unsafe.Pointer) bool {
	if p = unsafe.Add(p, f.offset); f.op == opOptional {
		return *(*schema.Presence)(p) == schema.Present
	}
	return *(*unsafe.Pointer)(p) != nil
}
