// Package msgpackenc encodes Go values as MessagePack.
//
// Each type is compiled once into a plan. Plans read values through raw pointers, which is safe
// because their offsets come from reflection, and write to a pooled buffer.
//
// An encoder's methods take the write position and return the next one, or nil after setting the
// error. Their depth is the number of open arrays and maps. Whatever writes a run of values
// reserves the slack before each, which is enough for a short key and one token.
package msgpackenc

import (
	"fmt"
	"io"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/cycle"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	slack       = overrun + wire.Room + 16 // a map's value may follow a key that has overrun
	firstBuffer = 4 << 10
)

// Options say how to encode. The zero value is the default.
type Options struct{ SortedKeys, StructsAsArrays bool }

func (o Options) style() *style {
	if o.StructsAsArrays {
		return &asArrays
	}
	return &asMaps
}

// An encoder is the state of one call, and the memory that it passes on to the next.
type encoder struct {
	limit  unsafe.Pointer // slack bytes before the end of buf
	buf    []byte
	style  *style
	sorted bool
	dirty  bool // whether cell, trail or slabs has been used in this call
	copied bool // whether a method has given a large result in this call
	hops   int
	err    error

	cell    unsafe.Pointer      // gives an address to a map that an interface holds
	trail   *cycle.Trail[visit] // see enter
	slabs   mem.Slabs           // copies of the open maps
	order   []entry             // their keys, sorted
	scanner wire.Scanner
	spare   [256]byte // for a method to append to
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.use(mem.NewBuffer(firstBuffer))
	return e
}}

// encode returns v's encoding, which lasts until the encoder is released.
func (o Options) encode(v any) (*encoder, []byte, error) {
	e := encoders.Get().(*encoder)
	if s := o.style(); e.style != s {
		e.style = s
	}
	e.sorted = o.SortedKeys
	end := e.typed(mem.BytesData(e.buf), v, 0)
	if end == nil {
		mem.FreeBuffer(e.buf) // the rest may be in any state
		return nil, nil, &prefixedError{prefix: "msgpack", cause: e.err}
	}
	return e, e.buf[:e.used(end)], nil
}

// release returns e to the pool after a call that wrote n bytes.
func (e *encoder) release(n int) {
	if e.dirty {
		e.dirty, e.cell, e.trail = false, nil, nil
		if mem.Oversized(e.slabs.Release(), 4*len(e.buf)) {
			e.slabs.Forget()
		}
	}
	// A method's result may come from a call like this one, and be the result of the next call out.
	// All those levels must take turns with one large buffer, rather than keep one each.
	if e.copied || mem.Oversized(len(e.buf), n) {
		mem.FreeBuffer(e.buf)
		e.use(mem.NewBuffer(firstBuffer))
		e.copied, e.order = false, nil
		e.slabs.Forget() // scratch space grows with the output, so it goes too
	}
	encoders.Put(e)
}

// Marshal returns the encoding of v.
func (o Options) Marshal(v any) ([]byte, error) {
	if l, p := o.style().flatOf(v); l != nil {
		var space tinyBuffer
		if size := l.room(p); size > 0 && size <= len(space) {
			encoded := space[:l.put(space[:size], p)]
			out := make([]byte, len(encoded))
			copy(out, encoded)
			return out, nil
		}
	}
	e, encoded, err := o.encode(v)
	if err != nil {
		return nil, err
	}
	out := make([]byte, len(encoded))
	copy(out, encoded)
	if n := len(out); n > 128 && n <= 4096 { // the next result of this size will probably lie right behind
		simd.Prefetch(uintptr(mem.BytesData(out))+uintptr(n), n+64)
	}
	e.release(len(out))
	return out, nil
}

// Append appends the encoding of v to dst.
func (o Options) Append(dst []byte, v any) ([]byte, error) {
	if l, p := o.style().flatOf(v); l != nil {
		var space tinyBuffer
		if size := l.room(p); size > 0 && size <= len(space) {
			return append(dst, space[:l.put(space[:size], p)]...), nil
		}
	}
	e, encoded, err := o.encode(v)
	if err == nil {
		dst = append(dst, encoded...)
		e.release(len(encoded))
	}
	return dst, err
}

// Write writes the encoding of v to w in one call. It returns an error of encoding,
// after which nothing has been written, apart from one of the writer.
func (o Options) Write(w io.Writer, v any) (encodeErr, writeErr error) {
	e, encoded, err := o.encode(v)
	if err != nil {
		return err, nil
	}
	parcel := streamio.NewParcel(encoded)
	e.release(len(encoded))
	return nil, parcel.Send(w)
}

// Prewarm compiles the type of v, which isn't nil, and reports what in it can't be encoded.
func (o Options) Prewarm(v any) error {
	if err := o.style().rootOf(v).plan.check(map[*plan]bool{}); err != nil {
		return fmt.Errorf("msgpack: %w", err)
	}
	return nil
}

func (e *encoder) use(buf []byte) {
	e.buf, e.limit = buf, unsafe.Pointer(&buf[len(buf)-slack])
}

func (e *encoder) used(dst unsafe.Pointer) int { return mem.Distance(mem.BytesData(e.buf), dst) }

// reserve makes room for n bytes and the slack.
func (e *encoder) reserve(dst unsafe.Pointer, n int) unsafe.Pointer {
	if n < mem.Distance(dst, e.limit) {
		return dst
	}
	return e.grow(dst, n)
}

func (e *encoder) grow(dst unsafe.Pointer, n int) unsafe.Pointer {
	full := e.buf
	written := full[:e.used(dst)]
	e.use(mem.NewBuffer(max(2*len(full), len(written)+n+2*slack)))
	dst = unsafe.Pointer(&e.buf[copy(e.buf, written)])
	mem.FreeBuffer(full)
	return dst
}

func (e *encoder) write(dst unsafe.Pointer, s string) unsafe.Pointer {
	dst = e.reserve(dst, len(s))
	copy(mem.Bytes(dst, 0, len(s)), s)
	return unsafe.Add(dst, len(s))
}

func (e *encoder) fail(err error) unsafe.Pointer {
	e.err = err
	return nil
}
