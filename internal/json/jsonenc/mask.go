package jsonenc

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A maskedKey finds a boxedPlan among a mask's plans.
type maskedKey struct {
	plans *PlanSet
	typ   unsafe.Pointer
}

// writeMasked encodes a brisk.Masked.
func writeMasked(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
	m := (*schema.Masked)(p)
	if m.Mask == nil || m.Value == nil {
		return e.writeAny(dst, m.Value, depth)
	}
	r, ok := m.Mask.Plans.Load(maskedKey{e.plans, mem.Unbox(m.Value).Type})
	if !ok {
		if err := m.Mask.Check(reflect.TypeOf(m.Value)); err != nil {
			return e.fail(err)
		}
		r = e.plans.compileMasked(m)
	}
	return e.writeBoxed(dst, m.Value, r.(*boxedPlan), depth)
}

// compileMasked stores the plan in the mask, so that it goes when the mask does.
func (s *PlanSet) compileMasked(m *schema.Masked) *boxedPlan {
	compiling.Lock()
	defer compiling.Unlock()
	r := new(s.boxedPlanOf(reflect.TypeOf(m.Value), fieldOverrides{mask: m.Mask}))
	m.Mask.Plans.Store(maskedKey{s, mem.Unbox(m.Value).Type}, r)
	return r
}
