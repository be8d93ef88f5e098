package jsonenc

import (
	"iter"
	"unsafe"
)

// levelsPerStack is how many nested runs share a goroutine's stack. They take some tens of MiB.
const levelsPerStack = 20_000

// runDeep is run for a value that may lie at any depth. A level takes more stack here than in
// encoding/json, which on Go 1.26 has no limit but the stack's. So a full stack is left for a new one.
func (e *encoder) runDeep(dst unsafe.Pointer, o *op, first frame, depth int) unsafe.Pointer {
	if e.levels == levelsPerStack {
		return e.runOnNewStack(dst, o, first, depth)
	}
	e.levels++
	dst = e.run(dst, o, first, depth)
	e.levels--
	return dst
}

// runOnNewStack uses a coroutine and not a goroutine, because that stays on a locked thread,
// and passes a method's panic or runtime.Goexit on to the caller.
func (e *encoder) runOnNewStack(dst unsafe.Pointer, o *op, first frame, depth int) unsafe.Pointer {
	next, stop := iter.Pull(func(yield func(unsafe.Pointer) bool) { yield(e.run(dst, o, first, depth)) })
	defer stop()
	e.levels = 0
	end, _ := next()
	e.levels = levelsPerStack
	return end
}
