package msgpackenc

import (
	"errors"
	"fmt"
	"math/bits"
	"unsafe"

	wire "github.com/brisk-go/brisk/internal/msgpackwire"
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

// marks holds the visit at each depth that is a power of two, by the number of bits in that.
type marks [15]visit

// enter reports whether v may be written at a depth of watchFrom or more.
//
// It compares v with its ancestor at the last power of two, as in Brent's algorithm. That finds
// a cycle after a few rounds, before its copies have filled the memory, and keeps no set.
func (e *encoder) enter(v visit, depth int) bool {
	if e.marks == nil {
		e.marks, e.dirty = new(marks), true
	}
	mark := &e.marks[bits.Len(uint(depth))]
	switch {
	case depth >= wire.MaxDepth:
		e.err = errDepth
	case depth&(depth-1) == 0:
		*mark = v
	case *mark == v:
		e.err = errCycle
	}
	return e.err == nil
}
