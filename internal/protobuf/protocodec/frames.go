package protocodec

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/brisk-go/brisk/internal/base/streamio"
)

// Frames splits a stream into the messages that each follow their length.
type Frames struct {
	window   streamio.Window
	maxBytes int
	err      error
}

// NewFrames returns the Frames of r, which refuses a message of more than maxBytes.
func NewFrames(r io.Reader, maxBytes int) Frames {
	const firstWindow = 4 << 10
	return Frames{window: streamio.NewWindow(r, firstWindow, 0), maxBytes: maxBytes}
}

// Next returns the next message, which lasts until Done, and its offset in the stream.
// An error is final. It is the reader's own, or a *Fault.
func (f *Frames) Next() (message []byte, offset int64, err error) {
	for f.err == nil {
		rest := f.window.Unread()
		size, prefix := binary.Uvarint(rest)
		switch {
		case prefix < 0 || prefix == 0 && len(rest) >= binary.MaxVarintLen64:
			f.err = &Fault{Offset: f.Offset(), Reason: overlong}
		case size > uint64(f.maxBytes):
			f.err = pastLimit(f.Offset(), "MaxBytes", f.maxBytes)
		case prefix > 0 && int(size) <= len(rest)-prefix:
			n := prefix + int(size)
			f.window.Start += n
			return rest[prefix:n], f.Offset() - int64(size), nil
		case f.window.Err == nil:
			f.window.Fill()
		case f.window.Err != io.EOF || len(rest) == 0:
			f.err = f.window.Err
		case prefix == 0:
			f.err = &Fault{Offset: f.Offset(), Reason: "a varint runs past the end of the input", Err: io.ErrUnexpectedEOF}
		default:
			reason := fmt.Sprintf("a length of %d bytes runs past the end of the input", size)
			f.err = &Fault{Offset: f.Offset(), Reason: reason, Err: io.ErrUnexpectedEOF}
		}
	}
	return nil, 0, f.err
}

// Offset returns where the next frame starts.
func (f *Frames) Offset() int64 { return f.window.Offset() }

// Done ends the use of the last message, whose room a stream that stays idle need not keep.
func (f *Frames) Done() { f.window.Trim() }

// Buffered returns what has been read but not returned.
func (f *Frames) Buffered() io.Reader { return bytes.NewReader(f.window.Unread()) }
