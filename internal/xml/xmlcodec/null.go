package xmlcodec

import (
	"bytes"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

const instanceSpace = "http://www.w3.org/2001/XMLSchema-instance"

// isNil reports whether the element that has just started has xsi:nil, and t doesn't see to that itself.
func (d *decoder) isNil(t *plan) bool {
	for i := range d.Attrs {
		a := &d.Attrs[i]
		if !a.HasPrefix() || string(a.Local()) != "nil" {
			continue
		}
		space, value := d.SpaceOf(&a.Name), string(bytes.TrimSpace(a.Value))
		if (space == instanceSpace || space == "xsi") && (value == "true" || value == "1") {
			core := t.core()
			return core.op != opName && (core.op != opStruct || !core.readsNil)
		}
	}
	return false
}

func (t *plan) isNullable() bool {
	for t.op == opSlice {
		t = t.elem
	}
	return t.op == opPointer || t.op == opOptional
}

// null decodes an element that is nil. It keeps its place in a list, and its attributes in a struct.
func (d *decoder) null(t *plan, p unsafe.Pointer) bool {
	for t.op == opSlice || t.op == opPointer && t.elem.op == opSlice {
		t, p = t.elem, d.enter(t, p)
	}
	if t.op == opMethod {
		return d.callUnmarshalXML(t.typ.Pointer(p))
	}
	t.typ.At(p).SetZero()
	switch t.op {
	case opOptional:
		*(*schema.Presence)(p) = schema.Null
	case opStruct:
		r, doubts := d.begin(t.structPlan, p), len(d.doubts)
		if !d.head(&r) || !d.settleDoubts(doubts) {
			return false
		}
		d.ranks = d.ranks[:r.ranks]
	}
	at := d.here()
	text, _, ok := d.allText()
	return ok && (isBlank(text) || d.reject(at, "the element is nil, but has text", nil))
}
