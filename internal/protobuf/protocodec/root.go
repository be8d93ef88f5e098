package protocodec

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A root says how the data word of an interface leads to a message.
type root struct {
	message *message // nil for a Masked, or with err
	typ     reflect.Type
	pointer bool // the type is one
	twice   bool // and points to another
	inWord  bool // the data word is the struct itself
	// flatSteps is set if the data word points to a flat message, which assembly alone may well encode.
	flatSteps []field
	err       error
}

var roots mem.TypeCache[root]

// rootOf returns the root of v, which must not be nil.
func rootOf(v any) *root {
	if r := roots.Find(mem.Unbox(v).Type); r != nil {
		return r
	}
	return roots.Load(v, newRoot)
}

func newRoot(t reflect.Type) root {
	r := root{typ: t}
	if r.pointer = t.Kind() == reflect.Pointer; r.pointer {
		if t = t.Elem(); t.Kind() == reflect.Pointer {
			r.twice, t = true, t.Elem()
		}
	}
	if schema.IsMasked(t) {
		return r
	}
	r.inWord = !r.pointer && mem.PointerShaped(t)
	r.message, r.err = planOf(t)
	if r.err == nil && r.message.flat && !r.twice && !r.inWord && simd.AVX2() {
		r.flatSteps = r.message.steps
	}
	return r
}

// Prewarm makes the plan for the struct that v leads to, and for its mask if it has one. v must not be nil.
func Prewarm(v any) error {
	m := rootOf(v).message
	if m == nil {
		_, err := Size(v) // of a Masked, only the value tells what plans it needs
		return err
	}
	for _, t := range []reflect.Type{m.typ.Type, reflect.PointerTo(m.typ.Type), reflect.PointerTo(reflect.PointerTo(m.typ.Type))} {
		rootOf(reflect.Zero(t).Interface())
	}
	return nil
}
