package protocodec

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// Frames splits a stream into the messages that each follow their length.
type Frames struct {
	r        io.Reader
	maxBytes int
	buf      []byte // what has been read; the part from start on is still to come
	start    int
	offset   int64 // of start, in the stream
	readErr  error // waits until the bytes before it are used up
	err      error
}

// NewFrames returns the Frames of r, which refuses a message of more than maxBytes.
func NewFrames(r io.Reader, maxBytes int) Frames { return Frames{r: r, maxBytes: maxBytes} }

// Next returns the next message, which lasts until the next call, and its offset in the stream.
// An error is final. It is the reader's own, or a *Fault.
func (f *Frames) Next() (message []byte, offset int64, err error) {
	for f.err == nil {
		rest := f.buf[f.start:]
		size, prefix := binary.Uvarint(rest)
		switch {
		case prefix < 0 || prefix == 0 && len(rest) >= binary.MaxVarintLen64:
			f.err = &Fault{Offset: f.offset, Reason: overlong}
		case size > uint64(f.maxBytes):
			f.err = pastLimit(f.offset, "MaxBytes", f.maxBytes)
		case prefix > 0 && int(size) <= len(rest)-prefix:
			n := prefix + int(size)
			f.start, f.offset = f.start+n, f.offset+int64(n)
			return rest[prefix:n], f.offset - int64(size), nil
		case f.readErr == nil:
			f.read(size + binary.MaxVarintLen64)
		case f.readErr != io.EOF || len(rest) == 0:
			f.err = f.readErr
		case prefix == 0:
			f.err = &Fault{Offset: f.offset, Reason: "a varint runs past the end of the input", Err: io.ErrUnexpectedEOF}
		default:
			reason := fmt.Sprintf("a length of %d bytes runs past the end of the input", size)
			f.err = &Fault{Offset: f.offset, Reason: reason, Err: io.ErrUnexpectedEOF}
		}
	}
	return nil, 0, f.err
}

// read reads once more, for a frame that claims to need up to want bytes. The buffer at most
// doubles, and only when it is full, so a claim alone takes no memory.
func (f *Frames) read(want uint64) {
	const firstWindow = 4096
	rest, room := f.buf[f.start:], cap(f.buf)
	switch {
	case len(rest) == room:
		room = int(max(firstWindow, min(2*uint64(room), want)))
	case f.start > 0 && want < uint64(room) && mem.Oversized(room, max(f.start, int(want))):
		room = max(firstWindow, 2*len(rest))
	}
	if room != cap(f.buf) {
		f.buf, f.start = append(make([]byte, 0, room), rest...), 0
	} else if f.start > 0 {
		f.buf, f.start = append(f.buf[:0], rest...), 0
	}
	n, err := streamio.Read(f.r, f.buf[len(f.buf):room])
	f.buf, f.readErr = f.buf[:len(f.buf)+n], err
}

// Offset returns where the next frame starts.
func (f *Frames) Offset() int64 { return f.offset }

// Buffered returns what has been read but not returned.
func (f *Frames) Buffered() io.Reader { return bytes.NewReader(f.buf[f.start:]) }
