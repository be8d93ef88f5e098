package xmlcodec

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A member is a field of a struct, ready for decoding.
type member struct {
	*plan
	hops   []hop
	offset int // after the hops
	space  string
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

// A table finds what takes a child element, or an attribute.
type table struct {
	entries []entry // in the order of the fields, which is most often that of the input
	byName  map[string]int
}

// An entry has the takers of one local name. The first whose namespace fits gets it.
type entry struct {
	name   string
	takers []taker
	inner  table // of the fields whose paths go through this name
}

// A taker is a field, or a step on the path to one.
type taker struct {
	space  string
	member *member // nil for a step
}

func (t *table) add(path []string, m *member) {
	i, ok := t.byName[path[0]]
	if !ok {
		if i = len(t.entries); i == 0 {
			t.byName = map[string]int{}
		}
		t.byName[path[0]], t.entries = i, append(t.entries, entry{name: path[0]})
	}
	e := &t.entries[i]
	if len(path) == 1 {
		e.takers = append(e.takers, taker{m.space, m})
	} else {
		e.takers = append(e.takers, taker{space: m.space})
		e.inner.add(path[1:], m)
	}
}

// fewEntries is how many are searched faster than a map is.
const fewEntries = 12

// find returns the entry for a name, or nil. *next is where it looks first, and is moved on.
func (t *table) find(name []byte, next *int) *entry {
	if i := *next; i < len(t.entries) && t.entries[i].name == string(name) {
		*next++
		return &t.entries[i]
	}
	i, ok := 0, false
	if len(t.entries) > fewEntries {
		i, ok = t.byName[string(name)]
	} else {
		for i < len(t.entries) && t.entries[i].name != string(name) {
			i++
		}
		ok = i < len(t.entries)
	}
	if !ok {
		return nil
	}
	*next = i + 1
	return &t.entries[i]
}

type structPlan struct {
	wantName, wantSpace string
	children, attrs     table

	// Each is the first field with its role, or nil.
	name, text, comment, innerXML, otherChild, otherAttr *member

	// encoding/xml allocates the embedded pointers on the way to these, whether or not it sets them:
	// for each element, and for each that has an attribute.
	reached, reachedByAttrs []*member
}

func (c *compiler) compileStruct(p *plan, where string) error {
	t := p.typ.Type
	l, err := layoutOf(t)
	if err != nil {
		return err
	}
	s := new(structPlan)
	if p.structPlan = s; l.name != nil {
		s.wantName, s.wantSpace = l.name.name(), l.name.space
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
		c.addMember(s, m, f, where+"."+f.Name)
	}
	direct := func(m *member) bool { return m == nil || m.hops == nil }
	s.reached = slices.DeleteFunc([]*member{s.text, s.comment, s.innerXML, s.otherChild}, direct)
	s.reachedByAttrs = slices.DeleteFunc(s.reachedByAttrs, direct)
	return nil
}

func (c *compiler) addMember(s *structPlan, m *member, f field, where string) {
	var only **member
	switch f.role {
	case asElement, asElement | asAny:
		m.plan = c.compile(f.Type, asElement, where)
		if s.children.add(f.path, m); f.role&asAny != 0 {
			only = &s.otherChild
		}
	case asAttr:
		m.plan = c.compile(f.Type, asAttr, where)
		s.attrs.add(f.path, m)
		s.reachedByAttrs = append(s.reachedByAttrs, m)
	case asAttr | asAny:
		m.plan, only = c.compile(f.Type, asAttr, where), &s.otherAttr
	case asText, asCDATA:
		m.plan, only = c.compile(f.Type, asText, where), &s.text
	case asComment:
		m.plan, only = rawPlan(f.Type), &s.comment
	case asInnerXML:
		m.plan, only = rawPlan(f.Type), &s.innerXML
	}
	if only != nil && *only == nil {
		*only = m
	}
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
	m := &member{space: f.space}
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
