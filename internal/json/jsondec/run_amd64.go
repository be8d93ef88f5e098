//go:build !purego && !go1.28

package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// runMembers goes on from r.next, which is at most atValue, as far as it can.
//
//go:noescape
func runMembers(d *decoder, r *run)

// runElements is the work of elements. It counts r.left down, and leaves r.at after the last value.
//
//go:noescape
func runElements(d *decoder, r *run)

// For the assembly, which sees only the types and constants of its own package.
type (
	constants number.Constants
	index     simd.Index
	text      jsonscan.Text
	names     jsonscan.Names
)

const (
	quantum   = 16 << 10 // about how much text it takes at a time
	maxString = 2 << 10  // about the longest string that it measures

	pendingWriteShift = 5 // a pendingWrite has 1<<5 bytes

	nameOffsetShift = jsonscan.NameOffsetShift

	maxDepth    = jsonscan.MaxDepth
	nullWord    = jsonscan.Null
	trueWord    = jsonscan.True
	alseWord    = jsonscan.False >> 8
	signedClass = schema.Int
	highBits    = mem.Highs
)

// This fails to compile if pendingWriteShift is wrong.
var _ = [1]int{}[unsafe.Sizeof(pendingWrite{})-1<<pendingWriteShift]

var (
	vec = number.NewConstants()
	// placeholder is not in the heap, so storing it over nil needs no write barrier.
	placeholder = mem.EmptySlice().Data
)
