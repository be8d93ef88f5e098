//go:build !purego && !go1.28

package protocodec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// maxVectorText is the longest string that the assembly takes, which bounds its time.
const maxVectorText = 512

const present = schema.Present

// A frame has 1<<frameShift bytes.
const frameShift = 6

var _ [unsafe.Sizeof(frame{})]byte = [1 << frameShift]byte{}

// leadBounds holds where the tails of UTF-8 end, and two ranges of leads with no special cases.
var leadBounds = [...]byte{0xc0, 0xc2, 0xe0, 0xe1, 0xed}

// stepsVector takes as many of the n steps at f as it can, and returns how many are left. It leaves to Go
// the step that is neither vector nor empty, that has text beyond the commonest, that would reach the
// depth shallow, or that finds more than room bytes written.
//
// It goes into messages, and out of them down to the depth base. It sets e.depth and e.stop to where it
// ended, and the steps left are those of that message. e may be nil if all the steps are simple.
//
//go:noescape
func stepsVector(dst, p unsafe.Pointer, f *field, n int, room int, e *encoder, base int) (written, left int)
