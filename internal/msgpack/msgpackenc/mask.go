package msgpackenc

import (
	"fmt"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A maskKey is the plan that a masked one is made from, as a key of Mask.Plans.
type maskKey struct{ whole *plan }

type maskedPlan struct {
	plan *plan
	err  error
}

func (e *encoder) masked(dst unsafe.Pointer, m *schema.Masked, depth int) unsafe.Pointer {
	if m.Value == nil {
		return e.typed(dst, nil, depth)
	}
	r := e.style.rootOf(m.Value)
	t := r.plan
	if m.Mask != nil {
		var err error
		if t, err = narrowed(t, m.Mask); err != nil {
			return e.fail(err)
		}
	}
	return e.boxed(dst, m.Value, t, r.word, depth)
}

// narrowed returns a plan that writes only what mask selects. It shares the plans of
// the fields that are selected whole, and is kept by the mask alone.
func narrowed(whole *plan, mask *schema.Mask) (*plan, error) {
	found, ok := mask.Plans.Load(maskKey{whole})
	if !ok {
		made := maskedPlan{err: mask.Check(whole.typ.Type)}
		if made.err == nil {
			made.plan, made.err = narrow(whole, mask)
		}
		found, _ = mask.Plans.LoadOrStore(maskKey{whole}, made)
	}
	return found.(maskedPlan).plan, found.(maskedPlan).err
}

func narrow(whole *plan, mask *schema.Mask) (_ *plan, err error) {
	p := *whole
	switch {
	case p.op == opFail:
		return nil, p.err
	case p.op == opMethod || p.op == opWrapper:
		return nil, fmt.Errorf("a field mask can't be applied to %v, which marshals itself", p.typ.Type)
	case p.pinned:
		return nil, fmt.Errorf("a field mask can't be applied to %v, which is written as an array", p.typ.Type)
	case p.elem != nil:
		p.elem, err = narrow(p.elem, mask)
		return &p, err
	case p.op != opStruct:
		return nil, fmt.Errorf("a field mask can't be applied to %v", p.typ.Type)
	}
	var fields []field
	for _, f := range whole.fields {
		inner, selected := mask.Select(f.info.Index)
		if !selected {
			continue
		}
		if inner != nil {
			if f.plan, err = narrowed(f.plan, inner); err != nil {
				return nil, inField(err, whole, &f)
			}
		}
		fields = append(fields, field{info: f.info, plan: f.plan})
	}
	p.object = newObject(fields, false) // only a map can leave fields out
	return &p, nil
}
