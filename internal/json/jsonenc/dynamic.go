package jsonenc

import (
	"cmp"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A boxedPlan says how to encode the data word of an interface.
type boxedPlan struct {
	plan    *plan      // of the dynamic type, unless pointee is set
	inWord  bool       // the word is the value, and not its address
	pointee *plan      // if the type is a pointer, of its target
	small   *smallPlan // of what the word points to, if it has one
	foreign bool       // the standard library would be given the whole value, and so Marshal may be its own
}

// behindPointer returns the depth of a pointer's target.
func behindPointer(depth int) int {
	if compat.V2 {
		return depth
	}
	return depth + 1
}

// compileBoxed is boxedPlanOf for the value of an ordinary interface, and takes the lock.
func (s *PlanSet) compileBoxed(t reflect.Type) boxedPlan {
	compiling.Lock()
	defer compiling.Unlock()
	if s.isV2() {
		return s.boxedPlanOf(t, fieldOverrides{}).withSmallPlan()
	}
	variant, err := schema.BoxedCase(t)
	if err != nil {
		c := compiler{plans: s}
		c.emitFunc(0, failingFunc(err))
		return boxedPlan{plan: &plan{first: c.finish()}}
	}
	overrides := fieldOverrides{variant: variant}
	r := s.boxedPlanOf(t, overrides).withSmallPlan()
	r.foreign = s.options == 0 && isQuickerInStandard(t, overrides)
	return r
}

func (r boxedPlan) withSmallPlan() boxedPlan {
	if !r.inWord {
		r.small = smallPlanOf(cmp.Or(r.pointee, r.plan))
	}
	return r
}

// namelessPlanOf returns the plan that writes v, which must not be nil, without the name that it may have in a union.
func (s *PlanSet) namelessPlanOf(v any) *boxedPlan {
	return s.namelessPlans.Load(v, func(t reflect.Type) boxedPlan {
		compiling.Lock()
		defer compiling.Unlock()
		return s.boxedPlanOf(t, fieldOverrides{})
	})
}

// boxedPlanOf skips the plan of a pointer where it can, since the data word is its target's address.
func (s *PlanSet) boxedPlanOf(t reflect.Type, overrides fieldOverrides) boxedPlan {
	if t.Kind() == reflect.Pointer && !addsNoDepth(t) {
		return boxedPlan{pointee: s.planOf(planKey{t.Elem(), targetMode(t, 0), overrides})}
	}
	return boxedPlan{plan: s.planOf(planKey{t, 0, overrides}), inWord: mem.PointerShaped(t)}
}

// Prepare makes the plan for the dynamic type of v, which must not be nil.
func (s *PlanSet) Prepare(v any) {
	commonMapPlans.Do(compileCommonMaps)
	s.boxedPlans.Load(v, s.compileBoxed)
}

// writeBoxed encodes v by r, or if that is nil by the usual plan of its dynamic type.
func (e *encoder) writeBoxed(dst unsafe.Pointer, v any, r *boxedPlan, depth int) unsafe.Pointer {
	words := mem.Unbox(v)
	if r == nil {
		r = e.plans.boxedPlans.Find(words.Type)
		if r == nil {
			if v == nil {
				return putNull(dst)
			}
			r = e.plans.boxedPlans.Load(v, e.plans.compileBoxed)
		}
	}
	switch {
	case r.pointee == nil && r.inWord:
		// The ops have read the word before they come to another interface, so one cell is enough.
		e.cell, e.scratch = words.Data, true
		return e.callBoxed(dst, r.plan, unsafe.Pointer(&e.cell), depth)
	case r.pointee == nil:
		return e.callBoxed(dst, r.plan, words.Data, depth)
	case words.Data == nil:
		return putNull(dst)
	case depth < cycleCheckDepth:
		return e.call(dst, r.pointee, words.Data, behindPointer(depth))
	case e.plans.isV2():
		return e.viaStandard(dst, new(v), depth)
	}
	if !e.enter(dst, reflect.ValueOf(v), depth) {
		return nil
	}
	return e.leave(e.call(dst, r.pointee, words.Data, behindPointer(depth)))
}

// callBoxed is call for a value that an interface holds. Go 1.26's depth doesn't count those,
// so they may nest without end at any depth.
func (e *encoder) callBoxed(dst unsafe.Pointer, t *plan, p unsafe.Pointer, depth int) unsafe.Pointer {
	if depth+t.reach > cycleCheckDepth {
		return e.callDeep(dst, t, p, depth)
	}
	return e.runDeep(dst, t.first, frame{base: p}, depth)
}

// writeAny encodes v, with short cuts for the types that decoding produces.
func (e *encoder) writeAny(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	switch x := v.(type) {
	case nil:
		return putNull(dst)
	case string:
		return e.quote(dst, x)
	case float64:
		end := number.PutFloat(dst, x)
		if end != nil {
			return end
		}
	case bool:
		return putBool(dst, x)
	case int:
		return number.PutInt(dst, int64(x))
	case map[string]any:
		if depth < cycleCheckDepth {
			return e.anyMap(dst, x, depth)
		}
	case []any:
		if depth < cycleCheckDepth {
			return e.list(dst, x, depth)
		}
	}
	return e.writeBoxed(dst, v, nil, depth)
}

// list encodes a []any without a plan. It looks for no cycle, so depth must be below cycleCheckDepth.
func (e *encoder) list(dst unsafe.Pointer, items []any, depth int) unsafe.Pointer {
	if items == nil {
		return e.putNil(dst, "[]")
	}
	if len(items) == 0 {
		return putEmpty(dst, '[')
	}
	separator := byte('[')
	for _, v := range items {
		dst = e.writeAny(mem.Put(e.reserve(dst, 0), separator), v, depth+1)
		if dst == nil {
			return nil
		}
		separator = ','
	}
	return mem.Put(e.reserve(dst, 0), ']')
}

// interfaceFunc encodes an interface that has methods.
func interfaceFunc(iface reflect.Type) encodeFunc {
	t, kind := mem.TypeOf(iface), methodOf(iface, false)
	standard := standardFunc(iface, 0)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := t.At(p).Interface()
		switch {
		case v == nil || kind == noMethod || isOwn(v):
		case !compat.V2: // Go 1.26 goes by the methods of the interface, and not of its value
			return e.callMethod(dst, kind, v, iface, depth)
		case mem.Unbox(v).Data == nil && reflect.TypeOf(v).Kind() == reflect.Pointer:
			return standard(e, dst, p, depth) // Go 1.27 then calls the method, through a wrapper
		}
		return e.writeAny(dst, v, depth)
	}
}

// isOwn reports whether brisk may have a better way with v than the method of its interface.
func isOwn(v any) bool {
	_, appends := v.(schema.Appender)
	t := schema.Indirect(reflect.TypeOf(v))
	return appends || schema.IsOptional(t) || schema.IsMasked(t) || schema.AnyText() && schema.RegisteredText(t) != nil
}
