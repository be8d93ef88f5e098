package jsonenc

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A root says how to encode the data word of an interface.
type root struct {
	plan    *plan // of the dynamic type, unless pointee is set
	inWord  bool  // the word is the value, and not its address
	pointee *plan // if the type is a pointer, of its target
}

// behindPointer returns the depth of a pointer's target.
func behindPointer(depth int) int {
	if compat.V2 {
		return depth
	}
	return depth + 1
}

func (s *Style) compileRoot(t reflect.Type) root {
	compiling.Lock()
	defer compiling.Unlock()
	return s.rootOf(t, lens{})
}

func (s *Style) rootOf(t reflect.Type, l lens) root {
	if t.Kind() == reflect.Pointer && !isHop(t) {
		return root{pointee: s.planOf(planKey{t.Elem(), targetMode(t, 0), l})}
	}
	return root{plan: s.planOf(planKey{t, 0, l}), inWord: mem.PointerShaped(t)}
}

// Prepare makes the plan for the dynamic type of v, which must not be nil.
func (s *Style) Prepare(v any) {
	shapedTables.Do(prepareShaped)
	s.roots.Load(v, s.compileRoot)
}

// typed encodes v by r, or if that is nil by the usual plan of its dynamic type.
func (e *encoder) typed(dst unsafe.Pointer, v any, r *root, depth int) unsafe.Pointer {
	words := mem.Unbox(v)
	if r == nil {
		if r = e.style.roots.Find(words.Type); r == nil {
			if v == nil {
				return putNull(dst)
			}
			r = e.style.roots.Load(v, e.style.compileRoot)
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
	case depth < watchFrom:
		return e.call(dst, r.pointee, words.Data, behindPointer(depth))
	}
	if !e.enter(dst, reflect.ValueOf(v), depth) {
		return nil
	}
	return e.leave(e.call(dst, r.pointee, words.Data, behindPointer(depth)))
}

// callBoxed is call for a value that an interface holds. Go 1.26's depth doesn't count those,
// so they may nest without end at any depth.
func (e *encoder) callBoxed(dst unsafe.Pointer, t *plan, p unsafe.Pointer, depth int) unsafe.Pointer {
	if depth+t.reach > watchFrom {
		return e.watched(dst, t, p, depth)
	}
	return e.runDeep(dst, t.first, frame{base: p}, depth)
}

// dynamic encodes v, with short cuts for the types that decoding produces.
func (e *encoder) dynamic(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	switch x := v.(type) {
	case nil:
		return putNull(dst)
	case string:
		return e.quote(dst, x)
	case float64:
		if end := number.PutFloat(dst, x); end != nil {
			return end
		}
	case bool:
		return putBool(dst, x)
	case int:
		return number.PutInt(dst, int64(x))
	case map[string]any:
		if depth < watchFrom {
			return e.anyMap(dst, x, depth)
		}
	case []any:
		if depth < watchFrom {
			return e.list(dst, x, depth)
		}
	}
	return e.typed(dst, v, nil, depth)
}

func (e *encoder) list(dst unsafe.Pointer, items []any, depth int) unsafe.Pointer {
	if items == nil {
		return e.putNil(dst, "[]")
	}
	if len(items) == 0 {
		return putEmpty(dst, '[')
	}
	separator := byte('[')
	for _, v := range items {
		if dst = e.dynamic(mem.Put(e.reserve(dst, 0), separator), v, depth+1); dst == nil {
			return nil
		}
		separator = ','
	}
	return mem.Put(e.reserve(dst, 0), ']')
}

// interfaceLeaf encodes an interface that has methods.
func interfaceLeaf(iface reflect.Type) leaf {
	t, kind := mem.TypeOf(iface), methodOf(iface, false)
	foreign := foreignLeaf(iface, 0)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := t.At(p).Interface()
		switch {
		case v == nil || kind == noMethod || isOwn(v):
		case !compat.V2: // Go 1.26 goes by the methods of the interface, and not of its value
			return e.callMethod(dst, kind, v, iface, depth)
		case mem.Unbox(v).Data == nil && reflect.TypeOf(v).Kind() == reflect.Pointer:
			return foreign(e, dst, p, depth) // Go 1.27 then calls the method, through a wrapper
		}
		return e.dynamic(dst, v, depth)
	}
}

// isOwn reports whether brisk may have a better way with v than the method of its interface.
func isOwn(v any) bool {
	_, appends := v.(schema.Appender)
	t := schema.Indirect(reflect.TypeOf(v))
	return appends || schema.IsOptional(t) || schema.IsMasked(t)
}
