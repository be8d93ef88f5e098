package jsonenc

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// An opcode says what an op does after its text. A new one needs a case in run and,
// if it comes before opCall, an entry in the table of vector_amd64.s.
type opcode uint8

const (
	opText opcode = iota // nothing but the text
	opString
	opInt64
	opInt32
	opInt16
	opInt8
	opUint64
	opUint32
	opUint16
	opUint8
	opFloat64
	opFloat32
	opFixed64 // a float with a fixed number of digits after the point
	opFixed32
	opBool
	opOmit    // jump to the first field of a run that its probe finds present
	opComma   // a comma, unless the object is still empty
	opPointer // write null and jump, or load the pointer into the next frame
	opEmbed   // the same, without the null
	opPresent // write null and jump, unless an Optional has a value
	opSlice   // write null or [] and jump, or point the next frame at the first element
	opList    // the same, with [] for nil too
	opArray   // point the next frame at the first element
	opNext    // jump back for the next element, or close the array
	opMember  // write the key of a map's member, and point the next frame at its value
	opCheck   // check capacity
	opEnd
	opAny // an empty interface

	// Assembly leaves the rest to Go.

	opCall   // a value with a plan of its own
	opUnless // jump if a function finds the field absent
	opFunc   // anything else, by a function
)

// An op writes its constant text, and then acts on the value at offset in one of the frames.
type op struct {
	text [32]byte
	// handler is the address of the assembly for this op, if the tier has any.
	handler uintptr
	aux     unsafe.Pointer // *probe, *plan, *omitFunc, *encodeFunc or *precision; a float's *reflect.Type; an array's *int length
	offset  int            // for opNext, the size of an element
	jump    int32          // in bytes, from this op
	length  uint8          // of text
	code    opcode
	frame   uint8 // in bytes, from the first
	depth   uint8 // within the plan
}

const opSize = int(unsafe.Sizeof(op{}))

// at returns the op that lies delta bytes from o.
func (o *op) at(delta int) *op { return (*op)(unsafe.Add(unsafe.Pointer(o), delta)) }

// A frame is a value that ops refer to: the plan's own, a pointer's target or an element.
// Frames lie on the stack, so they keep their values alive and cost no write barrier.
type frame struct {
	base unsafe.Pointer
	left int // elements, this one included
}

const (
	maxFrames = 8
	frameSize = int(unsafe.Sizeof(frame{}))
)

// next is safe because the compiler opens no frame beyond maxFrames.
func (f *frame) next() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), frameSize)) }

// A member is the addresses of a map's key, as a string, and value. The map's encoder keeps
// both alive, so they can be written without a barrier.
type member struct{ key, value uintptr }

// A probe tests a field that may be omitted: it is present if the aligned word at offset has
// a bit of mask. A run of probes ends with a zero mask.
type probe struct {
	mask   uintptr
	offset int
	target *op
	comma  bool // the field's text lacks a comma that it may need
	// follows says that the field is a pointer, which the probe loads into the next frame. That spares an opPointer.
	follows bool
}

// firstPresent scans a run. A word may cover neighbours of the field, whose bits are ignored.
//
//go:norace
func firstPresent(p *probe, base unsafe.Pointer) *probe {
	for p.mask != 0 && *(*uintptr)(unsafe.Add(base, p.offset))&p.mask == 0 {
		p = (*probe)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p)))
	}
	return p
}

// An omitFunc reports whether the field at p is to be omitted.
type omitFunc func(p unsafe.Pointer) bool

// An encodeFunc encodes the value at p. It may write a little before it checks capacity.
type encodeFunc func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer

// A plan encodes one type.
type plan struct {
	first *op
	// reach is the greatest depth within the plan. If that comes to where cycles are looked
	// for, flat takes over, which has one level only.
	reach int
	flat  lazyOps
	typ   mem.Type
	key   planKey
}

// A planKey is all that a plan depends on, within its PlanSet.
type planKey struct {
	t reflect.Type
	mode
	overrides fieldOverrides
}

// fieldOverrides are what a tag, a mask or a union changes about how a value is written. They pass
// through pointers, slices and maps to the struct or scalar within; see schema.Core.
type fieldOverrides struct {
	form    schema.Form
	mask    *schema.Mask
	variant *schema.Case // whose name the object holds
}

// A mode is what encoding depends on besides the type.
type mode uint8

const (
	addressable       mode = 1 << iota // so methods of *T apply
	behindPointerType                  // reached through a *T, which Go 1.26 names in a method's error
	quoted                             // the string option applies
	catchAllChecked                    // see catchAllGuard
)
