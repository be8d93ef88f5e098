package layout

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// layouts holds the Message of each pointer type, or nil. Its lock is held while any is being made.
var layouts = struct {
	sync.Mutex
	all map[reflect.Type]*Message
}{all: map[reflect.Type]*Message{}}

// Of returns the layout of the struct that t points to. It returns nil if such messages are for the
// official runtime: dynamic, legacy and opaque ones, and whatever else protoc-gen-go didn't write.
// It takes a lock, so callers keep what they make of the result.
func Of(t reflect.Type) *Message {
	layouts.Lock()
	defer layouts.Unlock()
	return describe(t)
}

func describe(t reflect.Type) *Message {
	m, known := layouts.all[t]
	if known {
		return m
	}
	m = describeAlone(t)
	layouts.all[t] = m
	if m == nil {
		return nil
	}
	// A type's verdict doesn't depend on those of its fields, so a recursive type needs no second look.
	for _, f := range m.Fields {
		if f.Value.Kind() == reflect.Pointer {
			f.Message = describe(f.Value)
			f.Foreign = f.Message == nil
		}
	}
	return m
}

// describeAlone is describe, but for the messages within.
func describeAlone(t reflect.Type) *Message {
	if !isOpenStruct(t) {
		return nil
	}
	m := &Message{Type: mem.TypeOf(t.Elem())}
	m.methods = mem.MethodsOf[protoreflect.ProtoMessage](m.Type)
	m.Desc = m.At(m.Type.New()).ProtoReflect().Descriptor()
	// A message of nothing but extensions would gain nothing, and may be a message set, which has a format of its own.
	if m.Desc.Fields().Len() == 0 && m.Desc.ExtensionRanges().Len() > 0 {
		return nil
	}
	if !m.placeBookkeeping() || !m.placeFields() {
		return nil
	}
	return m
}

// isOpenStruct reports whether t points to a generated struct that the runtime's own code serves.
// Some generators keep the struct and replace that code.
func isOpenStruct(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct || t.Elem().NumField() == 0 {
		return false
	}
	state := t.Elem().Field(0)
	runtimePath := state.Type.PkgPath()
	if state.Name != "state" || !strings.HasPrefix(runtimePath, "google.golang.org/protobuf/") {
		return false
	}
	switch state.Tag.Get("protogen") {
	case "", "open.v1", "hybrid.v1":
	default:
		return false
	}
	sample, isMessage := reflect.New(t.Elem()).Interface().(protoreflect.ProtoMessage)
	if !isMessage {
		return false
	}
	view := reflect.TypeOf(sample.ProtoReflect())
	return view.Kind() == reflect.Pointer && view.Elem().PkgPath() == runtimePath
}

// placeBookkeeping finds the struct's fields that the descriptor doesn't name.
func (m *Message) placeBookkeeping() bool {
	offsetOf := func(name string, kind reflect.Kind) int {
		sf, found := m.Type.Type.FieldByName(name)
		if !found || len(sf.Index) > 1 || sf.Type.Kind() != kind {
			return -1
		}
		return int(sf.Offset)
	}
	m.Unknown = offsetOf("unknownFields", reflect.Slice)
	m.Extensions = offsetOf("extensionFields", reflect.Map)
	if m.Unknown < 0 || m.Extensions < 0 && m.Desc.ExtensionRanges().Len() > 0 {
		return false
	}
	// A name is no promise, so see that the runtime keeps unknown fields there, as they are.
	const record = "\x08\x01"
	p := m.Type.New()
	m.At(p).ProtoReflect().SetUnknown(protoreflect.RawFields(record))
	kept := (*mem.Slice)(unsafe.Add(p, m.Unknown))
	return kept.Len == len(record) && mem.String(kept.Data, 0, kept.Len) == record
}

func (m *Message) placeFields() bool {
	numbered := map[protoreflect.FieldNumber]reflect.StructField{}
	interfaces := map[protoreflect.Name]reflect.StructField{}
	for sf := range m.Type.Type.Fields() {
		numbered[numberOf(sf)] = sf
		interfaces[protoreflect.Name(sf.Tag.Get("protobuf_oneof"))] = sf
	}
	for i := range m.Desc.Oneofs().Len() {
		desc := m.Desc.Oneofs().Get(i)
		if desc.IsSynthetic() { // these come last, so Oneofs has the descriptor's indices
			break
		}
		sf, found := interfaces[desc.Name()]
		if !found || sf.Type.Kind() != reflect.Interface {
			return false
		}
		m.Oneofs = append(m.Oneofs, &Oneof{Desc: desc, Offset: int(sf.Offset), typ: sf.Type})
	}
	for i := range m.Desc.Fields().Len() {
		f := &Field{Desc: m.Desc.Fields().Get(i)}
		m.Fields = append(m.Fields, f)
		var placed bool
		if oneof := f.Desc.ContainingOneof(); oneof != nil && !oneof.IsSynthetic() {
			placed = m.placeMember(f, m.Oneofs[oneof.Index()])
		} else if sf, found := numbered[f.Desc.Number()]; found {
			placed = f.place(sf)
		}
		if !placed {
			return false
		}
	}
	return true
}

// numberOf returns the number in a tag such as `protobuf:"bytes,1,opt,name=id"`, or 0.
func numberOf(sf reflect.StructField) protoreflect.FieldNumber {
	_, rest, _ := strings.Cut(sf.Tag.Get("protobuf"), ",")
	digits, _, _ := strings.Cut(rest, ",")
	number, _ := strconv.ParseInt(digits, 10, 32)
	return protoreflect.FieldNumber(number)
}

// place reports whether sf has the type that f should have.
func (f *Field) place(sf reflect.StructField) bool {
	t, desc := sf.Type, f.Desc
	f.Offset, f.Type, f.Value = int(sf.Offset), t, t
	switch {
	case desc.IsMap():
		if t.Kind() != reflect.Map || !holds(t.Key(), desc.MapKey()) {
			return false
		}
		f.Shape, f.Value, desc = Map, t.Elem(), desc.MapValue()
	case desc.IsList():
		if t.Kind() != reflect.Slice {
			return false
		}
		f.Shape, f.Value = List, t.Elem()
	case !desc.HasPresence():
		f.Shape = Implicit
	case desc.Message() != nil || desc.Kind() == protoreflect.BytesKind:
		f.Shape = Nilable
	case t.Kind() == reflect.Pointer:
		f.Shape, f.Value = Pointer, t.Elem()
	default:
		return false
	}
	return holds(f.Value, desc)
}

// placeMember learns the type of f's wrapper by having the runtime set f.
func (m *Message) placeMember(f *Field, oneof *Oneof) bool {
	p := m.Type.New()
	sample := m.At(p).ProtoReflect()
	sample.Set(f.Desc, sample.NewField(f.Desc))
	wrapper := reflect.NewAt(oneof.typ, unsafe.Add(p, oneof.Offset)).Elem().Elem().Type().Elem()
	if wrapper.NumField() != 1 {
		return false
	}
	f.Shape, f.Offset, f.Oneof = Member, oneof.Offset, oneof
	f.Type, f.Value = wrapper.Field(0).Type, wrapper.Field(0).Type
	f.Wrapper, f.Table = mem.TypeOf(wrapper), (*mem.Interface)(unsafe.Add(p, oneof.Offset)).Type
	oneof.Members = append(oneof.Members, f)
	return holds(f.Value, f.Desc)
}

// holds reports whether t is the Go type of one value of the field.
func holds(t reflect.Type, desc protoreflect.FieldDescriptor) bool {
	if desc.Kind() == protoreflect.BytesKind {
		return t == reflect.TypeFor[[]byte]()
	}
	return t.Kind() == goKinds[desc.Kind()]
}

var goKinds = map[protoreflect.Kind]reflect.Kind{
	protoreflect.BoolKind:     reflect.Bool,
	protoreflect.EnumKind:     reflect.Int32,
	protoreflect.Int32Kind:    reflect.Int32,
	protoreflect.Sint32Kind:   reflect.Int32,
	protoreflect.Sfixed32Kind: reflect.Int32,
	protoreflect.Uint32Kind:   reflect.Uint32,
	protoreflect.Fixed32Kind:  reflect.Uint32,
	protoreflect.Int64Kind:    reflect.Int64,
	protoreflect.Sint64Kind:   reflect.Int64,
	protoreflect.Sfixed64Kind: reflect.Int64,
	protoreflect.Uint64Kind:   reflect.Uint64,
	protoreflect.Fixed64Kind:  reflect.Uint64,
	protoreflect.FloatKind:    reflect.Float32,
	protoreflect.DoubleKind:   reflect.Float64,
	protoreflect.StringKind:   reflect.String,
	protoreflect.MessageKind:  reflect.Pointer,
	protoreflect.GroupKind:    reflect.Pointer,
}
