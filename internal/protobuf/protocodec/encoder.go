package protocodec

import (
	"fmt"
	"io"
	"runtime"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/cycle"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// An encoder fills its buffer from the end, so a length is known by the time it is written, and
// nothing is measured ahead or moved. Its methods take the start of what has been written and
// return the new start, or nil once they have set err.
type encoder struct {
	buf    []byte
	end    unsafe.Pointer // of the output
	origin uintptr        // end, plus the length of the pieces
	floor  uintptr        // where only the slack is left
	depth  int
	sorted bool

	err   error
	field string // where err arose

	cell    unsafe.Pointer // gives a data word an address
	slabs   mem.Slabs
	order   []int // a stack of the orders of the open maps
	scratch bool  // whether this call has used those three

	// A map's values are encoded from copies, whose addresses tell nothing, so maps have a trail of their own.
	maps            int // how many are open
	trail, mapTrail cycle.Trail[visit]

	// These are for generated messages.
	defers    bool // long values become pieces
	measuring bool // only the length is wanted
	outcome   Outcome
	pieces    []piece

	stop   stop
	frames [shallow]frame //nolint:unused // the assembly's, by depth
}

const (
	firstBuffer = 4096
	// slack is what may be written between two checks of room: a few numbers, lengths and tags.
	slack = 96
	// margin follows the output. A masked store is very slow if the part that it leaves out lies in an untouched page.
	margin = 64
)

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.use(mem.NewBuffer(firstBuffer))
	return e
}}

// encode returns the message, which lasts until the encoder is released.
func encode(v any, sorted bool) (*encoder, []byte, error) {
	e := encoders.Get().(*encoder)
	e.sorted, e.depth = sorted, 0
	start := e.root(e.end, v, nil)
	runtime.KeepAlive(v) // see frame
	if start == nil || e.written(start) > MaxBytes {
		return nil, nil, e.abandon()
	}
	return e, mem.Bytes(start, 0, e.written(start)), nil
}

// abandon releases e after a failure, which leaves its scratch space in any state.
func (e *encoder) abandon() error {
	err := e.err
	switch {
	case err == nil:
		err = fmt.Errorf("protobuf: %w", errTooLarge)
	case e.field != "":
		err = fmt.Errorf("protobuf: field %s: %w", e.field, err)
	default:
		err = fmt.Errorf("protobuf: %w", err)
	}
	*e = encoder{buf: e.buf, end: e.end, origin: uintptr(e.end), floor: e.floor}
	e.release(0)
	return err
}

// release returns e to the pool after a call that wrote n bytes.
func (e *encoder) release(n int) {
	if e.scratch || len(e.buf) > mem.SmallBuffer {
		e.tidy(n)
	}
	encoders.Put(e)
}

func (e *encoder) tidy(n int) {
	if mem.Oversized(len(e.buf), n) {
		mem.FreeBuffer(e.buf)
		e.use(mem.NewBuffer(firstBuffer))
		e.order = nil
		e.slabs.Forget() // scratch space grows with the output, so it goes too
	}
	if mem.Oversized(e.slabs.Release(), 4*len(e.buf)) {
		e.slabs.Forget()
	}
	e.scratch, e.cell = false, nil
}

// A tinyBuffer lies on the stack. It spares a tiny message the pool, which would cost as much as the encoding.
type tinyBuffer [256]byte

// tinyEnd is where the output ends in a tinyBuffer, and tinyRoom how long it may be.
const (
	tinyEnd  = len(tinyBuffer{}) - 1
	tinyRoom = tinyEnd - slack
)

// Marshal returns the message of v.
func Marshal(v any, sorted bool) ([]byte, error) {
	// This is written out here and in Append, because two more calls would cost a tiny message a tenth.
	words := mem.Unbox(v)
	if r := roots.Find(words.Type); r != nil && r.flatSteps != nil && words.Data != nil {
		var space tinyBuffer
		n, left := stepsVector(unsafe.Pointer(&space[tinyEnd]), words.Data, &r.flatSteps[0], len(r.flatSteps), tinyRoom, nil, 0)
		if left == 0 {
			message := space[tinyEnd-n : tinyEnd]
			out := make([]byte, len(message))
			copy(out, message)
			return out, nil
		}
	}
	e, message, err := encode(v, sorted)
	if err != nil {
		return nil, err
	}
	out := result(message)
	e.release(len(message))
	return out, nil
}

// result returns a copy of message for the caller to keep.
func result(message []byte) []byte {
	out := make([]byte, len(message)) // the compiler fuses this with the copy and does not zero
	copy(out, message)
	if n := len(out); n > 128 && n <= 16<<10 {
		// The allocator will probably put the next result of this size right after this one.
		simd.Prefetch(uintptr(mem.BytesData(out))+uintptr(n), n+64)
	}
	return out
}

// Append appends the message of v.
func Append(dst []byte, v any, sorted bool) ([]byte, error) {
	words := mem.Unbox(v)
	if r := roots.Find(words.Type); r != nil && r.flatSteps != nil && words.Data != nil {
		var space tinyBuffer
		n, left := stepsVector(unsafe.Pointer(&space[tinyEnd]), words.Data, &r.flatSteps[0], len(r.flatSteps), tinyRoom, nil, 0)
		if left == 0 {
			return append(dst, space[tinyEnd-n:tinyEnd]...), nil
		}
	}
	e, message, err := encode(v, sorted)
	if err != nil {
		return dst, err
	}
	dst = append(dst, message...)
	e.release(len(message))
	return dst, nil
}

// Size returns the length of the message of v.
func Size(v any) (int, error) {
	e, message, err := encode(v, false)
	if err != nil {
		return 0, err
	}
	e.release(len(message))
	return len(message), nil
}

// WriteDelimited writes the length and then the message of v to w, in one call. It returns an
// error of encoding, after which nothing has been written, apart from one of the writer.
func WriteDelimited(w io.Writer, v any, sorted bool) (encodeErr, writeErr error) {
	e, message, err := encode(v, sorted)
	if err != nil {
		return err, nil
	}
	start := e.putLength(unsafe.Add(e.end, -len(message)), 0)
	parcel := streamio.NewParcel(mem.Bytes(start, 0, e.written(start)))
	e.release(len(message))
	return nil, parcel.Send(w)
}

// root writes the fields that mask selects of the struct that v is or leads to.
func (e *encoder) root(dst unsafe.Pointer, v any, mask *schema.Mask) unsafe.Pointer {
	if v == nil {
		return dst
	}
	r, p := rootOf(v), mem.Unbox(v).Data
	if r.message == nil || r.twice || r.inWord || p == nil || mask != nil {
		return e.unusualRoot(dst, r, p, mask)
	}
	return e.message(dst, p, r.message)
}

func (e *encoder) unusualRoot(dst unsafe.Pointer, r *root, p unsafe.Pointer, mask *schema.Mask) unsafe.Pointer {
	m, err := r.message, r.err
	if mask != nil && err == nil {
		m, err = maskedPlan(r, mask)
	}
	if r.twice && p != nil {
		p = *(*unsafe.Pointer)(p)
	}
	switch {
	case err != nil:
		return e.fail(err)
	case r.inWord:
		return e.message(dst, e.inCell(p), m)
	case p == nil:
		return dst
	case m == nil:
		return e.maskedRoot(dst, (*schema.Masked)(p))
	}
	return e.message(dst, p, m)
}

// inCell gives an address to a value that an interface holds in its data word. All values share the
// cell, which does no harm: a plan for one word reads it just once, before it goes deeper.
func (e *encoder) inCell(word unsafe.Pointer) unsafe.Pointer {
	e.scratch, e.cell = true, word
	return unsafe.Pointer(&e.cell)
}

func (e *encoder) fail(err error) unsafe.Pointer {
	e.err = err
	return nil
}

func (e *encoder) use(buf []byte) {
	inPieces := e.origin - uintptr(e.end)
	e.buf, e.end, e.floor = buf, unsafe.Pointer(&buf[len(buf)-margin]), uintptr(mem.BytesData(buf))+slack
	e.origin = uintptr(e.end) + inPieces
}

// written returns how much has been written. Unlike dst, that stays true when the buffer grows.
func (e *encoder) written(dst unsafe.Pointer) int { return int(e.origin - uintptr(dst)) }

// room makes room for the slack.
func (e *encoder) room(dst unsafe.Pointer) unsafe.Pointer {
	if uintptr(dst) < e.floor {
		return e.grow(dst, 0)
	}
	return dst
}

// reserve makes room for n bytes and the slack.
func (e *encoder) reserve(dst unsafe.Pointer, n int) unsafe.Pointer {
	if int(uintptr(dst)-e.floor) < n {
		return e.grow(dst, n)
	}
	return dst
}

func (e *encoder) grow(dst unsafe.Pointer, n int) unsafe.Pointer {
	old, output := e.buf, mem.Bytes(dst, 0, mem.Distance(dst, e.end))
	e.use(mem.NewBuffer(max(2*len(old), len(output)+n+slack+margin)))
	dst = unsafe.Add(e.end, -len(output))
	copy(mem.Bytes(dst, 0, len(output)), output)
	mem.FreeBuffer(old)
	return dst
}

// putLength writes the length of what has been written since mark, and leaves room for the slack.
func (e *encoder) putLength(dst unsafe.Pointer, mark int) unsafe.Pointer {
	if n := e.written(dst) - mark; n >= 0x80 || uintptr(dst) < e.floor {
		return putAnyVarint(e.room(dst), uint64(n))
	}
	return putByte(dst, byte(e.written(dst)-mark))
}
