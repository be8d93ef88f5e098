//go:build !purego

package protocodec

import "unsafe"

// maxVectorText is the longest string that the assembly takes, which bounds its time.
const maxVectorText = 512

// stepsVector takes as many of the n steps at f as it can, and returns how many are left. It leaves
// to Go the step that is not simple, that has text beyond ASCII or a varint of more than eight bytes,
// or that finds more than room bytes written.
//
//go:noescape
func stepsVector(dst, p unsafe.Pointer, f *field, n int, room int) (written, left int)
