package jsonenc

import (
	"encoding/json"
	"errors"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/jsonscan"
)

const (
	// watchFrom is the depth at which encoding/json starts to look for cycles. Starting at the
	// same place gives the same error, and costs ordinary values nothing.
	watchFrom = 1000
	// maxHops is where the watch starts for cycles that add no depth; see isHop.
	maxHops = 10 * jsonscan.MaxDepth
)

// A visit is a pointer, slice or map that is being encoded.
type visit struct {
	typ    reflect.Type
	data   unsafe.Pointer
	length int
}

// watched is call for a value that lies deep. It goes one level at a time.
func (e *encoder) watched(dst unsafe.Pointer, t *plan, p unsafe.Pointer, depth int) unsafe.Pointer {
	first := t.first
	if t.reach > 0 {
		if first = t.flat.Load(); first == nil {
			compiling.Lock()
			first, _ = e.style.compile(t.key, true)
			compiling.Unlock()
			t.flat.Store(first)
		}
		switch v := t.typ.At(p); {
		case v.Kind() == reflect.Pointer || v.Kind() == reflect.Slice:
			return e.visiting(dst, v, depth, func() unsafe.Pointer { return e.run(dst, first, frame{base: p}, depth) })
		case compat.V2 && depth >= jsonscan.MaxDepth:
			return e.tooDeep(dst)
		}
	}
	return e.run(dst, first, frame{base: p}, depth)
}

// visiting calls encode for the pointer, slice or map v, unless v lies within itself or too deep.
func (e *encoder) visiting(dst unsafe.Pointer, v reflect.Value, depth int, encode func() unsafe.Pointer) unsafe.Pointer {
	if depth >= watchFrom || e.hops > maxHops {
		key := visit{data: v.UnsafePointer()}
		if v.Kind() == reflect.Slice {
			key.length = v.Len()
		}
		if compat.V2 || v.Kind() == reflect.Pointer {
			key.typ = v.Type()
		}
		if _, seen := e.visited[key]; seen {
			return e.cycle(v)
		}
		if compat.V2 && depth >= jsonscan.MaxDepth && v.Kind() != reflect.Pointer && v.Len() > 0 {
			return e.tooDeep(dst)
		}
		if e.visited == nil {
			e.visited = map[visit]struct{}{}
			defer func() { e.visited = nil }()
		}
		e.visited[key] = struct{}{}
		defer delete(e.visited, key)
	}
	e.hops++
	dst = encode()
	e.hops--
	return dst
}

func (e *encoder) cycle(v reflect.Value) unsafe.Pointer {
	err := &json.UnsupportedValueError{Str: "encountered a cycle via " + v.Type().String()}
	if !compat.V2 {
		err.Value = reflect.ValueOf(v.Interface()) // v may lie in scratch space
	}
	return e.fail(err)
}

// tooDeep gives Go 1.27's error for an array or object that would start at dst.
func (e *encoder) tooDeep(dst unsafe.Pointer) unsafe.Pointer {
	_, err := json.Marshal(nest(struct{}{}, jsonscan.MaxDepth))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset += int64(e.used(dst) - jsonscan.MaxDepth)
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
