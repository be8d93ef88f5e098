package jsonenc

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

const (
	// cycleCheckDepth is the depth at which encoding/json starts to look for cycles. Starting at the
	// same place gives the same error, and costs ordinary values nothing.
	cycleCheckDepth = 1000
	// maxPathLength is where the search starts for cycles that add no depth; see addsNoDepth.
	maxPathLength = 10 * jsonscan.MaxDepth
)

// A visit is a pointer, slice or map that is being encoded.
type visit struct {
	typ    reflect.Type
	data   unsafe.Pointer
	length int
}

// lazyOps are ops that few values need.
type lazyOps struct{ first atomic.Pointer[op] }

// get compiles the ops on first use. Two goroutines may both do so, and either result will do.
func (l *lazyOps) get(compile func() (*op, int)) *op {
	if l.first.Load() == nil {
		compiling.Lock()
		defer compiling.Unlock()
		first, _ := compile()
		l.first.Store(first)
	}
	return l.first.Load()
}

// callDeep is call from cycleCheckDepth on. It goes one level at a time, to look for cycles at each.
func (e *encoder) callDeep(dst unsafe.Pointer, t *plan, p unsafe.Pointer, depth int) unsafe.Pointer {
	if t.reach == 0 { // it inlines nothing, so the usual ops will do
		return e.runDeep(dst, t.first, frame{base: p}, depth)
	}
	if e.plans.isV2() && depth >= cycleCheckDepth && t.key.mode&quoted == 0 {
		return e.viaStandard(dst, t.typ.Pointer(p), depth)
	}
	first := t.flat.get(func() (*op, int) { return e.plans.compile(t.key, true) })
	k := t.typ.Type.Kind()
	if k == reflect.Pointer || k == reflect.Slice {
		if !e.enter(dst, t.typ.At(p), depth) {
			return nil
		}
		return e.leave(e.runDeep(dst, first, frame{base: p}, depth))
	}
	if compat.V2 && depth >= jsonscan.MaxDepth {
		return e.failTooDeep(dst)
	}
	return e.runDeep(dst, first, frame{base: p}, depth)
}

// enter starts on the pointer, slice or map v, unless v lies within itself or too deep.
func (e *encoder) enter(dst unsafe.Pointer, v reflect.Value, depth int) bool {
	var key visit
	if depth >= cycleCheckDepth || len(e.path) > maxPathLength {
		key.data = v.UnsafePointer()
		if v.Kind() == reflect.Slice {
			key.length = v.Len()
		}
		// Go 1.26 tells pointers apart by their type too, but not maps and slices.
		if compat.V2 || v.Kind() == reflect.Pointer {
			key.typ = v.Type()
		}
		if _, ok := e.visited[key]; ok {
			e.failCycle(v)
			return false
		}
		if compat.V2 && depth >= jsonscan.MaxDepth && v.Kind() != reflect.Pointer && v.Len() > 0 {
			e.failTooDeep(dst)
			return false
		}
		if e.visited == nil {
			e.visited = map[visit]struct{}{}
		}
		e.visited[key] = struct{}{}
	}
	e.path = append(e.path, key)
	return true
}

// leave ends what enter has started last, and passes dst on.
func (e *encoder) leave(dst unsafe.Pointer) unsafe.Pointer {
	last := len(e.path) - 1
	delete(e.visited, e.path[last])
	e.path[last], e.path = visit{}, e.path[:last]
	if last == 0 && e.visited != nil {
		e.path, e.visited = nil, nil // they may be huge, and are seldom needed
	}
	return dst
}

// failCycle reports that v lies within itself.
func (e *encoder) failCycle(v reflect.Value) unsafe.Pointer {
	var value reflect.Value
	if !compat.V2 {
		value = reflect.ValueOf(v.Interface()) // v may lie in scratch space
	}
	return e.fail(compat.NewUnsupportedValueError(value, "encountered a cycle via "+v.Type().String()))
}

// failTooDeep gives Go 1.27's error for an array or object that would start at dst.
func (e *encoder) failTooDeep(dst unsafe.Pointer) unsafe.Pointer {
	_, err := compat.Marshal(nest(struct{}{}, jsonscan.MaxDepth))
	if _, offset := compat.AsSyntaxError(err); offset != nil {
		*offset += e.offset(dst) - jsonscan.MaxDepth
	}
	return e.fail(err)
}

// nest returns v inside depth arrays, which put depth bytes before it.
func nest(v any, depth int) any {
	for range depth {
		v = []any{v}
	}
	return v
}
