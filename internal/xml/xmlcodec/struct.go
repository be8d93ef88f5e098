package xmlcodec

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A member is a field of a struct, ready for decoding.
type member struct {
	*plan
	hops   []hop
	offset int // after the hops
	slot   int // its number among the fields of the struct
	// collects says that it is a list, to which each element adds. Any other field holds one.
	collects bool
}

// A hop is an embedded pointer on the way to a field.
type hop struct {
	offset int
	to     mem.Type
}

// in returns the address of m in the struct at p, and allocates what is on the way.
func (m *member) in(p unsafe.Pointer) unsafe.Pointer {
	for i := range m.hops {
		p = follow(unsafe.Add(p, m.hops[i].offset), &m.hops[i].to)
	}
	return unsafe.Add(p, m.offset)
}

// follow returns the pointer at p, which it sets to a new t if it is nil.
func follow(p unsafe.Pointer, t *mem.Type) unsafe.Pointer {
	pointer := (*unsafe.Pointer)(p)
	if *pointer == nil {
		*pointer = t.New()
	}
	return *pointer
}

type structPlan struct {
	want            qualifiedName // from the tag of XMLName, if that has a name
	children, attrs table
	slots           int
	required        []requirement
	readsNil        bool // it has a field for the attribute xsi:nil

	// Each is the first field with its role, or nil.
	name, text, comment, innerXML, otherChild, otherAttr *member

	// encoding/xml allocates the embedded pointers on the way to these, whether or not it sets them:
	// for each element, and for each that has an attribute.
	reached, reachedByAttrs []*member
}

// A requirement is a field that is tagged required.
type requirement struct {
	*member
	description string
}

func (c *compiler) compileStruct(p *plan, where string) error {
	t := p.typ.Type
	l, err := layoutOf(t)
	if err != nil {
		return err
	}
	s := new(structPlan)
	if p.structPlan = s; l.name != nil {
		s.want = qualify(l.name.space, l.name.name())
		// For an embedded XMLName, encoding/xml sets the outer struct's field of the same number, if it can.
		if i := l.name.Index[0]; i < t.NumField() && t.Field(i).Type == nameType && t.Field(i).IsExported() {
			s.name = &member{offset: int(t.Field(i).Offset)}
		}
	}
	for _, f := range l.fields {
		m, err := locate(t, f)
		if err != nil {
			return err
		}
		options, err := schema.ParseOptions(t, f.StructField)
		if err != nil {
			return err
		}
		m.slot = s.slots
		s.slots++
		c.addMember(s, m, f, options.Form, where+"."+f.Name)
		if options.Required && f.role&(asInnerXML|asComment) == 0 {
			s.required = append(s.required, requirement{m, f.description()})
		}
	}
	direct := func(m *member) bool { return m == nil || m.hops == nil }
	s.reached = slices.DeleteFunc([]*member{s.text, s.comment, s.innerXML, s.otherChild}, direct)
	s.reachedByAttrs = slices.DeleteFunc(s.reachedByAttrs, direct)
	return nil
}

func (c *compiler) addMember(s *structPlan, m *member, f field, format schema.Form, where string) {
	var only **member
	switch f.role {
	case asElement, asElement | asAny:
		m.plan, m.collects = c.compile(f.Type, asElement, format, where), isList(f.Type)
		if s.children.add(f.space, f.path, m); f.role&asAny != 0 {
			only = &s.otherChild
		}
	case asAttr:
		m.plan, m.collects = c.compile(f.Type, asAttr, format, where), isList(f.Type)
		s.attrs.add(f.space, f.path, m)
		s.readsNil = s.readsNil || qualify("", f.name()).local == "nil"
		s.reachedByAttrs = append(s.reachedByAttrs, m)
	case asAttr | asAny:
		m.plan, only = c.compile(f.Type, asAttr, format, where), &s.otherAttr
		s.readsNil = true
	case asText, asCDATA:
		m.plan, only = c.compile(f.Type, asText, format, where), &s.text
	case asComment:
		m.plan, only = rawPlan(f.Type), &s.comment
	case asInnerXML:
		m.plan, only = rawPlan(f.Type), &s.innerXML
	}
	if only != nil && *only == nil {
		*only = m
	}
}

// isList reports whether a value of the type t gathers all that it is given.
func isList(t reflect.Type) bool {
	for range maxWrappers {
		if t.Kind() != reflect.Pointer && !schema.IsOptional(t) {
			break
		}
		t = schema.ElemOf(t)
	}
	isCollection := t.Kind() == reflect.Slice && !isBytes(t) || t.Kind() == reflect.Map
	return isCollection && !schema.Has(t, schema.TextUnmarshaler)
}

// rawPlan is for comments and inner XML, which know no methods and no pointers.
func rawPlan(t reflect.Type) *plan {
	switch {
	case t.Kind() == reflect.String:
		return &plan{op: opString}
	case isBytes(t):
		return &plan{op: opBytes}
	}
	return &plan{op: opIgnore}
}

// locate returns a member with the way to f in t.
func locate(t reflect.Type, f field) (*member, error) {
	m := new(member)
	for depth, i := range f.Index {
		sf, last := t.Field(i), depth == len(f.Index)-1
		if t = sf.Type; !sf.IsExported() && (last || t.Kind() == reflect.Pointer) {
			return nil, fmt.Errorf("the embedded field %s is not exported, so it can't be set", sf.Name)
		}
		if m.offset += int(sf.Offset); !last && t.Kind() == reflect.Pointer {
			t = t.Elem()
			m.hops, m.offset = append(m.hops, hop{m.offset, mem.TypeOf(t)}), 0
		}
	}
	return m, nil
}
