package textcodec

import (
	"bytes"
	"io"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// BufferSize is the most text that a stream reads or writes at once. It is that of the standard
// packages, whose results on bad input depend on where the reads fall.
const BufferSize = 1024

// An Appender turns groups of bytes into text.
type Appender interface {
	AppendEncode(dst, src []byte) []byte
}

type encoder struct {
	w       io.Writer
	codec   Appender
	group   int // bytes
	batch   int // the bytes whose text fills the buffer
	err     error
	waiting []byte // the start of a group, in partial
	partial [5]byte
	text    [BufferSize]byte
}

// NewEncoder returns a stream that writes to w the text of what is written to it. A group has so many
// bytes, five at most, and makes at most so many letters.
func NewEncoder(codec Appender, w io.Writer, group, letters int) io.WriteCloser {
	e := &encoder{w: w, codec: codec, group: group, batch: BufferSize / letters * group}
	e.waiting = e.partial[:0]
	return e
}

func (e *encoder) send(data []byte) bool {
	_, e.err = e.w.Write(e.codec.AppendEncode(e.text[:0], data))
	return e.err == nil
}

// Write encodes the whole groups that there are, and keeps the rest.
func (e *encoder) Write(p []byte) (n int, err error) {
	if e.err != nil {
		return 0, e.err
	}
	if len(e.waiting) > 0 {
		n = min(len(p), e.group-len(e.waiting))
		if e.waiting = append(e.waiting, p[:n]...); len(e.waiting) < e.group || !e.send(e.waiting) {
			return n, e.err
		}
	}
	for end := len(p) - (len(p)-n)%e.group; n < end; {
		size := min(end-n, e.batch)
		if !e.send(p[n : n+size]) {
			return n, e.err
		}
		n += size
	}
	e.waiting = append(e.waiting[:0], p[n:]...)
	return len(p), nil
}

// Close writes the last group, if it is incomplete.
func (e *encoder) Close() error {
	if e.err == nil && len(e.waiting) > 0 {
		e.send(e.waiting)
		e.waiting = e.waiting[:0]
	}
	return e.err
}

// Lines holds the text that a stream has read and not yet decoded, without its newlines.
type Lines struct {
	Held int
	text [BufferSize]byte
}

// Fill reads once from r, so as to hold at most limit bytes. It reports whether it got newlines alone.
func (l *Lines) Fill(r io.Reader, limit int) (blank bool, err error) {
	room := l.text[l.Held:min(limit, BufferSize)]
	n, err := r.Read(room)
	if got := room[:n]; bytes.IndexByte(got, '\n') >= 0 || bytes.IndexByte(got, '\r') >= 0 {
		var stripped [BufferSize]byte
		n = copy(room, stripped[:simd.StripNewlines(stripped[:], got)])
		blank = n == 0
	}
	l.Held += n
	return blank, err
}

// First returns the first n bytes held.
func (l *Lines) First(n int) []byte { return l.text[:n] }

// Drop forgets the first n bytes held.
func (l *Lines) Drop(n int) { l.Held = copy(l.text[:], l.text[n:l.Held]) }

// Ready is decoded data that waits for a Read.
type Ready []byte

// Move moves as much as fits to p, and returns how much that is.
func (r *Ready) Move(p []byte) int {
	n := copy(p, *r)
	*r = (*r)[n:]
	return n
}
