package web

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A partFinder goes through a decoded value as JSON has it, to the parts of some types. It changes nothing.
type partFinder struct {
	wants func(t reflect.Type) bool
	// inAny says that a wanted part may lie in any interface, and not only in a union.
	inAny bool

	routes mem.Memo[*route]
}

// A route says where the wanted parts of one type are.
type route struct {
	wanted     bool
	leads      bool           // the type is wanted, or may hold one that is
	hasMethods bool           // of its own for JSON
	fields     []schema.Field // that lead
	embedded   [][]int        // the wanted structs whose fields JSON promotes
}

func (f *partFinder) route(t reflect.Type) *route { return f.routes.Load(t, f.newRoute) }

func (f *partFinder) newRoute(t reflect.Type) *route {
	r := &route{wanted: f.wants(t), leads: f.leads(t), hasMethods: schema.DecodesItself(t) && !schema.IsOptional(t)}
	if r.leads && t.Kind() == reflect.Struct && !schema.IsOptional(t) {
		r.fields = slices.DeleteFunc(jsonFields(t), func(field schema.Field) bool { return !f.leads(field.Type) })
		for _, sf := range reflect.VisibleFields(t) {
			isField := slices.ContainsFunc(jsonFields(t), func(field schema.Field) bool { return hasPrefix(sf.Index, field.Index) })
			if sf.Anonymous && !isField && f.wants(schema.Indirect(sf.Type)) {
				r.embedded = append(r.embedded, sf.Index)
			}
		}
	}
	return r
}

func hasPrefix(index, prefix []int) bool {
	return len(index) >= len(prefix) && slices.Equal(index[:len(prefix)], prefix)
}

func (f *partFinder) leads(root reflect.Type) bool {
	for t, enter := range schema.Walk(root) {
		if f.wants(t) || f.inAny && t.Kind() == reflect.Interface {
			return true
		}
		enter(schema.Parts(t)...)
	}
	return false
}

// jsonFields returns the fields of a struct. One that collects unknown members has no name.
func jsonFields(t reflect.Type) []schema.Field {
	s := schema.Resolve(t, schema.JSON)
	for _, f := range s.CatchAll {
		f.Name = ""
		s.Fields = append(s.Fields, f)
	}
	return s.Fields
}

// A partVisitor is given each wanted part, which is addressable, before those within it. pointer returns
// its place. The error errSkipParts passes over what is within it, and any other ends the search.
type partVisitor func(part reflect.Value, pointer func() string) error

var errSkipParts = errors.New("web: skip the parts of this value")

// find visits v and its parts, and returns the error that has ended the search, if any.
func (f *partFinder) find(v reflect.Value, visit partVisitor) error {
	if !f.route(v.Type()).leads {
		return nil
	}
	s := &partSearch{partFinder: f, visit: visit}
	s.pointer = s.spellPath
	return s.enter(v)
}

type partSearch struct {
	*partFinder
	visit   partVisitor
	pointer func() string
	path    []step
	// seen has the references that have been followed since a type with methods was met: no other can make a cycle.
	seen map[reference]bool
}

// A step is a member's name, or else an index.
type step struct {
	name    string
	index   int
	isIndex bool
}

type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func (s *partSearch) spellPath() string {
	var pointer strings.Builder
	for _, step := range s.path {
		if step.isIndex {
			step.name = strconv.Itoa(step.index)
		}
		pointer.WriteString(jsonpointer.Step(step.name))
	}
	return pointer.String()
}

func (s *partSearch) enterAt(at step, v reflect.Value) error {
	s.path = append(s.path, at)
	err := s.enter(v)
	s.path = s.path[:len(s.path)-1]
	return err
}

func (s *partSearch) enter(v reflect.Value) error {
	if !v.IsValid() {
		return nil
	}
	r := s.route(v.Type())
	if !r.leads {
		return nil
	}
	v = mem.Settable(v)
	if r.wanted {
		if err := s.visit(v, s.pointer); err != nil {
			return ignoreSkip(err)
		}
	}
	if r.hasMethods && s.seen == nil {
		s.seen = map[reference]bool{}
	}
	if s.seen != nil && s.isRepeat(v) {
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return s.enter(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if err := s.enterAt(step{index: i, isIndex: true}, v.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Map:
		return s.enterMembers(v)
	case reflect.Struct:
		return s.enterFields(v, r)
	}
	return nil
}

func ignoreSkip(err error) error {
	if err == errSkipParts {
		return nil
	}
	return err
}

func (s *partSearch) isRepeat(v reflect.Value) bool {
	at := reference{typ: v.Type()}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map:
		at.address = v.Pointer()
	case reflect.Slice:
		at.address, at.length = v.Pointer(), v.Len()
	default:
		return false
	}
	isRepeat := s.seen[at]
	s.seen[at] = true
	return isRepeat
}

// enterMembers goes by the order of names, so that a body always gets the same answer.
func (s *partSearch) enterMembers(v reflect.Value) error {
	type member struct {
		name       string
		key, value reflect.Value
	}
	members := make([]member, 0, v.Len())
	for key, value := range v.Seq2() {
		members = append(members, member{schema.MemberName(key), key, value})
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.name, b.name) })
	for _, m := range members {
		for _, part := range [...]reflect.Value{m.key, m.value} {
			if err := s.enterAt(step{name: m.name}, part); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *partSearch) enterFields(v reflect.Value, r *route) error {
	if schema.IsOptional(v.Type()) {
		return s.enter(optionalValue(v))
	}
	for _, index := range r.embedded {
		field, _ := v.FieldByIndexErr(index) // behind a nil pointer, it is no valid value
		if field = reflect.Indirect(field); field.IsValid() {
			if err := s.visit(mem.Settable(field), s.pointer); err != nil {
				return ignoreSkip(err)
			}
		}
	}
	for i := range r.fields {
		f := &r.fields[i]
		field, err := v.FieldByIndexErr(f.Index)
		switch {
		case err != nil || (f.OmitEmpty || f.OmitZero) && field.IsZero():
			continue // as good as absent
		case f.Name == "":
			err = s.enter(field)
		default:
			err = s.enterAt(step{name: f.Name}, field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// optionalValue returns what the brisk.Optional v holds, or no valid value.
func optionalValue(v reflect.Value) reflect.Value {
	if schema.Presence(v.Field(0).Uint()) != schema.Present {
		return reflect.Value{}
	}
	return v.Field(1)
}
