package jsonenc

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// optional emits a brisk.Optional. Its value always counts as addressable, as it does when
// another library calls MarshalJSON, so one that isn't may have to be copied.
func (c *compiler) optional(t reflect.Type, offset int, m mode) {
	elem, at, _ := schema.OptionalOf(t)
	if elem.Size() == 0 {
		at = 0 // such a value may lie at the very end of its frame
	}
	c.open = append(c.open, t)
	c.branch(opPresent, offset, nil, func(int) {
		if m&addressable != 0 || !wantsAddress(elem) {
			c.value(elem, offset+at, m)
			return
		}
		plan := c.plans.planOf(planKey{elem, addressable, c.overrides})
		typ := mem.TypeOf(elem)
		c.emitFunc(offset+at, func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			clone := typ.New()
			typ.At(clone).Set(typ.At(p))
			return e.call(dst, plan, clone, depth)
		})
	})
	c.open = c.open[:len(c.open)-1]
}

// refuseAbsent comes before an Optional that can't be left out.
func refuseAbsent(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
	if *(*schema.Presence)(p) == schema.Absent {
		return e.fail(fmt.Errorf("json: %w", schema.ErrAbsent))
	}
	return dst
}

// wantsAddress reports whether a value of type t is encoded otherwise when it is addressable.
func wantsAddress(root reflect.Type) bool {
	for t, enter := range schema.Walk(root) {
		switch {
		case isReference(t):
		case schema.Appends(t, true):
			if !schema.Appends(t, false) {
				return true
			}
		case methodOf(t, true) != methodOf(t, false):
			return true
		case methodOf(t, true) != noMethod:
		case t.Kind() == reflect.Array:
			enter(t.Elem())
		case t.Kind() == reflect.Struct:
			enter(schema.Resolve(t, schema.JSON).InlineTypes()...)
		}
	}
	return false
}
