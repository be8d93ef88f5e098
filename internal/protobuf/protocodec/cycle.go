package protocodec

import (
	"errors"
	"fmt"
	"unsafe"
)

// A visit identifies a struct or a map by its address and plan, or a slice by its address and length.
// One with no address is part of no cycle.
type visit struct{ address, extent uintptr }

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
	case e.trail.Repeats(e.depth, visit{uintptr(p), extent}) && p != nil && p != unsafe.Pointer(&e.cell):
		e.err = errCycle
	}
	return e.err == nil
}

// enterMap is enter for the map at p, which is no level of depth. The caller comes back by maps--.
func (e *encoder) enterMap(p unsafe.Pointer, f *field) bool {
	e.maps++
	if m := *(*unsafe.Pointer)(p); e.mapTrail.Repeats(e.maps, visit{uintptr(m), uintptr(unsafe.Pointer(f))}) && m != nil {
		e.err = errCycle
	}
	return e.err == nil
}
