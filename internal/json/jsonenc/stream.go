package jsonenc

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// chunkSize is about how much a stream writes at a time.
const chunkSize = 32 << 10

// A sinkFailure unwinds the encoder from where its sink has failed. No user code is on the stack
// there, and a check after each reserve would slow every other call.
type sinkFailure struct{ err error }

// flush gives the sink all but the last byte, which ops may look at or replace.
func (e *encoder) flush(dst unsafe.Pointer) unsafe.Pointer {
	n := e.used(dst) - 1
	if _, err := streamio.Write(e.sink, e.buf[:n]); err != nil {
		panic(sinkFailure{err})
	}
	e.buf[0], e.flushed = e.buf[n], e.flushed+int64(n)
	return unsafe.Add(mem.BytesData(e.buf), 1)
}

// Write writes the JSON of v and a newline to w, a chunk at a time.
func (s *PlanSet) Write(w io.Writer, v any) (err error) {
	e := s.newStreamEncoder()
	defer func() {
		switch p := recover().(type) {
		case nil:
		case sinkFailure:
			e.err = p.err
			err = e.releaseWithError()
		default:
			panic(p)
		}
	}()
	e.sink, e.streaming = w, true
	end := e.encode(v)
	if end == nil {
		return e.releaseWithError()
	}
	e.sink, e.streaming, e.flushed = nil, false, 0
	_, err = streamio.Write(w, e.output(e.fit(mem.Put(end, '\n'), 0)))
	e.release(0)
	return err
}

// A Framing is the text around the values of a sequence.
type Framing struct{ Open, Between, After, Close string }

// The framings.
var (
	Array = Framing{Open: "[", Between: ",", Close: "]\n"}
	Lines = Framing{After: "\n"}
)

// WriteSequence writes values to w, whole ones at a time. If one can't be encoded, or comes
// with an error, those before it are written, but not the closing text.
func WriteSequence[T any](s *PlanSet, w io.Writer, values iter.Seq2[T, error], f Framing) error {
	q := sequence{e: s.newStreamEncoder(), w: w, Framing: f}
	q.dst = q.e.write(mem.BytesData(q.e.buf), f.Open)
	cell := new(T) // a pointer keeps the static type, which a union needs
	plan := s.namelessPlanOf(cell)
	for *cell, q.sourceErr = range values {
		if q.sourceErr != nil || !q.add(cell, plan) {
			break
		}
	}
	return q.finish()
}

// A sequence is the part of WriteSequence that needn't be compiled for each type.
type sequence struct {
	Framing
	e                   *encoder
	w                   io.Writer
	dst                 unsafe.Pointer
	count               int64
	writeErr, sourceErr error
}

// add writes v, and reports whether to go on. If v fails, none of it stays in the buffer.
func (q *sequence) add(v any, r *boxedPlan) bool {
	e := q.e
	whole := e.used(q.dst) // the bytes of complete values
	dst, depth := q.dst, len(q.Open)
	if q.count > 0 && q.Between != "" {
		dst = mem.Put(dst, q.Between[0])
	}
	dst = e.writeBoxed(dst, v, r, depth)
	if dst == nil {
		q.dst = unsafe.Add(mem.BytesData(e.buf), whole)
		return false
	}
	q.dst = e.reserve(dst, 0)
	q.count++
	if q.After != "" {
		q.dst = mem.Put(q.dst, q.After[0])
	}
	if e.used(q.dst) >= chunkSize {
		q.flush()
	} else if max(len(e.buf), e.scratchHeld, e.scratchUsed) > mem.SmallBuffer {
		q.trim()
	}
	return q.writeErr == nil
}

// trim gives up what is large while the output is small, as the next value may be long in coming.
func (q *sequence) trim() {
	q.e.trimScratch()
	q.dst = q.e.moveTo(mem.NewBuffer(mem.SmallBuffer), q.dst)
}

// flush empties the buffer, and leaves a small one to wait for the next value with.
func (q *sequence) flush() {
	e := q.e
	n := e.used(q.dst)
	if n == 0 || q.writeErr != nil {
		return
	}
	_, q.writeErr = streamio.Write(q.w, e.output(e.fit(q.dst, 0)))
	if len(e.buf) > mem.SmallBuffer {
		e.returnLargeBuffer(n, mem.SmallBuffer)
	}
	q.dst = mem.BytesData(e.buf)
	e.flushed += int64(n)
}

// finish writes what is left, and releases the encoder.
func (q *sequence) finish() error {
	if q.e.err == nil && q.sourceErr == nil {
		q.dst = q.e.write(q.dst, q.Close)
	}
	q.flush()
	if q.e.err != nil {
		err := q.e.releaseWithError()
		return cmp.Or(q.writeErr, fmt.Errorf("%w, in element %d", err, q.count))
	}
	q.e.flushed = 0
	q.e.release(0)
	return cmp.Or(q.sourceErr, q.writeErr)
}
