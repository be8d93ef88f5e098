package jsonshadow

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Mirror makes types that are like a user's, but have none of the user's methods, so that both libraries can
// work on the rest of a message with no effect on the program. The two are given the same type, so whatever
// that fails to mirror only goes unchecked, and is no false alarm.
//
// A RawMessage stands in for a value that has a method. An `any` stands in for an interface, and for a type
// that reflection can't build: one that leads back to itself, or is too large.
type Mirror struct {
	hasMethod func(reflect.Type) bool
	types     sync.Map // reflect.Type to its mirror
}

// The mirrors for each direction.
var (
	Encoding = &Mirror{hasMethod: schema.EncodesItself}
	Decoding = &Mirror{hasMethod: schema.DecodesItself}
)

var anyType = reflect.TypeFor[any]()

const leftOut reflect.StructTag = `json:"-"`

// Hides reports whether t, or what it points to, has a method, so that its mirror has nothing to compare.
func (m *Mirror) Hides(t reflect.Type) bool {
	mirror := m.Type(t)
	for mirror.Kind() == reflect.Pointer && mirror.Name() == "" {
		mirror = mirror.Elem()
	}
	return mirror == compat.RawMessage
}

// Type returns the mirror of t.
func (m *Mirror) Type(t reflect.Type) reflect.Type { return m.build(t, nil) }

// isOwnMirror reports whether no value of the type t leads to a user's method.
func isOwnMirror(t reflect.Type) bool {
	return schema.TraitsOf(t)&(schema.UserMethods|schema.Dynamic) == 0
}

// build is Type within the types that are open, whose mirrors aren't finished.
func (m *Mirror) build(t reflect.Type, open []reflect.Type) reflect.Type {
	if known, ok := m.types.Load(t); ok {
		return known.(reflect.Type)
	}
	open = append(open, t)
	mirror := t
	switch kind := t.Kind(); {
	case isOwnMirror(t):
	case m.hasMethod(t):
		mirror = compat.RawMessage
	case kind == reflect.Interface:
		mirror = anyType
	case kind == reflect.Pointer:
		mirror = reflect.PointerTo(m.part(t.Elem(), open))
	case kind == reflect.Slice:
		mirror = reflect.SliceOf(m.part(t.Elem(), open))
	case kind == reflect.Array:
		mirror = reflect.ArrayOf(t.Len(), m.part(t.Elem(), open))
	case kind == reflect.Map && isOwnMirror(t.Key()):
		mirror = reflect.MapOf(t.Key(), m.part(t.Elem(), open))
	case kind == reflect.Map:
		mirror = reflect.MapOf(reflect.TypeFor[string](), m.part(t.Elem(), open))
	case kind == reflect.Struct:
		mirror = m.structOf(t, open, nil)
	}
	m.types.Store(t, mirror)
	return mirror
}

// part returns the type that stands for t within another mirror.
func (m *Mirror) part(t reflect.Type, open []reflect.Type) reflect.Type {
	// A built type's name spells out all of its parts, and so could double at each level.
	const maxName = 16 << 10
	if slices.Contains(open, t) {
		return anyType
	}
	mirror := m.build(t, open)
	if len(mirror.String()) > maxName {
		return anyType
	}
	return mirror
}

// structOf mirrors the struct t, which the structs in around embed. Each field keeps its index.
func (m *Mirror) structOf(t reflect.Type, open, around []reflect.Type) reflect.Type {
	around = append(around, t)
	var fields []reflect.StructField
	for f := range t.Fields() {
		mirror := reflect.StructField{Name: f.Name, Tag: f.Tag}
		if !f.IsExported() { // reflection builds only exported fields
			mirror.Name = "Unexported_" + strconv.Itoa(len(fields))
		}
		target, tag := schema.Indirect(f.Type), f.Tag.Get("json")
		isStruct := target.Kind() == reflect.Struct
		promotes := isStruct && (f.Anonymous || strings.Contains(tag, ",embed"))
		switch {
		case tag == "-", !f.IsExported() && !(f.Anonymous && isStruct), promotes && slices.Contains(around, target):
			mirror.Type, mirror.Tag = reflect.TypeFor[struct{}](), leftOut
		case promotes && (!f.IsExported() || strings.HasPrefix(tag+",", ",")):
			mirror.Type, mirror.Anonymous = m.structOf(target, open, around), f.Anonymous
			if f.Type != target {
				mirror.Type = reflect.PointerTo(mirror.Type)
			}
		case strings.Contains(tag, ",omitzero") && schema.AsksIsZero(target) && target != schema.Time:
			mirror.Type = compat.RawMessage
		default:
			mirror.Type = m.part(f.Type, open)
		}
		fields = append(fields, mirror)
	}
	return reflect.StructOf(fields)
}
