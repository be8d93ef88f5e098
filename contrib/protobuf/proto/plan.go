package proto

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// A plan is how the engine serves one type of message. The zero value leaves the type to the official runtime.
type plan struct {
	protocodec.Generated
	usable   bool
	resetter mem.Methods
	// The bytes of the struct from first to size are all zero in an empty message.
	first, size int
}

type resetter interface{ Reset() }

var plans mem.TypeCache[plan]

// planOf returns the plan of m and the address of its struct, or nil if m is for the official runtime.
func planOf(m Message) (*plan, unsafe.Pointer) {
	words := mem.Unbox(m)
	if words.Data == nil {
		return nil, nil
	}
	found := plans.Find(words.Type)
	if found == nil {
		found = plans.Load(m, newPlan)
	}
	if !found.usable {
		return nil, nil
	}
	return found, words.Data
}

func newPlan(t reflect.Type) plan {
	m := layout.Of(t)
	if m == nil || !t.Implements(reflect.TypeFor[resetter]()) {
		return plan{}
	}
	return plan{
		Generated: protocodec.PlanGenerated(describe(m)),
		usable:    true,
		resetter:  mem.MethodsOf[resetter](m.Type),
		first:     int(t.Elem().Field(1).Offset), // after the runtime's state
		size:      int(t.Elem().Size()),
	}
}

func (t *plan) reset(p unsafe.Pointer) { mem.Bind[resetter](t.resetter, p).Reset() }

func (t *plan) isEmpty(p unsafe.Pointer) bool {
	return mem.IsZero(unsafe.Add(p, t.first), t.size-t.first)
}
