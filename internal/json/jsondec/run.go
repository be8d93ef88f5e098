package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file drives the assembly, which decodes runs of plain members and elements. It judges
// nothing: at a nested value, an escape or an error it stops, and the Go code takes one step.

// A run is how far the assembly has come.
type run struct {
	at     int
	place  place
	field  *field         // the one at hand if the place is atValue, and else the one expected next
	target unsafe.Pointer // the struct or the element at hand
	plan   *plan          // of the target
	left   int            // targets that lie in a row from this one on

	// The white space that was last seen before a key, and before a brace.
	inner, outer int //nolint:unused // only the assembly needs them
}

// A place is what comes next in an object.
type place uint8

const (
	atKey place = iota
	afterValue
	atValue
	atUnknown // the value of a member that has no field
)

// debts lists the pointers into the present chunk that the assembly has left for Go to store,
// since it has no write barrier. The target and the chunk keep both ends alive.
type debts struct {
	n    int
	list [maxDebts]debt
}

type debt struct{ slot, value uintptr }

const maxDebts = 64

// pay stores the pointers, whose slots lie in the same allocation as p. That is never on a stack,
// which could have moved: every target escapes.
func (d *decoder) pay(p unsafe.Pointer) {
	for _, owed := range d.owed.list[:d.owed.n] {
		*(*unsafe.Pointer)(unsafe.Add(p, owed.slot-uintptr(p))) = d.memory.At(owed.value)
	}
	d.owed.n = 0
}

// objects decodes the object whose brace is at i into the struct at p. It may go on with the objects
// that follow after commas, and the structs that follow p, up to most in all. It returns their number.
func (d *decoder) objects(i int, p unsafe.Pointer, t *plan, most int) (end, count int) {
	if d.enter() {
		return d.fail(), 1
	}
	c, i := d.Peek(i + 1)
	if c == '}' {
		return d.leave(i, true), 1
	}
	var r run
	r.at, r.field, r.target, r.plan, r.left = i, unsafe.SliceData(t.object.fields), p, t, most
	for {
		if runMembers(d, &r); d.owed.n > 0 {
			d.pay(p)
		}
		c, i = d.Peek(r.at)
		switch f := r.field; r.place {
		case atValue:
			for {
				start := i
				if q := unsafe.Add(r.target, f.offset); f.op == opStruct && c == '{' {
					i, _ = d.objects(i, q, f.plan, 1)
				} else if f.op == opSlice && c == '[' {
					i = d.slice(i, (*mem.Slice)(q), f.plan)
				} else if f.op == opRoundabout {
					i = d.roundabout(i, r.target, t, f)
				} else {
					i = d.value(i, q, f.plan)
				}
				if !compat.V2 && d.fault.at >= start {
					d.place(t, f)
				}
				// A visit to the assembly costs more than one key, so Go goes on if the next value is its own too.
				if f = f.next(); f.op <= opBool || d.At(i) != ',' || !f.leads(d.Base, i+1) {
					break
				}
				c, i = d.Peek(i + 1 + f.width)
			}
			if d.At(i) == '}' && r.left == 1 {
				return d.leave(i, true), most
			}
			r.at, r.field, r.place = i, f, afterValue
		case afterValue:
			if c != ',' {
				return d.leave(i, c == '}'), most - r.left + 1
			}
			_, r.at = d.Peek(i + 1)
			r.place = atKey
		case atKey:
			if f, i = d.member(i, t.object); f == nil {
				return d.leave(i, d.At(i) == '}'), most - r.left + 1
			}
			_, r.at = d.Peek(i)
			r.field, r.place = f, atValue
		case atUnknown:
			r.at, r.place = d.skip(i), afterValue
		}
	}
}

// fitsRuns reports whether elements takes t: a string, a number, or a short array of numbers.
func fitsRuns(t *plan) bool {
	const shortArray = 64
	if t.op == opArray && t.length > 0 && t.length <= shortArray && t.elem.op != opString {
		t = t.elem
	}
	return simd.AVX2() && (t.op == opString || t.op == opInteger || t.op == opFloat64 || t.op == opFloat32)
}

// elements decodes the plain values from i on, with commas between them, into a row of targets
// that starts at p. It returns the end of the last and their number, which may be from 0 to most.
func (d *decoder) elements(i int, p unsafe.Pointer, t *plan, most int) (end, count int) {
	if t.op == opArray && d.depth >= jsonscan.MaxDepth {
		return i, 0
	}
	var r run
	r.at, r.target, r.plan, r.left = i, p, t, most
	runElements(d, &r)
	d.pay(p)
	return r.at, most - r.left
}
