package jsonenc

import (
	"sync/atomic"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
)

// This file marshals a value of a few strings, numbers and bools on the stack. For so little
// output, taking an encoder from the pool and putting it back is a fifth of the work.

// smallBuffer is the size of the buffer on the stack, which each call pays to have zeroed.
const smallBuffer = 384

// A smallPlan is ops that assembly can run straight through, in the first frame.
type smallPlan struct {
	first *op
	room  int // for long strings, beyond the most that the ops write unchecked
	// outgrown is set by the first value that the buffer can't hold, since such a try costs more than it could save.
	outgrown atomic.Bool
}

// smallPlanOf returns the ops of p if they qualify, and otherwise nil.
func smallPlanOf(p *plan) *smallPlan {
	const minRoom = 64
	room := smallBuffer - len(op{}.text)
	for o := p.first; o.handler != 0 && o.frame == 0; o = o.at(opSize) {
		room -= int(o.length)
		switch {
		case room < minRoom:
			return nil
		case o.code == opEnd:
			return &smallPlan{first: p.first, room: room}
		case o.code == opText, o.code == opOmit, o.code == opComma:
			room -= len(",")
		case o.code <= opBool:
			room -= number.Room // which also holds a short string
		default:
			return nil
		}
	}
	return nil
}

// isSmall reports whether to try the stack for the value with the given data word. r may be nil.
func (r *boxedPlan) isSmall(data unsafe.Pointer) bool {
	return r != nil && r.small != nil && data != nil && !r.small.outgrown.Load()
}

// trySmall returns the JSON of the value at p, or nil if assembly alone can't write that.
func (s *PlanSet) trySmall(t *smallPlan, p unsafe.Pointer) []byte {
	var buf [smallBuffer]byte
	var frames [maxFrames]frame
	frames[0].base = p
	o, end := runVector(t.first, unsafe.Pointer(&buf), t.room, s.escapes.Specials(), &frames)
	if o.code != opEnd {
		return nil
	}
	return exactCopy(buf[:mem.Distance(unsafe.Pointer(&buf), end)])
}

// marshalSmall is Marshal for a v whose data word points to a value of t's type.
func (s *PlanSet) marshalSmall(t *smallPlan, v any) ([]byte, error) {
	var buf [smallBuffer]byte
	var frames [maxFrames]frame
	frames[0].base = mem.Unbox(v).Data
	o, end := runVector(t.first, unsafe.Pointer(&buf), t.room, s.escapes.Specials(), &frames)
	n := mem.Distance(unsafe.Pointer(&buf), end)
	if o.code == opEnd {
		return exactCopy(buf[:n]), nil
	}
	// The assembly has stopped after the text of o. An encoder goes on from before that.
	e := s.newEncoder()
	n = copy(e.buf, buf[:n-int(o.length)])
	out, err := e.releaseWithResult(v, e.run(unsafe.Pointer(&e.buf[n]), o, frames[0], 0))
	if len(out) > smallBuffer {
		t.outgrown.Store(true)
	}
	return out, err
}
