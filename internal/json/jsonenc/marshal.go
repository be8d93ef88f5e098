package jsonenc

import (
	"io"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// encode writes v at the start of the buffer.
func (e *encoder) encode(v any) unsafe.Pointer { return e.writeBoxed(mem.BytesData(e.buf), v, nil, 0) }

// Marshal returns the JSON of v.
func (s *PlanSet) Marshal(v any) ([]byte, error) {
	words := mem.Unbox(v)
	r := s.boxedPlans.Find(words.Type)
	if r.isSmall(words.Data) {
		return s.marshalSmall(r.small, v)
	}
	if compat.V2 && r != nil && r.foreign {
		return compat.Marshal(v)
	}
	e := s.newEncoder()
	if words.Type == e.trend.typ && e.trend.holds() {
		return e.marshalInPlace(v)
	}
	return e.releaseWithResult(v, e.writeBoxed(mem.BytesData(e.buf), v, r, 0))
}

// releaseWithResult ends a call of Marshal that has written v up to end, or has failed.
func (e *encoder) releaseWithResult(v any, end unsafe.Pointer) ([]byte, error) {
	if end == nil {
		return nil, e.releaseWithError()
	}
	out := exactCopy(e.output(end))
	n := len(out)
	if n > 128 && n <= 4096 {
		// The allocator will probably put the next result of this size right after this one.
		simd.Prefetch(uintptr(mem.BytesData(out))+uintptr(n), n+64)
	} else if n >= largeResult {
		e.noteResult(v, n)
	}
	if e.plans.options&RawHTML == 0 {
		e.marshaled = n
	}
	e.release(n)
	return out, nil
}

// exactCopy is a quicker bytes.Clone: the compiler fuses the two steps, and zeroes nothing.
func exactCopy(text []byte) []byte {
	out := make([]byte, len(text))
	copy(out, text)
	return out
}

// Append appends the JSON of v.
func (s *PlanSet) Append(dst []byte, v any) ([]byte, error) {
	e := s.newEncoder()
	end := e.encode(v)
	if end == nil {
		return dst, e.releaseWithError()
	}
	text := e.output(end)
	dst = append(dst, text...)
	e.release(len(text))
	return dst, nil
}

// indentGrowth is how many times its size indented text seldom exceeds.
const indentGrowth = 2

// MarshalIndent returns the JSON of v with each element on a line of its own.
func (s *PlanSet) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	e := s.newEncoder()
	end := e.encode(v)
	if end == nil {
		return nil, e.releaseWithError()
	}
	n := e.used(end)
	defer e.release(n + indentGrowth*n)
	text, err := e.indented(e.reserve(end, indentGrowth*n), prefix, indent)
	if err != nil {
		return nil, err
	}
	return exactCopy(text), nil
}

// indented returns the output up to end, laid out in lines. That lies after it in the buffer, if it fits.
func (e *encoder) indented(end unsafe.Pointer, prefix, indent string) ([]byte, error) {
	n := e.used(end)
	return jsonscan.AppendIndent(e.buf[n:n], e.buf[:n], prefix, indent, true)
}

// WriteLine writes the JSON of v and a newline to w, in one call. It returns an error of
// encoding, after which nothing has been written, apart from one of the writer.
func (s *PlanSet) WriteLine(w io.Writer, v any, prefix, indent string) (encodeErr, writeErr error) {
	e := s.newEncoder()
	end := e.encode(v)
	if end == nil {
		return e.releaseWithError(), nil
	}
	end = mem.Put(end, '\n')
	n := e.used(end)
	var line []byte
	if prefix == "" && indent == "" {
		line = e.output(e.fit(end, 0))
	} else {
		line, encodeErr = e.indented(e.fit(end, indentGrowth*n), prefix, indent)
	}
	if encodeErr == nil {
		_, writeErr = w.Write(line)
	}
	e.release(n)
	return encodeErr, writeErr
}
