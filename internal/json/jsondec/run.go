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
	next   step
	checks checks
	field  *field         // the one at hand if next is atValue, and else the one expected next
	target unsafe.Pointer // the struct or the element at hand
	plan   *plan          // of the target
	left   int            // targets that lie in a row from this one on
	had    fieldSet       // of the object at hand, if checks has unique

	// The lengths of the white space that was last seen before a key, and before a brace.
	keyIndent, braceIndent int //nolint:unused // only the assembly needs them
}

// checks are what a run must do before it takes a field's value.
type checks uint8

const (
	guarded checks = 1 << iota // the target is the caller's, and its fields must be claimed; see guard
	unique                     // the field must not have had a value
)

// A step is what comes next in an object. The assembly relies on the order.
type step uint8

const (
	atKey step = iota
	afterValue
	atValue
	atUnknown  // the value of a member that has no field
	atRepeated // the value of a field that has had one
)

// objects decodes the object whose brace is at i into the struct at p. It may go on with the objects
// that follow after commas, and the structs that follow p, up to most in all. It returns their number.
func (d *decoder) objects(i int, p unsafe.Pointer, t *plan, most int) (end, count int) {
	if d.enter() {
		return d.markBroken(), 1
	}
	c, i := d.Peek(i + 1)
	if c == '}' {
		return d.leave(i, true), 1
	}
	var r run
	r.at, r.field, r.target, r.plan, r.left = i, unsafe.SliceData(t.object.fields), p, t, most
	if d.guard.covers(p) {
		r.checks = guarded
	}
	if d.has(UniqueKeys) {
		r.checks |= unique
		r.had = d.emptyFieldSet(t.object)
	}
	for {
		runMembers(d, &r)
		if d.pending.count > 0 {
			if r.next == atValue {
				d.cancelPending(p, r.at)
			}
			d.flushPending(p)
		}
		if r.checks&guarded != 0 && !d.broken {
			d.guard.claimedTo = r.at
		}
		// The assembly has stopped. Go takes one step, and hands the run back.
		c, i = d.Peek(r.at)
		switch f := r.field; r.next {
		case atValue:
			for {
				if r.checks&guarded != 0 {
					if !d.claimField(i, p, f) {
						return d.Len, 1
					}
					if d.validated {
						r.checks &^= guarded
					}
				}
				start := i
				switch q := unsafe.Add(r.target, f.offset); {
				case f.op == opStruct && c == '{':
					i, _ = d.objects(i, q, f.plan, 1)
				case f.op == opSlice && c == '[':
					i = d.slice(i, (*mem.Slice)(q), f.plan)
				case f.op == opPointer && c != 'n':
					i = d.pointer(i, (*unsafe.Pointer)(q), f.plan)
				case f.op == opUnmarshaler && c != 'n':
					i = d.unmarshaler(i, q, f.plan)
				case f.op == opText && c == '"':
					i = d.text(i, q, f.plan)
				case f.op == opSlowField:
					i = d.slowField(i, r.target, t, f)
				default:
					i = d.value(i, q, f.plan)
				}
				if !compat.V2 && d.fault.at >= start {
					d.addToErrorPath(t, f)
				}
				// A visit to the assembly costs more than one key, so Go goes on if the next value is its own too.
				f = f.next()
				if f.op <= opBool || d.At(i) != ',' || !f.leads(d.Base, i+1) {
					break
				}
				if r.checks&unique != 0 && r.had.add(f.number) {
					break // the assembly finds that again
				}
				c, i = d.Peek(i + 1 + f.width)
			}
			if d.At(i) == '}' && r.left == 1 {
				return d.leave(i, true), most
			}
			if r.checks&guarded != 0 && d.broken { // a union's look ahead can find that, and the assembly would write on
				return d.Len, 1
			}
			r.at, r.field, r.next = i, f, afterValue
		case afterValue:
			if c != ',' {
				return d.leave(i, c == '}'), most - r.left + 1
			}
			_, r.at = d.Peek(i + 1)
			r.next = atKey
		case atKey:
			f, i = d.member(i, t.object)
			if f == nil {
				return d.leave(i, d.At(i) == '}'), most - r.left + 1
			}
			_, r.at = d.Peek(i)
			r.field, r.next = f, atValue
		case atUnknown:
			r.at, r.next = d.skip(i), afterValue
		case atRepeated:
			r.at, r.next = d.skipRepeated(i, f), afterValue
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
	d.flushPending(p)
	return r.at, most - r.left
}
