// Package jsonenc encodes Go values as JSON, with the bytes that encoding/json gives.
//
// Each type is compiled once into a flat list of ops, with nested structs inlined and constant
// text merged. The ops read values through raw pointers, which is safe because their offsets
// come from reflection, and write to a pooled buffer whose capacity is checked now and then.
//
// An encoder's methods take the write position dst and return the next one, or nil after setting
// the error. Any that checks capacity may move the buffer, so a position lasts only until it is
// passed on. Those named fail... only set the error and return nil. Functions named put... check
// nothing, and write within the slack. A depth is what the toolchain counts to find cycles: open
// arrays and objects in Go 1.27, and pointers, slices and maps in Go 1.26.
//
// To follow a call, read marshal.go, dynamic.go and run.go. To follow a type, read op.go and compile.go.
package jsonenc

import (
	"io"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// An encoder is the state of one call, and the memory that it passes on to the next.
type encoder struct {
	limit   uintptr       // slack bytes before the end of buf
	escapes *simd.Escapes // of plans, to save a load
	plans   *PlanSet
	buf     []byte // from mem.NewBuffer; the write position is passed around, and not kept here
	err     error
	cell    unsafe.Pointer // gives an address to a value that an interface holds in its data word
	lent    bool           // someone else has slices of buf, so it must not go to a pool when it is outgrown

	holder      *largeBuffer // an empty one, to put buf in
	marshaled   int          // in the pool, the length of Marshal's result if buf still holds it, with HTML escaped
	sawInner    bool         // a method has returned what may be the result of an inner call
	innerMisses uint         // of isInnerResult, since its last hit
	levels      int          // of runDeep, on this stack

	scratch                  bool // whether trimScratch has anything to do
	scratchUsed, scratchHeld int  // about the most bytes in use since trimScratch, and since they were dropped

	text jsonscan.Text // what a marshaler returned

	// The scratch space of the open maps.
	slabs   mem.Slabs // copies of members that the collector must see
	words   []uintptr // copies that it needn't; see plainCollector
	members []member  // those copies in the order of output
	order   []uint64  // what SortKeys sorts
	names   []byte    // keys that are not strings, and other text on its way to be quoted

	visited map[visit]struct{} // the pointers, slices and maps that are open, from cycleCheckDepth on
	path    []visit            // the same, in order, with a zero one for each that lies less deep
	keySets keySetCache
	trend   sizeTrend

	// For encoding/json/v2.
	failure       *failure // that err is about
	unwinding     bool
	trail         trail // through what has been flushed
	openCatchAlls int

	sink      io.Writer // takes the buffer's contents when it is full, if set
	streaming bool      // the buffer must stay small, so that the sink gets small writes
	flushed   int64     // bytes that have left the buffer
}

// fail sets the error. It takes a nil one, from the standard library, for a bug of brisk's.
func (e *encoder) fail(err error) unsafe.Pointer {
	e.err = jsonscan.Confirmed(err)
	return nil
}
