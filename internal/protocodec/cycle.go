package protocodec

import (
	"errors"
	"fmt"
	"math/bits"
	"unsafe"
)

// A visit identifies a struct or a map by its address and plan, or a slice by its address and length.
// One with no address equals no other.
type visit struct{ address, extent uintptr }

// A trail holds the open visits whose depth is a power of two.
type trail [16]visit

// repeats finds a cycle as Brent does, by comparing with the ancestor whose depth is the last
// power of two. So a cycle of large values is caught within a few turns, and not at MaxDepth.
func (t *trail) repeats(depth int, here visit) bool {
	ancestor := &t[bits.Len(uint(depth))]
	if depth&(depth-1) == 0 {
		*ancestor = here
		return false
	}
	return *ancestor == here && here.address != 0
}

var errCycle = errors.New("the value is cyclic")

// shallow is the depth up to which enter doesn't look for cycles.
const shallow = 32

// enter goes one level down, and reports whether that is allowed. The caller comes back by depth--.
func (e *encoder) enter(p unsafe.Pointer, extent uintptr) bool {
	e.depth++
	return e.depth < shallow || e.enterDeep(p, extent)
}

func (e *encoder) enterDeep(p unsafe.Pointer, extent uintptr) bool {
	switch {
	case e.depth > MaxDepth:
		e.err = fmt.Errorf("the value is cyclic, or nests more than %d deep", MaxDepth)
	case e.trail.repeats(e.depth, visit{uintptr(p), extent}) && p != unsafe.Pointer(&e.cell):
		e.err = errCycle
	}
	return e.err == nil
}

// enterMap is enter for the map at p, which is no level of depth. The caller comes back by maps--.
func (e *encoder) enterMap(p unsafe.Pointer, f *field) bool {
	e.maps++
	if e.mapTrail.repeats(e.maps, visit{uintptr(*(*unsafe.Pointer)(p)), uintptr(unsafe.Pointer(f))}) {
		e.err = errCycle
	}
	return e.err == nil
}
