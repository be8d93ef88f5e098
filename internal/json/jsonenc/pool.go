package jsonenc

import (
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A pooled encoder's buffer has at most mem.SmallBuffer bytes. A larger one goes back to package mem
// at the end of each call. So encoders that nest, through methods that call Marshal, pass one large
// buffer from level to level, and a call that writes little never has a large one.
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
		e.plans, e.escapes, e.specials = s, s.escapes, s.escapes.Specials()
	}
	e.marshaled = 0
	return e
}

// newStreamEncoder is newEncoder for a call that may wait for long, with little output. It leaves
// behind all that earlier calls have made large.
func (s *PlanSet) newStreamEncoder() *encoder {
	e := s.newEncoder()
	e.lastLarge = 0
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
	if !e.sawInner {
		encoders.Put(e)
		return
	}
	// The pool gives out first what it was given first, which is by now an inner call's encoder.
	// The call around this one needs to find e there; see isInnerResult.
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

// returnLargeBuffer replaces the buffer, of which n bytes were needed, by an empty one of the given size.
func (e *encoder) returnLargeBuffer(n, size int) {
	e.lastLarge, e.marshaled = len(e.buf), 0
	if mem.Oversized(len(e.buf), n) {
		e.lastLarge = 0 // or small messages would keep a giant's buffer in use for ever
	}
	mem.FreeBuffer(e.buf)
	e.use(mem.NewBuffer(size))
}

// fit comes before a write that may block. It leaves e with memory in proportion to the output
// up to dst and n bytes to come, which it makes room for.
func (e *encoder) fit(dst unsafe.Pointer, n int) unsafe.Pointer {
	dst = e.reserve(dst, n)
	if e.scratch {
		e.trimScratch()
	}
	need := e.used(dst) + n + 2*slack
	if mem.Wasteful(len(e.buf), need) {
		return e.moveTo(mem.NewBuffer(max(need, firstBuffer)), dst)
	}
	return dst
}
