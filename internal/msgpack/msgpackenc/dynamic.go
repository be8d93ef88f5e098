package msgpackenc

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A root says how to write the value in an interface.
type root struct {
	plan *plan
	word word
	flat flat // if the data word is the address of one
}

// A word is what the data word of an interface is good for.
type word uint8

const (
	address word = iota // of the value
	pointer             // it is the value, and so the address of what plan.elem describes
	mapWord             // it is the value, a map
	useless             // the value needs an address of its own
)

func (s *style) compileRoot(t reflect.Type) root {
	compiling.Lock()
	defer compiling.Unlock()
	r := root{plan: s.planOf(t)}
	target := r.plan
	switch {
	case r.plan.op == opPointer:
		r.word, target = pointer, r.plan.elem
	case r.plan.table != nil:
		r.word = mapWord
	case mem.PointerShaped(t) || exposed(t):
		r.word = useless
	}
	if r.word != useless {
		r.flat = flatten(target)
	}
	return r
}

// rootOf returns the root of v, which isn't nil.
func (s *style) rootOf(v any) *root {
	if r := s.roots.Find(mem.Unbox(v).Type); r != nil {
		return r
	}
	return s.roots.Load(v, s.compileRoot)
}

// typed writes v by the plan of its dynamic type.
func (e *encoder) typed(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	if v == nil {
		return mem.Put(dst, wire.NilByte)
	}
	r := e.style.rootOf(v)
	return e.boxed(dst, v, r.plan, r.word, depth)
}

func (e *encoder) boxed(dst unsafe.Pointer, v any, t *plan, w word, depth int) unsafe.Pointer {
	p := mem.Unbox(v).Data
	switch w {
	case pointer:
		if t = t.elem; p == nil {
			return mem.Put(dst, wire.NilByte)
		}
	case mapWord:
		e.cell, e.dirty = p, true
		p = unsafe.Pointer(&e.cell)
	case useless:
		p = t.typ.New()
		t.typ.At(p).Set(reflect.ValueOf(v))
	}
	if e.hops++; e.hops > maxHops {
		return e.fail(errCycle)
	}
	dst = e.value(dst, p, t, depth)
	e.hops--
	return dst
}

// dynamic is typed, with short cuts for the types that decoding produces.
func (e *encoder) dynamic(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	switch x := v.(type) {
	case string:
		return e.str(dst, x)
	case float64:
		return wire.PutFloat64(dst, math.Float64bits(x))
	case int64:
		return wire.PutInt(dst, x)
	case int:
		return wire.PutInt(dst, int64(x))
	case bool:
		return wire.PutBool(dst, x)
	case map[string]any:
		if x != nil && !e.sorted {
			return e.anyMap(dst, x, depth)
		}
	}
	return e.typed(dst, v, depth)
}
