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
	"sync"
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
	scratch  bool           // whether cell, text or slabs has been used in this call
	lent     bool           // to a Writer, whose caller has slices of buf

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

var encoders = sync.Pool{New: func() any {
	shapedTables.Do(prepareShaped)
	e := new(encoder)
	e.use(mem.NewBuffer(firstBuffer))
	return e
}}

// encode returns an encoder to release, and v's JSON in its buffer with room for one more byte.
func (s *Style) encode(v any) (*encoder, []byte, error) {
	e := encoders.Get().(*encoder)
	e.adopt(s)
	end := e.typed(mem.BytesData(e.buf), v, nil, 0)
	if end == nil {
		return nil, nil, e.abandon()
	}
	return e, e.buf[:e.used(end)], nil
}

func (e *encoder) adopt(s *Style) {
	if e.style != s {
		e.style, e.escapes, e.specials = s, s.escapes, s.escapes.Specials()
	}
}

// abandon returns e to the pool after an error, and returns that.
func (e *encoder) abandon() error {
	err := e.err
	e.forget()
	e.shrink(0)
	encoders.Put(e)
	return err
}

// release returns e to the pool after a call that wrote n bytes.
func (e *encoder) release(n int) {
	if e.scratch {
		e.scratch, e.cell = false, nil
		e.text.Release()
		if mem.Oversized(e.slabs.Release(), 4*len(e.buf)) {
			e.slabs.Forget()
		}
	}
	if len(e.buf) > mem.SmallBuffer {
		e.shrink(n)
	}
	encoders.Put(e)
}

// shrink gives up a buffer that is too large after a call that wrote n bytes. Scratch space
// grows with the output, so it goes too if that has been large.
func (e *encoder) shrink(n int) {
	const large = 1 << 20
	if !mem.Oversized(len(e.buf), n) {
		return
	}
	if len(e.buf) > large {
		e.forget()
	}
	mem.FreeBuffer(e.buf)
	e.use(mem.NewBuffer(firstBuffer))
}

// forget drops the scratch space, which an error leaves in any state.
func (e *encoder) forget() { *e = encoder{buf: e.buf, limit: e.limit, shapes: e.shapes} }

// Marshal returns the JSON of v.
func (s *Style) Marshal(v any) ([]byte, error) {
	e := encoders.Get().(*encoder)
	e.adopt(s)
	if mem.Unbox(v).Type == e.trend.typ && e.trend.holds() {
		return e.marshalInPlace(v)
	}
	end := e.typed(mem.BytesData(e.buf), v, nil, 0)
	if end == nil {
		return nil, e.abandon()
	}
	text := mem.Bytes(mem.BytesData(e.buf), 0, e.used(end))
	out := make([]byte, len(text)) // the compiler fuses this with the copy and does not zero
	copy(out, text)
	if n := len(out); n > 128 && n <= 4096 {
		// The allocator will probably put the next result of this size right after this one.
		simd.Prefetch(uintptr(mem.BytesData(out))+uintptr(n), n+64)
	} else if n >= largeResult {
		e.trend.note(v, n)
	}
	e.release(len(text))
	return out, nil
}

// Append appends the JSON of v.
func (s *Style) Append(dst []byte, v any) ([]byte, error) {
	e, text, err := s.encode(v)
	if err != nil {
		return dst, err
	}
	dst = append(dst, text...)
	e.release(len(text))
	return dst, nil
}

// MarshalIndent returns the JSON of v with each element on a line of its own.
func (s *Style) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	e, text, err := s.encode(v)
	if err != nil {
		return nil, err
	}
	defer e.release(len(text))
	return jsonscan.AppendIndent(make([]byte, 0, 2*len(text)), text, prefix, indent, true)
}

// WriteLine writes the JSON of v and a newline to w, in one call. It returns an error of
// encoding, after which nothing has been written, apart from one of the writer.
func (s *Style) WriteLine(w io.Writer, v any, prefix, indent string) (encodeErr, writeErr error) {
	e, text, err := s.encode(v)
	if err != nil {
		return err, nil
	}
	line := append(text, '\n')
	if prefix != "" || indent != "" {
		if line, err = jsonscan.AppendIndent(line[len(line):], line, prefix, indent, true); err != nil {
			e.release(len(text))
			return err, nil
		}
	}
	_, err = w.Write(line)
	e.release(len(text))
	return nil, err
}

func (e *encoder) used(dst unsafe.Pointer) int { return mem.Distance(mem.BytesData(e.buf), dst) }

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
	old, used := e.buf, e.used(dst)
	e.use(mem.NewBuffer(max(2*len(old), used+n+2*slack)))
	copy(e.buf, old[:used])
	if !e.lent {
		mem.FreeBuffer(old)
	}
	return unsafe.Add(mem.BytesData(e.buf), used)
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
