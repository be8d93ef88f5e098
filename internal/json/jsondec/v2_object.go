package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file decodes the structs of encoding/json/v2 that take names which no field has exactly:
// in another letter case, or into a catch-all. It also has the errors about names.

// A loosePlan is the part of a plan for such a struct. The plan's elem is that of a catch-all map's elements.
type loosePlan struct {
	rivals     map[string][]int // see schema.Struct.LooseNames
	rest       *mem.Type        // of the catch-all, if there is one
	restOffset int
}

// looseObject decodes the value at start into the struct at p.
func looseObject(d *decoder, start int, p unsafe.Pointer, t *plan) int {
	l := t.loose
	// The standard library merges members with those that a catch-all has.
	if d.At(start) != '{' || l.rest != nil && l.rest.At(unsafe.Add(p, l.restOffset)).Len() > 0 {
		return d.leaveToStandard(start, t.typ.Pointer(p))
	}
	if d.enter() {
		return d.markBroken()
	}
	c, i := d.Peek(start + 1)
	if c == '}' {
		return d.leave(i, true)
	}
	had := d.emptyFieldSet(t.object)
	for guess := unsafe.SliceData(t.object.fields); ; {
		key, f := i, guess
		if f.leads(d.Base, i) {
			i += f.width
		} else {
			f, i = d.looseName(i, t)
		}
		_, i = d.Peek(i)
		switch {
		case i >= d.Len:
			return d.markBroken()
		case f == nil:
			i = d.otherMember(key, i, p, t)
		// With AllowDuplicateNames the second value is merged, and may then meet what only the follower takes.
		case had.add(f.number) && !(d.validated && d.root.v2.flags.Has(compat.AllowDuplicateNames)):
			return d.refuseName(key, compat.NewDuplicateNameError)
		case f.op == opSlowField:
			i, guess = d.embedded(i, p, t, f), f.next()
		default:
			i, guess = d.value(i, unsafe.Add(p, f.offset), f.plan), f.next()
		}
		c, i = d.Peek(i)
		if c != ',' {
			return d.leave(i, c == '}')
		}
		_, i = d.Peek(i + 1)
	}
}

// looseName reads the name at key and its colon, and returns the field that it matches, or nil.
func (d *decoder) looseName(key int, t *plan) (*field, int) {
	if d.At(key) != '"' {
		return nil, d.markBroken()
	}
	name, i := d.borrowString(key)
	c, colon := d.Peek(i)
	if c != ':' {
		return nil, d.markBroken()
	}
	f := t.object.exact[name]
	if f != nil || len(t.loose.rivals) == 0 {
		return f, colon + 1
	}
	d.folded = schema.AppendLoose(d.folded[:0], name)
	switch rivals := t.loose.rivals[string(d.folded)]; len(rivals) {
	case 0:
		return nil, colon + 1
	case 1:
		return &t.object.fields[rivals[0]], colon + 1
	}
	type twins struct {
		A int `json:"a,case:ignore"`
		B int `json:"a_,case:ignore"`
	}
	return nil, d.refuseName(key, errorLike(new(twins), t.typ.Type))
}

// otherMember takes the value at i, whose name at key has no field in the struct at p.
func (d *decoder) otherMember(key, i int, p unsafe.Pointer, t *plan) int {
	if d.LogsNames() {
		d.logUnknown(key)
	}
	l := t.loose
	rest := unsafe.Add(p, l.restOffset)
	switch {
	case l.rest == nil && d.has(RejectUnknown):
		return d.refuseUnknown(key, t.object)
	case l.rest == nil:
		return d.skip(i)
	case t.elem == nil:
		return d.addRawMember(key, i, (*[]byte)(rest))
	}
	name, _ := d.str(key)
	if t.elem.op == opAny && l.rest.Type.Key() == reflect.TypeFor[string]() {
		m := (*map[string]any)(rest)
		if *m == nil {
			*m = map[string]any{}
		}
		(*m)[name], i = d.any(i)
		return i
	}
	m, element := l.rest.At(rest), t.elem.typ.New()
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	i = d.value(i, element, t.elem)
	m.SetMapIndex(reflect.ValueOf(name).Convert(m.Type().Key()), t.elem.typ.At(element))
	return i
}

// addRawMember adds a member, as the text has its name and its value, to an object that may not have begun.
func (d *decoder) addRawMember(key, i int, object *[]byte) int {
	end := d.skip(i)
	if d.broken {
		return end
	}
	text := *object
	if len(text) == 0 {
		text = append(text, '{')
	} else {
		text[len(text)-1] = ','
	}
	text = append(append(text, d.Bytes(key, d.StringEnd(key))...), ':')
	*object = append(append(text, d.Bytes(i, end)...), '}')
	return end
}

// refuseName ends the call at the name at key, with the error that build makes for its place.
func (d *decoder) refuseName(key int, build func(offset int, pointer string) error) int {
	if !d.validated {
		return d.markBroken()
	}
	return d.abortWith(key, build(key-d.origin, d.Pointer(d.start, key)))
}

// refuseUnknown is refuseName for a name that o lacks.
func (d *decoder) refuseUnknown(key int, o *structPlan) int {
	return d.refuseName(key, errorLike(new(struct{}), o.owner))
}

// errorLike makes the error that the target stub gives for the name A, about the struct t. It has private fields.
func errorLike(stub any, t reflect.Type) func(offset int, pointer string) error {
	return func(offset int, pointer string) error {
		rejecting := compat.Flags{Given: compat.RejectUnknownMembers, On: compat.RejectUnknownMembers}
		err := compat.StandardV2.Unmarshal([]byte(`{"A":0}`), stub, rejecting.Options())
		fields := compat.StandardV2.SemanticErrorOf(err)
		*fields.ByteOffset, *fields.JSONPointer, *fields.GoType = int64(offset), pointer, t
		return err
	}
}
