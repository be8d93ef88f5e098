package jsonenc

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Writer is the state of one call of generated code, and lies on its stack. The zero value is ready.
//
// Its functions take the output so far and return it with a value added, in the default PlanSet.
// That starts in the Writer itself, and moves to a pooled encoder when it outgrows that or a plan
// is needed. Only plans make errors; after the first, they do nothing more.
//
// The caller is a user's code, and may be wrong. So any slice will do as the output, and a buffer that
// has been outgrown is left to the collector, in case the caller goes on writing to it.
type Writer struct {
	e    *encoder
	room [384]byte
}

// keyRoom is left free after a value, so that appending the next key seldom allocates.
const keyRoom = 80

// Start returns the empty output.
func (w *Writer) Start() []byte { return w.room[:0] }

// Finish appends the output b to dst.
func (w *Writer) Finish(dst, b []byte) ([]byte, error) {
	e := w.e
	if e != nil {
		if !e.lent {
			panic("jsongen: a copy of the Encoder has finished the call")
		}
		w.e, e.lent = nil, false
		if e.err != nil {
			return dst, e.releaseWithError()
		}
	}
	if cap(dst) == 0 {
		dst = exactCopy(b)
	} else {
		dst = append(dst, b...)
	}
	if e != nil {
		e.release(len(b))
	}
	return dst, nil
}

// moveToEncoder makes b the contents of the encoder's buffer, and returns the position after it.
func (w *Writer) moveToEncoder(b []byte) unsafe.Pointer {
	if w.e == nil {
		w.e = PlansFor(0).newEncoder()
		w.e.lent = true
	}
	start := mem.BytesData(w.e.buf)
	if start != mem.BytesData(b) {
		start = w.e.reserve(start, len(b))
		copy(w.e.buf, b)
	}
	return w.e.reserve(unsafe.Add(start, len(b)), 0)
}

// resume returns the encoder's buffer up to end. After an error, that is nil and the output is of no account.
func (w *Writer) resume(end unsafe.Pointer) []byte {
	n := 1
	if end != nil {
		n = w.e.used(end)
	}
	return w.e.buf[: n : len(w.e.buf)-1] // so that its end is always a valid pointer
}

// tail returns the position after b.
func tail(b []byte) unsafe.Pointer { return unsafe.Add(mem.BytesData(b), len(b)) }

// upTo extends b to end, which lies in its spare capacity.
func upTo(b []byte, end unsafe.Pointer) []byte { return b[:mem.Distance(mem.BytesData(b), end)] }

// lacksRoom reports whether b lacks the room for a number or a time.
func lacksRoom(b []byte) bool { return cap(b)-len(b) < number.Room+keyRoom }

// grow returns b with room for any number or time.
func (w *Writer) grow(b []byte) []byte { return w.resume(w.moveToEncoder(b)) }

// String writes s.
func (w *Writer) String(b []byte, s string) []byte {
	if len(s) > simd.MaxQuoted || cap(b)-len(b) <= simd.QuoteGrowth*len(s)+simd.QuoteSlack {
		dst := w.moveToEncoder(b)
		return w.resume(w.e.quote(dst, s))
	}
	end := simd.QuoteVector(tail(b), s, planSets[0].escapes)
	if end == nil {
		end = simd.Quote(tail(b), s, planSets[0].escapes)
	}
	return upTo(b, end)
}

// Bool writes v.
func (w *Writer) Bool(b []byte, v bool) []byte {
	if lacksRoom(b) {
		b = w.grow(b)
	}
	return upTo(b, putBool(tail(b), v))
}

// Time writes t.
func (w *Writer) Time(b []byte, t time.Time) []byte {
	if lacksRoom(b) {
		b = w.grow(b)
	}
	end := number.PutTime(mem.Put(tail(b), '"'), &t)
	if end == nil {
		return w.failWithValue(b, t)
	}
	return upTo(b, mem.Put(end, '"'))
}

// Integer writes the bits of v, as an int64 if negative.
func (w *Writer) Integer(b []byte, v uint64, negative bool) []byte {
	if lacksRoom(b) {
		b = w.grow(b)
	}
	if negative {
		return upTo(b, number.PutInt(tail(b), int64(v)))
	}
	return upTo(b, number.PutUint(tail(b), v))
}

// WriteFloat writes v. An error has v's type.
func WriteFloat[T ~float32 | ~float64](w *Writer, b []byte, v T) []byte {
	return w.float(b, float64(v), unsafe.Sizeof(v), (*T)(nil))
}

// float is the part of WriteFloat that needn't be compiled for each type. pointer is a nil *T.
func (w *Writer) float(b []byte, f float64, size uintptr, pointer any) []byte {
	if lacksRoom(b) {
		b = w.grow(b)
	}
	var end unsafe.Pointer
	if size == 4 {
		end = number.PutFloat32(tail(b), float32(f))
	} else {
		end = number.PutShortFloat(tail(b), f)
	}
	if end == nil {
		return w.failWithValue(b, reflect.ValueOf(f).Convert(reflect.TypeOf(pointer).Elem()).Interface())
	}
	return upTo(b, end)
}

// failWithValue has the plan of v's type make the error for v, which JSON has no form for.
func (w *Writer) failWithValue(b []byte, v any) []byte {
	dst := w.moveToEncoder(b)
	if w.e.err != nil {
		return w.resume(nil)
	}
	return w.resume(w.e.writeBoxed(dst, v, nil, 0))
}
