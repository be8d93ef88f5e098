package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// This file lets a text be decoded in one pass, and still leave the target untouched if it has a syntax error.
//
// Only zeros may be written over before the text is known to be valid, since only those can be put
// back. So each part of the caller's target is claimed just before its value is decoded: if it
// isn't zero, the whole text is validated first. After a syntax error, the text is walked again, and
// what it named is zeroed. Nothing else is read or written, as another goroutine may be using it.
//
// What lies behind a nil pointer, slice or map is new, and needs no claim.

// A guard is the caller's target, for as long as the text is not known to be valid.
type guard struct {
	start, size uintptr // size is 0 once nothing needs a claim
	claimedTo   int     // every value that starts before this offset has been claimed
}

// covers reports whether what is at p needs a claim.
func (g *guard) covers(p unsafe.Pointer) bool { return uintptr(p)-g.start < g.size }

// claim reports whether the value at i may be decoded into p, a part of the guarded target.
// If it may not, the text is broken.
func (d *decoder) claim(i int, p unsafe.Pointer, t *plan) bool {
	if t.isStruct() || t.isOnePiece() && mem.IsZero(p, t.size) {
		d.guard.claimedTo = i + 1
		return true
	}
	return d.validate()
}

// claimField is claim for the field f of the struct at p.
func (d *decoder) claimField(i int, p unsafe.Pointer, f *field) bool {
	switch {
	case f.op != opSlowField:
		return d.claim(i, unsafe.Add(p, f.offset), f.plan)
	case len(f.info.Via) > 0:
		if *firstLink(p, f) != nil {
			return d.validate()
		}
	case f.plan != nil:
		return d.claim(i, unsafe.Add(p, f.info.Offset), f.plan)
	}
	d.guard.claimedTo = i + 1
	return true
}

// firstLink returns the embedded pointer, in the struct at p, that the field f lies behind.
func firstLink(p unsafe.Pointer, f *field) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(p, f.info.Via[0].Offset))
}

// isStruct reports whether t's fields are claimed one by one.
func (p *plan) isStruct() bool { return p.op == opStruct || p.op == opTrackedStruct }

// isOnePiece reports whether naming a value of t's type names all of it. That isn't so if it has
// fields, or if a method decides what is touched.
func (p *plan) isOnePiece() bool {
	switch p.op {
	case opArray, opOptional:
		return p.elem.isOnePiece()
	case opFunc:
		return p.object == nil
	case opStruct, opTrackedStruct, opUnmarshaler, opText, opStandard, opInvalid, opUnsupported:
		return false
	}
	return true
}

// undoAll zeroes what has been claimed of the target at p.
func (d *decoder) undoAll(p unsafe.Pointer) {
	d.depth = 0
	d.Unwatch()
	d.undo(d.start, p, d.root.plan)
	d.fault = fault{} // the walk meets the unknown fields again
}

// undo zeroes what the value at i has claimed of the target at p.
func (d *decoder) undo(i int, p unsafe.Pointer, t *plan) {
	c, i := d.Peek(i)
	switch {
	case i >= d.guard.claimedTo:
	case !t.isStruct():
		reflect.NewAt(t.typ.Type, p).Elem().SetZero()
	case c == '{':
		d.undoMembers(i, p, t)
	}
}

// undoMembers is undo for the object whose brace is at i. It stops where decoding did, or before.
func (d *decoder) undoMembers(i int, p unsafe.Pointer, t *plan) {
	for {
		var f *field
		_, i = d.Peek(i + 1) // past the brace or the comma
		f, i = d.member(i, t.object)
		_, i = d.Peek(i)
		if f == nil || i >= d.guard.claimedTo {
			return
		}
		if len(f.info.Via) > 0 {
			*firstLink(p, f) = nil
		} else if f.plan != nil {
			d.undo(i, unsafe.Add(p, f.info.Offset), f.plan)
		}
		var c byte
		c, i = d.Peek(d.skip(i))
		if c != ',' {
			return
		}
	}
}
