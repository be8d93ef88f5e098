package jsonenc

import (
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A pooled encoder's buffer has at most mem.SmallBuffer bytes; see largeBuffers.
var encoders sync.Pool

// newEncoder returns an encoder with an empty buffer, which release or releaseWithError must end.
func (s *PlanSet) newEncoder() *encoder {
	e, ok := encoders.Get().(*encoder)
	if !ok {
		commonMapPlans.Do(compileCommonMaps)
		e = new(encoder)
		e.use(mem.NewBuffer(firstBuffer))
	}
	if e.plans != s {
		e.plans, e.escapes = s, s.escapes
	}
	e.marshaled = 0
	return e
}

// newStreamEncoder is newEncoder for a call that may wait for long, with little output. It drops
// the scratch space that earlier calls have made large.
func (s *PlanSet) newStreamEncoder() *encoder {
	e := s.newEncoder()
	e.trimScratch()
	return e
}

// release returns e to the pool after a call that wrote n bytes.
func (e *encoder) release(n int) {
	if e.scratch {
		e.trimScratch()
	}
	if len(e.buf) > mem.SmallBuffer {
		e.returnLargeBuffer(n, firstBuffer)
	}
	if e.sawInner {
		e.putFirst()
	} else {
		encoders.Put(e)
	}
}

// putFirst makes e the next encoder that the pool gives out, where the call around this one will look
// for it; see isInnerResult. The pool prefers what it was given first, which is by now an inner call's.
func (e *encoder) putFirst() {
	e.sawInner = false
	inner := encoders.Get()
	encoders.Put(e)
	encoders.Put(inner)
}

// releaseWithError returns e to the pool after an error, and returns that.
func (e *encoder) releaseWithError() error {
	err := e.err
	*e = encoder{buf: e.buf, limit: e.limit, keySets: e.keySets} // an error leaves the rest in any state
	e.release(0)
	return err
}

// noteScratch records that about n bytes of scratch space are in use.
func (e *encoder) noteScratch(n int) {
	e.scratch = true
	e.scratchUsed = max(e.scratchUsed, n)
}

// trimScratch lets go of the caller's values, and of scratch space that is far more than
// has been used since the last trimScratch. No map may be open.
func (e *encoder) trimScratch() {
	e.cell = nil
	e.scratchHeld = max(e.scratchHeld, e.scratchUsed, e.slabs.Release())
	if mem.Oversized(e.scratchHeld, e.scratchUsed) {
		e.slabs.Forget()
		e.words, e.members, e.order, e.names, e.scratchHeld = nil, nil, nil, nil, 0
	}
	// While much is held, the next call must come here even if it uses none.
	e.scratch, e.scratchUsed = e.scratchHeld > mem.SmallBuffer, 0
}

// fit comes before a write that may block. It leaves e with memory in proportion to the output
// up to dst and n bytes to come, which it makes room for.
func (e *encoder) fit(dst unsafe.Pointer, n int) unsafe.Pointer {
	dst = e.reserve(dst, n)
	if e.scratch {
		e.trimScratch()
	}
	return e.shrink(dst, n)
}
