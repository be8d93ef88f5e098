package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file leads from the argument of Unmarshal to its plan. Roots are found by the type word of
// that interface, with no lock and no reflection.

// A root says how to decode through a pointer that arrives in an interface.
type root struct {
	plan      *plan // of the target; nil if the type is no pointer
	pointer   reflect.Type
	callsUser bool // decoding into a zero target may call a user's method
	streams   bool // it may be an UnmarshalJSONFrom
	plain     bool // the standard library knows all that the type has
	rival     *rivalry
	v2        *PlansV2
}

// rootOf returns the root of v's type and the pointer in v, which is nil if v is no valid target.
func (set *planSet) rootOf(v any) (*root, unsafe.Pointer) {
	words := mem.Unbox(v)
	r := set.roots.Find(words.Type)
	if r == nil {
		if v == nil {
			return nil, nil
		}
		r = set.roots.Load(v, set.compileRoot)
	}
	if r.plan == nil {
		return nil, nil
	}
	return r, words.Data
}

// Prepare makes the plan for decoding through the pointer v.
func Prepare(v any, o *Options) { o.planSet().rootOf(v) }

// compileRoot makes the root of t, which has no plan unless t is a pointer.
func (set *planSet) compileRoot(t reflect.Type) root {
	if t.Kind() != reflect.Pointer {
		return root{}
	}
	compiling.Lock()
	defer compiling.Unlock()
	r := root{plan: set.compile(t.Elem(), targetMode(t), fieldOverrides{}), pointer: t, rival: new(rivalry), v2: set.v2}
	if r.survey() && set.v2 == nil {
		r.plan = &plan{op: opStandard, typ: r.plan.typ}
		r.plan.compileForStandard(0, fieldOverrides{})
	}
	r.plain = r.streams && schema.TraitsOf(t)&schema.MayHaveAdditions == 0
	return r
}

// survey sets callsUser and streams, and reports whether the plan leads to a struct with a format option. Go 1.27
// loses its place in the input after refusing one, which only its own engine can reproduce.
func (r *root) survey() (hasFormat bool) {
	for p, enter := range schema.Walk(r.plan) {
		if p == nil {
			continue
		}
		r.callsUser = r.callsUser || p.op.callsUser() || p.slab != nil && p.slab.Exposed()
		if p.op == opStandard {
			r.streams = r.streams || schema.Has(p.typ.Type, compat.UnmarshalerFrom)
			hasFormat = hasFormat || schema.TraitsOf(p.typ.Type)&schema.HasFormat != 0
			continue
		}
		enter(p.elem)
		if p.mapPlan != nil {
			enter(p.mapPlan.key)
		}
		if p.union != nil {
			for _, v := range p.union.variants {
				enter(v.plan)
			}
		}
		if p.object != nil {
			for _, f := range p.object.members() {
				enter(f.plan)
			}
		}
	}
	return hasFormat
}
