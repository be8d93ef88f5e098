// Package jsonenc encodes Go values as JSON, with the bytes that encoding/json gives.
//
// Each type is compiled once into a flat list of ops, with nested structs inlined and constant
// text merged. The ops read values through raw pointers, which is safe because their offsets
// come from reflection, and write to a pooled buffer whose capacity is checked now and then.
//
// An encoder's methods take the write position and return the next one, or nil after setting
// the error. Their depth is what the toolchain counts to find cycles: open arrays and objects
// in Go 1.27, and pointers, slices and maps in Go 1.26.
package jsonenc

import (
	"io"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

const (
	// slack is how many bytes may be written after a check of capacity. Ops may use up
	// opSlack of them, which leaves the rest for a leaf or a kernel to write before it checks.
	slack, opSlack = 2048, 1536
	firstBuffer    = 4 * slack
)

// An encoder is the state of one call, and the memory that it passes on to the next.
type encoder struct {
	limit    uintptr // slack bytes before the end of buf
	escapes  *simd.Escapes
	specials *[32]byte // of escapes, for the assembly
	style    *Style
	buf      []byte
	err      error
	cell     unsafe.Pointer // gives an address to a value that an interface holds in its data word
	lent     bool           // to a Writer, whose caller has slices of buf

	lastLarge int  // the size of the large buffer that the last such call needed, if any
	marshaled int  // in the pool, the length of the result of Marshal that buf still holds, if any
	sawInner  bool // this call has taken another encoder from the pool and put it back
	levels    int  // of runDeep, on this stack

	scratch                  bool // whether trimScratch has anything to do
	scratchUsed, scratchHeld int  // about the most bytes in use since trimScratch, and since they were dropped

	text jsonscan.Text // what a marshaler returned

	// The open maps: their members are copied to slabs or words, and listed in order in members.
	slabs   mem.Slabs
	words   []uintptr
	members []member
	order   []uint64
	names   []byte // keys that are not strings, and other text on its way to be quoted

	visited map[visit]struct{}
	path    []visit // the same, in order, with a zero one for each that is not watched yet
	shapes  shapes
	trend   trend

	sink    io.Writer // takes the buffer's contents when it is full, if set
	flushed int64     // bytes that have left the buffer
}

func (e *encoder) used(dst unsafe.Pointer) int { return mem.Distance(mem.BytesData(e.buf), dst) }

// output returns the buffer's contents up to dst.
func (e *encoder) output(dst unsafe.Pointer) []byte {
	return mem.Bytes(mem.BytesData(e.buf), 0, e.used(dst))
}

// offset returns the place of dst in the whole output.
func (e *encoder) offset(dst unsafe.Pointer) int64 { return e.flushed + int64(e.used(dst)) }

func (e *encoder) use(buf []byte) {
	e.buf, e.limit = buf, uintptr(mem.BytesData(buf))+uintptr(len(buf)-slack)
}

// reserve makes room for n bytes and the slack.
func (e *encoder) reserve(dst unsafe.Pointer, n int) unsafe.Pointer {
	if uint64(uintptr(dst))+uint64(n) >= uint64(e.limit) {
		return e.grow(dst, n)
	}
	return dst
}

func (e *encoder) grow(dst unsafe.Pointer, n int) unsafe.Pointer {
	if e.sink != nil && e.used(dst) >= chunk {
		return e.reserve(e.flush(dst), n)
	}
	need := max(2*len(e.buf), e.used(dst)+n+2*slack)
	// Going straight to the size that was needed last saves the copies on the way. That is only
	// done if such a buffer is idle, or each level of nested calls would allocate one.
	var buf []byte
	if e.lastLarge >= need {
		buf = mem.IdleBuffer(e.lastLarge)
	}
	e.lastLarge = 0
	if buf == nil {
		buf = mem.NewBuffer(need)
	}
	return e.moveTo(buf, dst)
}

// moveTo makes buf the buffer, with the output up to dst.
func (e *encoder) moveTo(buf []byte, dst unsafe.Pointer) unsafe.Pointer {
	used := copy(buf, e.output(dst))
	if !e.lent {
		mem.FreeBuffer(e.buf)
	}
	e.use(buf)
	return unsafe.Add(mem.BytesData(buf), used)
}

// write copies s. With a sink, a long one may leave the buffer in part.
func (e *encoder) write(dst unsafe.Pointer, s string) unsafe.Pointer {
	for ; len(s) > chunk && e.sink != nil; s = s[chunk:] {
		dst = e.writeWhole(dst, s[:chunk])
	}
	return e.writeWhole(dst, s)
}

func (e *encoder) writeWhole(dst unsafe.Pointer, s string) unsafe.Pointer {
	dst = e.reserve(dst, len(s))
	return unsafe.Add(dst, copy(mem.Bytes(dst, 0, len(s)), s))
}

func (e *encoder) fail(err error) unsafe.Pointer {
	e.err = jsonscan.Confirmed(err)
	return nil
}

func putNull(dst unsafe.Pointer) unsafe.Pointer {
	mem.Store32(dst, 0, jsonscan.Null)
	return unsafe.Add(dst, 4)
}

// putNil writes a nil map or []byte, given the two bytes of an empty one.
func (e *encoder) putNil(dst unsafe.Pointer, empty string) unsafe.Pointer {
	if e.style.options&NilAsEmpty == 0 {
		return putNull(dst)
	}
	return mem.Put(mem.Put(dst, empty[0]), empty[1])
}

// putEmpty writes the bracket c and its partner.
func putEmpty(dst unsafe.Pointer, c byte) unsafe.Pointer { return mem.Put(mem.Put(dst, c), c+2) }

var boolWords = [2]uint64{jsonscan.False, jsonscan.True}

func putBool(dst unsafe.Pointer, v bool) unsafe.Pointer {
	i := *(*byte)(unsafe.Pointer(&v)) & 1
	mem.Store64(dst, 0, boolWords[i])
	return unsafe.Add(dst, 5-i)
}
