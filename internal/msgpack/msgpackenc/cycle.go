package msgpackenc

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/cycle"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	// watchFrom is the depth, a power of two, from which cycles are looked for.
	watchFrom = 32
	// maxHops bounds the open interfaces, since a cycle of those and pointers adds no depth.
	maxHops = 3 * wire.MaxDepth
)

var (
	errCycle = errors.New("the value contains itself")
	errDepth = fmt.Errorf("the value nests deeper than %d, which could not be decoded", wire.MaxDepth)
)

// A visit identifies a struct, array or map that is being written.
type visit struct {
	data   unsafe.Pointer
	plan   *plan
	length int
}

// enter reports whether v may be written at a depth of watchFrom or more.
func (e *encoder) enter(v visit, depth int) bool {
	if e.trail == nil {
		e.trail, e.dirty = new(cycle.Trail[visit]), true
	}
	switch {
	case depth >= wire.MaxDepth:
		e.err = errDepth
	case e.trail.Repeats(depth, v):
		e.err = errCycle
	}
	return e.err == nil
}
