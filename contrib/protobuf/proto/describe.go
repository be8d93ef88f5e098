package proto

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// descriptions holds each layout in the engine's terms. Its lock is held while any is being made.
var descriptions = struct {
	sync.Mutex
	all map[*layout.Message]*protoschema.Message
}{all: map[*layout.Message]*protoschema.Message{}}

func describe(m *layout.Message) *protoschema.Message {
	descriptions.Lock()
	defer descriptions.Unlock()
	return describeMessage(m)
}

func describeMessage(m *layout.Message) *protoschema.Message {
	if known := descriptions.all[m]; known != nil {
		return known
	}
	placed := &protoschema.Layout{Unknown: m.Unknown, Extensions: m.Extensions, New: standInFor(m.Type.Type), Runtime: officialRuntime{m}}
	described := &protoschema.Message{Type: protoschema.Reflected{Type: m.Type.Type}, Layout: placed}
	descriptions.all[m] = described
	for _, f := range slices.SortedFunc(slices.Values(m.Fields), outputOrder) {
		placed.Fields = append(placed.Fields, describeField(m, f))
	}
	return described
}

// outputOrder is the official runtime's: by number, and then the oneofs as they are declared.
func outputOrder(a, b *layout.Field) int {
	oneofIndex := func(f *layout.Field) int {
		if f.Oneof == nil {
			return -1
		}
		return f.Oneof.Desc.Index()
	}
	return cmp.Or(cmp.Compare(oneofIndex(a), oneofIndex(b)), cmp.Compare(a.Desc.Number(), b.Desc.Number()))
}

func describeField(m *layout.Message, f *layout.Field) protoschema.PlacedField {
	s := protoschema.PlacedField{
		Offset:  f.Offset,
		Foreign: f.Foreign || f.Desc.Kind() == protoreflect.GroupKind,
		Wrapper: f.Wrapper.Type,
		Table:   f.Table,
	}
	s.Number, s.Unpacked, s.Name = int(f.Desc.Number()), !f.Desc.IsPacked(), string(f.Desc.Name())
	s.Required = f.Desc.Cardinality() == protoreflect.Required
	s.Type, s.Shape = protoschema.Reflected{Type: f.Type}, shapes[f.Shape]
	switch {
	case s.Foreign:
	case f.Shape == layout.Map:
		s.Key = describeValue(m, f, f.Desc.MapKey(), f.Type.Key())
		s.Value = describeValue(m, f, f.Desc.MapValue(), f.Value)
	default:
		s.Value = describeValue(m, f, f.Desc, f.Value)
	}
	return s
}

// describeValue describes the values of the field f, or its keys. desc and t are theirs.
func describeValue(m *layout.Message, f *layout.Field, desc protoreflect.FieldDescriptor, t reflect.Type) protoschema.Element {
	e := protoschema.Element{Kind: kinds[desc.Kind()], Pointer: f.Shape == layout.Pointer}
	switch e.Kind {
	case protoschema.Struct:
		e.Pointer, e.Message, t = true, describeMessage(f.Message), t.Elem()
	case protoschema.String:
		e.Raw = acceptsAnyBytes(m, f, desc)
	}
	e.Type = protoschema.Reflected{Type: t}
	return e
}

// acceptsAnyBytes tries invalid UTF-8 on the official runtime. Its descriptors don't tell the rule, which
// depends on the syntax, on features and on build tags.
func acceptsAnyBytes(m *layout.Message, f *layout.Field, desc protoreflect.FieldDescriptor) bool {
	record := func(number protoreflect.FieldNumber, value []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), value)
	}
	invalid := record(desc.Number(), []byte{0xff})
	if f.Shape == layout.Map {
		invalid = record(f.Desc.Number(), invalid)
	}
	return official.UnmarshalOptions{AllowPartial: true}.Unmarshal(invalid, m.At(m.Type.New())) == nil
}

var shapes = [...]protoschema.Shape{
	layout.Implicit: protoschema.Plain,
	layout.Pointer:  protoschema.Explicit,
	layout.Nilable:  protoschema.Explicit,
	layout.Member:   protoschema.Explicit,
	layout.List:     protoschema.Repeated,
	layout.Map:      protoschema.Map,
}

var kinds = map[protoreflect.Kind]protoschema.Kind{
	protoreflect.BoolKind:     protoschema.Bool,
	protoreflect.EnumKind:     protoschema.Enum,
	protoreflect.Int32Kind:    protoschema.Int32,
	protoreflect.Sint32Kind:   protoschema.Sint32,
	protoreflect.Uint32Kind:   protoschema.Uint32,
	protoreflect.Int64Kind:    protoschema.Int64,
	protoreflect.Sint64Kind:   protoschema.Sint64,
	protoreflect.Uint64Kind:   protoschema.Uint64,
	protoreflect.Sfixed32Kind: protoschema.Sfixed32,
	protoreflect.Fixed32Kind:  protoschema.Fixed32,
	protoreflect.FloatKind:    protoschema.Float,
	protoreflect.Sfixed64Kind: protoschema.Sfixed64,
	protoreflect.Fixed64Kind:  protoschema.Fixed64,
	protoreflect.DoubleKind:   protoschema.Double,
	protoreflect.StringKind:   protoschema.String,
	protoreflect.BytesKind:    protoschema.Bytes,
	protoreflect.MessageKind:  protoschema.Struct,
}
