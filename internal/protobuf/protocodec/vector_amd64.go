//go:build !purego && !go1.28

package protocodec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// maxVectorText is the longest string that the assembly takes, which bounds its time.
const maxVectorText = 512

const present = schema.Present

// leadBounds holds where the tails of UTF-8 end, and two ranges of leads with no special cases.
var leadBounds = [...]byte{0xc0, 0xc2, 0xe0, 0xe1, 0xed}

// stepsVector takes as many of the n steps at f as it can, and returns how many are left. It leaves
// to Go the step that is neither simple nor empty, that has text beyond the commonest or a varint of more than eight bytes,
// or that finds more than room bytes written.
//
//go:noescape
func stepsVector(dst, p unsafe.Pointer, f *field, n int, room int) (written, left int)
