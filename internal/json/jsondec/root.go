package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A root says how to decode through a pointer that arrives in an interface.
type root struct {
	plan      *plan // of the target; nil if the type is no pointer
	pointer   reflect.Type
	callsUser bool // decoding into a zero target may call a user's method

	// The footprint is the memory of the target that decoding writes before it has validated
	// the input. Other fields, such as a mutex, are neither read nor cleared.
	parts []part
	spans []span // the same bytes, in runs
	size  int    // their sum
}

type part struct {
	offset int
	typ    reflect.Type
}

type span struct{ offset, size int }

// rootOf returns the root of v's type and the pointer in v, which is nil if v is no valid target.
func (y *dialect) rootOf(v any) (*root, unsafe.Pointer) {
	words := mem.Unbox(v)
	r := y.roots.Find(words.Type)
	if r == nil {
		if v == nil {
			return nil, nil
		}
		r = y.roots.Load(v, y.compileRoot)
	}
	if r.plan == nil {
		return nil, nil
	}
	return r, words.Data
}

// Prepare makes the plan for decoding through the pointer v.
func Prepare(v any, o *Options) { o.dialect().rootOf(v) }

func (y *dialect) compileRoot(t reflect.Type) root {
	if t.Kind() != reflect.Pointer {
		return root{}
	}
	compiling.Lock()
	defer compiling.Unlock()
	r := root{plan: y.compile(t.Elem(), targetMode(t), lens{}), pointer: t}
	if r.survey(r.plan, map[*plan]bool{}) {
		r.plan = &plan{op: opForeign, typ: r.plan.typ}
		r.plan.compileForeign(0, lens{})
	}
	r.measure(r.plan, 0)
	return r
}

// survey sets callsUser, and reports whether p leads to a struct with a format option. Go 1.27
// loses its place in the input after refusing one, which only its own engine can reproduce.
func (r *root) survey(p *plan, seen map[*plan]bool) (hasFormat bool) {
	if p == nil || seen[p] {
		return false
	}
	seen[p] = true
	r.callsUser = r.callsUser || p.op.callsUser()
	if p.op == opForeign {
		return schema.TraitsOf(p.typ.Type)&schema.HasFormat != 0
	}
	if p.table != nil {
		r.survey(p.table.key, seen)
	}
	if p.union != nil {
		for _, v := range p.union.variants {
			hasFormat = r.survey(v.plan, seen) || hasFormat
		}
	}
	if p.object != nil {
		for _, f := range p.object.members() {
			hasFormat = r.survey(f.plan, seen) || hasFormat
		}
	}
	return r.survey(p.elem, seen) || hasFormat
}

// measure adds the value at offset to the footprint.
func (r *root) measure(p *plan, offset int) {
	if (p.op.callsUser() || p.op == opUnsupported || p.op == opInvalid) && !p.nilable() {
		return
	}
	if p.object == nil {
		r.cover(offset, p.typ.Type)
		return
	}
	for _, f := range p.object.members() {
		if via := f.info.Via; len(via) > 0 {
			r.cover(offset+int(via[0].Offset), reflect.PointerTo(via[0].Struct))
		} else {
			r.measure(f.plan, offset+int(f.info.Offset))
		}
	}
}

func (r *root) cover(offset int, t reflect.Type) {
	size := int(t.Size())
	if size == 0 {
		return
	}
	r.parts, r.size = append(r.parts, part{offset, t}), r.size+size
	// A gap that is smaller than the next field's alignment is padding, or a small field
	// that it does no harm to read.
	if n := len(r.spans); n > 0 && offset-(r.spans[n-1].offset+r.spans[n-1].size) < t.Align() {
		r.spans[n-1].size = offset + size - r.spans[n-1].offset
	} else {
		r.spans = append(r.spans, span{offset, size})
	}
}

// blank reports whether the target at p is zero, so that erase can take back what decoding
// wrote. It says no if finding out would cost more than validating inputSize bytes.
func (r *root) blank(p unsafe.Pointer, inputSize int) bool {
	if r.size/32 > inputSize+32 {
		return false
	}
	for _, s := range r.spans {
		if !mem.IsZero(unsafe.Add(p, s.offset), s.size) {
			return false
		}
	}
	return true
}

func (r *root) erase(p unsafe.Pointer) {
	for _, part := range r.parts {
		reflect.NewAt(part.typ, unsafe.Add(p, part.offset)).Elem().SetZero()
	}
}
