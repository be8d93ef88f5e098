// Package jsondec decodes JSON into Go values as encoding/json does.
//
// Each type gets a plan, once. A recursive descent then follows the plan over indexed text,
// and writes to the target through raw pointers. That is safe because a plan's offsets and
// sizes come from reflection, and every pointer is stored with its real type.
//
// A decoder's methods take the offset of what they read and return the offset after it.
// When decoding can't go on they return the end of the text, where every caller fails in turn.
// So no method returns an error, and the hot paths test for none. Trouble is of three kinds:
//
//   - The text isn't JSON: markBroken. The target is put back as it was (guard.go), and the
//     standard library is asked for the error.
//   - A value doesn't fit its place: recordError, or one of the skipWith methods. The first such
//     error is kept, and decoding goes on.
//   - encoding/json would stop here: abortWith.
//
// docs/design.md walks through one call.
package jsondec

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A decoder is the state of one call, and the memory that it passes on to the next.
type decoder struct {
	jsonscan.Text
	memory mem.Allocator
	depth  int
	fault  fault
	guard  guard
	Flags

	broken      bool // the text is not valid JSON
	validated   bool // it is
	busy        bool // decoding or reading is under way, or has panicked
	keepsBlocks bool // the next value may use the rest of this one's slabs
	generation  uint // counts the Streams that have given d up

	root         *root
	input        []byte // the caller's own text, if there is one
	inputAt      int    // where that starts in Text
	start        int    // of the value
	startDepth   int    // the arrays and objects around it that count towards the limit
	origin       int    // what offsets in errors count from
	end          int    // of the value, once it is validated
	indirections int    // pointers and interfaces that are being followed

	scratch
	bracketEnds bracketEnds
	checker     jsonscan.LimitChecker
	rules       jsonscan.Rules    // that the value is held to
	flaw        *jsonscan.Flaw    // the rule that validate has found broken
	counted     jsonscan.Position // of the last error, from inputAt

	loan        *loan // for lending the text to the calls that methods make
	hasLent     bool  // the loan refers to the text
	isLent      bool  // the text is another call's
	textEscaped bool  // another goroutine may still be reading it

	follower follower

	pending pendingWrites
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// Unmarshal decodes data into the value that v points to.
func Unmarshal(data []byte, v any, o *Options) error {
	// The look-up is written out, since rootOf is too large to inline.
	words := mem.Unbox(v)
	r, p := o.planSet().roots.Find(words.Type), words.Data
	if r == nil || r.plan == nil {
		r, p = o.planSet().rootOf(v)
	}
	if o.tooLong(len(data)) {
		return newError(o.tooLongFlaw(0), data, "")
	}
	if p == nil {
		// Go 1.26 reports a syntax error before a bad target, and Go 1.27 after.
		if !compat.V2 && !jsonscan.Valid(data) {
			return jsonscan.SyntaxError(data)
		}
		return compat.NewInvalidUnmarshalError(reflect.TypeOf(v))
	}
	if compat.V2 && r.plain && *o == (Options{Flags: o.Flags & SharedBlocks}) && (r.plan.op == opStandard || r.rival.concedes()) {
		return compat.Unmarshal(data, v)
	}

	// There is no defer: after a panic in a method, d is in no state to serve again, and is left to the collector.
	d := decoders.Get().(*decoder)
	d.input = data
	d.configure(o.Flags)
	var l *loan
	if len(data) >= minLoan {
		l = takeLoan(data)
	}
	var err error
	if l != nil {
		err = d.unmarshalLent(l, p, r, o)
	} else {
		err = d.unmarshalCopy(p, r, o)
	}
	d.input = nil
	d.release()
	return err
}

// unmarshalCopy is Unmarshal for an input that d indexes itself.
func (d *decoder) unmarshalCopy(p unsafe.Pointer, r *root, o *Options) (err error) {
	d.LoadValue(d.input, true)
	d.begin(r, 0, 0, 0)
	switch {
	case d.Len == 0:
		d.broken = true
	case o.hasRules():
		err = d.decodeWithRules(p, o)
	default:
		err = d.decode(p)
	}
	switch {
	case err != nil || !d.broken:
		return err
	case o.has(Detailed):
		return d.syntaxError()
	}
	return jsonscan.SyntaxError(d.input)
}

// syntaxError is the *Error for a text that isn't one value.
func (d *decoder) syntaxError() *Error {
	end := d.Skip(0, 0)
	if end < 0 {
		return d.locate(new(d.Diagnose(0, 0, 0)), 0)
	}
	_, end = d.Peek(end)
	return newError(new(d.Unexpected(end, jsonscan.WantSeparator, 0, 0)), d.Bytes(0, d.Len), "")
}

// release returns d to the pool.
func (d *decoder) release() {
	if d.Release() {
		d.dropScratch()
		d.checker = jsonscan.LimitChecker{} // not in dropScratch, which a stream calls in the middle of a value
	}
	d.counted = jsonscan.Position{}
	decoders.Put(d)
}

// begin prepares to decode the value at start, which lies in depth arrays and objects.
func (d *decoder) begin(r *root, origin, start, depth int) {
	if d.root != r { // a store would cost a write barrier
		d.root = r
	}
	d.origin, d.start, d.startDepth = origin, start, depth
	d.depth, d.indirections = depth, 0
	d.broken, d.validated, d.fault.at = false, false, -1
}

// assumeValid notes that the value is valid JSON, and ends at end.
func (d *decoder) assumeValid(end int) { d.validated, d.end = true, end }

// validate reports whether the value is valid JSON, within any rules. Decoding finds that out by itself, but
// some steps can't be taken back: writing over what the caller had, or calling a user's method.
func (d *decoder) validate() bool {
	return d.validated || d.scanAhead()
}

// scanAhead is the slow part of validate. It runs at most once in a call.
func (d *decoder) scanAhead() bool {
	if d.broken {
		return false
	}
	d.end = d.Skip(d.start, d.startDepth)
	d.validated = d.end >= 0 && (d.input == nil || d.EndsAt(d.end))
	if d.validated && d.Watching() {
		d.validated = d.keepsRules()
	}
	d.broken = !d.validated
	if d.validated {
		d.guard.size = 0
	}
	return d.validated
}

// decode decodes the value into the caller's target at p. If the text turns out to be broken,
// it sets d.broken and leaves the target as it was.
func (d *decoder) decode(p unsafe.Pointer) error {
	t := d.root.plan
	if !d.validated {
		// Fields are claimed as they come, and any other kind of target at once.
		d.guard = guard{start: uintptr(p), size: uintptr(t.size)}
		if _, first := d.Peek(d.start); t.op == opStruct {
			d.guard.claimedTo = first + 1
		} else if !d.claim(first, p, t) {
			return nil
		}
	}
	err := d.decodeUnguarded(p)
	d.guard.size = 0
	if d.broken {
		d.undoAll(p)
	}
	return err
}

// decodeUnguarded is decode for a target that is dropped if the text turns out to be broken.
func (d *decoder) decodeUnguarded(p unsafe.Pointer) error {
	d.busy = true
	var end int
	if t := d.root.plan; simd.AVX2() && t.op == opStruct && d.At(d.start) == '{' {
		end, _ = d.objects(d.start, p, t, 1)
	} else {
		end = d.value(d.start, p, t)
	}
	// What follows lets go of the result, which the pool must not keep alive.
	if !d.keepsBlocks && mem.Oversized(d.slabs.Release(), 4*d.Len) {
		d.slabs.Forget()
	}
	d.memory.Release()
	if d.bracketEnds.reach != 0 {
		d.bracketEnds = bracketEnds{}
	}
	if compat.V2 && d.follower.text != nil {
		d.dismissFollower()
	}
	if d.hasLent {
		d.endLoans()
	}
	d.busy = false
	return d.finish(end)
}

// finish returns the error, if any, of a value that decoding has followed to end. It is nil if the text is broken.
func (d *decoder) finish(end int) error {
	if !d.validated {
		d.end = end
		// A member at fault may have gone uncounted.
		if d.Watching() && (d.fault.err != nil || d.HasDoubt()) {
			d.Doubt()
			d.validate()
		}
		if d.broken || d.input != nil && !d.EndsAt(end) {
			d.broken, d.fault = true, fault{}
			return nil
		}
	}
	d.broken = false // stopping looks like breaking to the callers on the way out
	if d.fault.err == nil {
		return nil
	}
	return d.takeError()
}

// markBroken notes that the text is broken.
func (d *decoder) markBroken() int {
	d.broken = true
	return d.Len
}

// endOrBroken passes on an offset from the text, where -1 means failure.
func (d *decoder) endOrBroken(i int) int {
	if i < 0 {
		return d.markBroken()
	}
	return i
}

// skip returns the end of the value at i, which it validates unless the whole text has been.
func (d *decoder) skip(i int) int {
	if d.validated {
		_, i = d.Peek(i)
		return d.endOrBroken(d.EndOfValid(i))
	}
	return d.skipFrom(i, d.depth)
}

// skipFrom is skip for a value that lies at another depth.
func (d *decoder) skipFrom(i, depth int) int { return d.endOrBroken(d.Skip(i, depth)) }

// enter starts an array or object, and reports whether that is too deep.
func (d *decoder) enter() (tooDeep bool) {
	d.depth++
	return d.depth > jsonscan.MaxDepth
}

// leave ends an array or object whose closing bracket, if ok, is at i.
func (d *decoder) leave(i int, ok bool) int {
	if !ok {
		return d.markBroken()
	}
	d.depth--
	return i + 1
}
