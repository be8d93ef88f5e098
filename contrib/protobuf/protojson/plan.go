package protojson

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A plan is how one generated struct is read and written. It never changes once planOf has returned it.
type plan struct {
	*layout.Message
	form     form
	isPlain  bool    // it is an object, and has nothing foreign or required
	fields   []field // as they are declared, which is the order of the output
	required []probe

	// For decoding.
	names nameTable // the index in fields of each name
	first *field    // whose name is expected first, or nil
	marks int       // how many bits note the fields and oneofs that an object has had

	// For encoding.
	steps   []*field       // fields, where the first member of a oneof stands for all
	foreign []probe        // if one of these is set, the official package writes the message
	empty   unsafe.Pointer // the struct that a nil message stands for
}

// A form is what a message looks like in JSON.
type form uint8

const (
	formObject    form = iota
	formBare           // just the value of its one field: a wrapper, Struct or ListValue
	formValue          // just the value of the chosen member
	formTimestamp      // a string, as are the next two
	formDuration
	formFieldMask
	formAny
	formOfficial // only the official package knows
)

// A kind is the type of a value, as far as JSON tells types apart.
type kind uint8

const (
	kindString kind = iota + 1
	kindMessage
	kindBool
	kindInt32
	kindUint32
	kindInt64
	kindUint64
	kindFloat
	kindDouble
	kindBytes
	kindEnum
	kindNull    // the enum NullValue
	kindForeign // a message that has no layout
	kindList
	kindMap
)

// A field is one field of a plan.
type field struct {
	probe     probe
	offset    int
	shape     layout.Shape
	whole     kind     // kindList, kindMap, or else kind
	kind      kind     // of one value
	keyKind   kind     // of a map
	emitsFrom emission // the least at which the field is written though it is unset
	takesNull bool     // null is a value, and doesn't stand for no value
	labels    [2]label // by naming

	table   unsafe.Pointer // Table, without a further load
	message *plan
	enum    *enum
	size    int // of one value
	keySize int

	lead            pattern  // its JSON name, with the quotes and the colon
	next            *field   // whose name is expected after this one's, or nil
	mark, oneofMark int      // its bits among plan.marks
	members         []*field // of the oneof that it is the first of

	elements, keys *mem.Element // of a list or map
	entries        *mem.Map
	*layout.Field
}

// plans holds every plan and enum. Its lock is held while any is being made.
var plans = struct {
	sync.Mutex
	messages map[*layout.Message]*plan
	enums    map[protoreflect.EnumDescriptor]*enum
}{messages: map[*layout.Message]*plan{}, enums: map[protoreflect.EnumDescriptor]*enum{}}

var plansByType mem.TypeCache[*plan]

// planOf returns the plan of m and the address of its struct, or nil if m is for the official package.
func planOf(m proto.Message) (*plan, unsafe.Pointer) {
	words := mem.Unbox(m)
	if words.Data == nil {
		return nil, nil
	}
	found := plansByType.Find(words.Type)
	if found == nil {
		found = plansByType.Load(m, planType)
	}
	return *found, words.Data
}

func planType(t reflect.Type) *plan {
	m := layout.Of(t)
	if m == nil {
		return nil
	}
	plans.Lock()
	defer plans.Unlock()
	if found := planMessage(m); found.form != formOfficial {
		return found
	}
	return nil
}

func planMessage(m *layout.Message) *plan {
	if known := plans.messages[m]; known != nil {
		return known
	}
	t := &plan{
		Message: m,
		form:    formOf(m),
		fields:  make([]field, len(m.Fields)),
		names:   newNameTable(2 * len(m.Fields)),
		marks:   len(m.Fields) + len(m.Oneofs),
		empty:   m.Type.New(),
	}
	plans.messages[m] = t
	if m.Extensions >= 0 {
		t.foreign = append(t.foreign, probeOf(m.Extensions, wordSize))
	}
	for i, source := range m.Fields {
		t.fields[i] = planField(source, len(m.Fields))
		t.add(&t.fields[i])
	}
	t.linkSteps()
	t.isPlain = t.form == formObject && len(t.foreign)+len(t.required) == 0
	return t
}

// add enters f, which is the next of t.fields, in t's lists.
func (t *plan) add(f *field) {
	for _, name := range []string{f.Desc.JSONName(), f.Desc.TextName()} {
		t.names.add(name, int32(t.indexOf(name))) // which another field may have as its json_name
	}
	if f.Desc.Cardinality() == protoreflect.Required {
		t.required = append(t.required, f.probe)
	}
	if f.kind == kindForeign {
		t.foreign = append(t.foreign, f.probe)
	}
	if f.Oneof == nil || len(t.steps) == 0 || t.steps[len(t.steps)-1].Oneof != f.Oneof {
		t.steps = append(t.steps, f)
	}
	if f.Oneof != nil {
		first := t.steps[len(t.steps)-1]
		first.members = append(first.members, f)
	}
}

// linkSteps prepares to guess each member of an object from the one before, as most writers keep the declared order.
func (t *plan) linkSteps() {
	for _, step := range slices.Backward(t.steps) {
		step.next = t.first
		for _, member := range step.members {
			member.next = t.first
		}
		if t.indexOf(step.Desc.JSONName()) == step.Desc.Index() { // proto2 lets two fields have one JSON name
			step.lead, t.first = patternOf(step.labels[byJSONName]), step
		}
	}
}

// indexOf returns the index of the field that an object's member names, or -1.
func (t *plan) indexOf(name string) int {
	fields := t.Desc.Fields()
	if found := fields.ByJSONName(name); found != nil {
		return found.Index()
	}
	if found := fields.ByTextName(name); found != nil {
		return found.Index()
	}
	return -1
}

// lacksRequired reports whether a required field of the struct at p is unset.
func (t *plan) lacksRequired(p unsafe.Pointer) bool {
	for i := range t.required {
		if !t.required[i].isSet(p) {
			return true
		}
	}
	return false
}

const (
	emptyName     = "google.protobuf.Empty"
	valueName     = "google.protobuf.Value"
	nullValueName = "google.protobuf.NullValue"
)

var wellKnownForms = map[protoreflect.FullName]form{
	"google.protobuf.Any":         formAny,
	"google.protobuf.Duration":    formDuration,
	"google.protobuf.FieldMask":   formFieldMask,
	"google.protobuf.Timestamp":   formTimestamp,
	valueName:                     formValue,
	"google.protobuf.ListValue":   formBare,
	"google.protobuf.Struct":      formBare,
	"google.protobuf.BoolValue":   formBare,
	"google.protobuf.BytesValue":  formBare,
	"google.protobuf.DoubleValue": formBare,
	"google.protobuf.FloatValue":  formBare,
	"google.protobuf.Int32Value":  formBare,
	"google.protobuf.Int64Value":  formBare,
	"google.protobuf.StringValue": formBare,
	"google.protobuf.UInt32Value": formBare,
	"google.protobuf.UInt64Value": formBare,
}

func formOf(m *layout.Message) form {
	if known, isKnown := wellKnownForms[m.Desc.FullName()]; isKnown {
		// The code for these forms relies on their fields, which a name alone doesn't promise.
		if strings.HasPrefix(m.Type.Type.PkgPath(), "google.golang.org/protobuf/types/known/") {
			return known
		}
		return formOfficial
	}
	if len(m.Fields) == 0 && m.Extensions >= 0 { // perhaps a MessageSet, which only some builds accept
		return formOfficial
	}
	for _, f := range m.Fields {
		if !isOrdinaryName(f.Desc.JSONName()) {
			return formOfficial
		}
	}
	return formObject
}

// planField plans one of a message's count fields.
func planField(source *layout.Field, count int) field {
	desc := source.Desc
	f := field{
		Field: source, offset: source.Offset, shape: source.Shape, table: source.Table, size: int(source.Value.Size()),
		probe:     presenceOf(source),
		emitsFrom: emissionOf(desc),
		takesNull: takesNull(desc),
		labels:    [2]label{byJSONName: newLabel(desc.JSONName(), ":"), byProtoName: newLabel(desc.TextName(), ":")},
		mark:      desc.Index(),
	}
	switch f.shape {
	case layout.Member:
		f.oneofMark = count + source.Oneof.Desc.Index()
	case layout.List:
		f.whole, f.elements = kindList, mem.ElementOf(source.Value, false)
	case layout.Map:
		f.elements, f.keys = mem.ElementOf(source.Value, false), mem.ElementOf(source.Type.Key(), false)
		f.keyKind, f.keySize = kinds[desc.MapKey().Kind()], int(source.Type.Key().Size())
		f.whole, f.entries = kindMap, mem.MapOf(source.Type)
		desc = desc.MapValue()
	}
	f.kind = kinds[desc.Kind()]
	switch {
	case source.Foreign:
		f.kind = kindForeign
	case f.kind == kindMessage:
		f.message = planMessage(source.Message)
	case f.kind == kindEnum:
		f.enum = planEnum(desc.Enum())
		if desc.Enum().FullName() == nullValueName {
			f.kind = kindNull
		}
	}
	f.whole = cmp.Or(f.whole, f.kind)
	return f
}

func takesNull(desc protoreflect.FieldDescriptor) bool {
	if desc.Enum() != nil {
		return desc.Enum().FullName() == nullValueName
	}
	return desc.Message() != nil && desc.Message().FullName() == valueName
}

var kinds = map[protoreflect.Kind]kind{
	protoreflect.StringKind:   kindString,
	protoreflect.MessageKind:  kindMessage,
	protoreflect.GroupKind:    kindMessage,
	protoreflect.BoolKind:     kindBool,
	protoreflect.Int32Kind:    kindInt32,
	protoreflect.Sint32Kind:   kindInt32,
	protoreflect.Sfixed32Kind: kindInt32,
	protoreflect.Uint32Kind:   kindUint32,
	protoreflect.Fixed32Kind:  kindUint32,
	protoreflect.Int64Kind:    kindInt64,
	protoreflect.Sint64Kind:   kindInt64,
	protoreflect.Sfixed64Kind: kindInt64,
	protoreflect.Uint64Kind:   kindUint64,
	protoreflect.Fixed64Kind:  kindUint64,
	protoreflect.FloatKind:    kindFloat,
	protoreflect.DoubleKind:   kindDouble,
	protoreflect.BytesKind:    kindBytes,
	protoreflect.EnumKind:     kindEnum,
}
