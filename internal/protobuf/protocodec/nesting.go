package protocodec

import "unsafe"

// maxVectorOutput bounds what one call of the assembly writes, and so its time.
const maxVectorOutput = 32 << 10

// A frame is a message that the assembly has gone into, or a list of them.
//
// Its addresses are integers, since the assembly has no write barriers and a pooled encoder must keep
// nothing alive. They stay good because the heap doesn't move, and the call keeps its whole value alive.
//
//nolint:unused // only the assembly reads and writes one
type frame struct {
	parent, next uintptr // the struct to go back to, and its next step
	left         int     // steps, from next on
	field        uintptr // of the open message, or 0 for an element that is none
	mark         int     // what had been written when it was opened

	// A list goes from its last element to its first.
	remaining     int
	element, link uintptr // the open element, and its field
}

// A stop is where the assembly has left a step to Go. Its addresses are as a frame's.
type stop struct{ p, step uintptr }

// resume returns the struct, and its n steps that are left.
func (s *stop) resume(n int) (unsafe.Pointer, []field) {
	return *(*unsafe.Pointer)(unsafe.Pointer(&s.p)), unsafe.Slice(*(**field)(unsafe.Pointer(&s.step)), n)
}
