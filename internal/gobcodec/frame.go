// Package gobcodec keeps encoding/gob's encoders and decoders warm, and guards what they are given.
//
// A gob stream is frames, each a length and then a type's definition or a value. Nearly all the cost
// of a new encoder or decoder is in the definitions, which this package calls the schema.
package gobcodec

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// An Error is gobstream.DecodeError.
type Error struct {
	Offset int64
	Reason string
	Err    error
}

func (e *Error) Error() string {
	if e.Err == nil {
		return fmt.Sprintf("gobstream: offset %d: %s", e.Offset, e.Reason)
	}
	return fmt.Sprintf("gobstream: offset %d: %s: %v", e.Offset, e.Reason, e.Err)
}

// A cursor reads the frames of one message. After an error it gives only zeros.
type cursor struct {
	data     []byte
	pos, end int              // end is that of the frame
	window   *streamio.Window // whose unread part data is, or nil
	base     int64            // the offset of data[0]
	limits   brisk.Limits
	err      error
}

func (c *cursor) fail(reason string, err error) {
	if c.err == nil {
		c.err = &Error{c.base + int64(c.pos), reason, err}
	}
	c.end = c.pos
}

func (c *cursor) exceed(name string, value int) {
	c.fail("the message is too large", &brisk.LimitError{Limit: name, Max: value})
}

// tailOf returns how many bytes follow the first of a number.
func tailOf(first byte) int { return max(0, -int(int8(first))) }

func (c *cursor) uint() uint64 {
	if c.pos < c.end && c.data[c.pos] < 0x80 {
		c.pos++
		return uint64(c.data[c.pos-1])
	}
	if c.pos == c.end || tailOf(c.data[c.pos]) > min(8, c.end-c.pos-1) {
		c.fail("a number is malformed, or runs past its frame", nil)
		return 0
	}
	var n uint64
	tail := c.data[c.pos+1:][:tailOf(c.data[c.pos])]
	for _, b := range tail {
		n = n<<8 | uint64(b)
	}
	c.pos += 1 + len(tail)
	return n
}

// A typeID names a type in a stream. Negated, it starts the type's definition.
type typeID int32

func (c *cursor) typeID() typeID {
	n := c.uint()
	if n >= math.MaxUint32 {
		c.fail("a type's number is out of range", nil)
		return 0
	}
	return typeID(n>>1) ^ -typeID(n&1)
}

// skipBytes passes a length and as many bytes, and returns the length.
func (c *cursor) skipBytes() int {
	n := c.uint()
	if n > uint64(c.end-c.pos) {
		c.fail("a string runs past its frame", nil)
		return 0
	}
	c.pos += int(n)
	return int(n)
}

// appendFrame gives the length in eight bytes, which encoding/gob reads like the shortest form.
func appendFrame(dst, body []byte) []byte {
	return append(binary.BigEndian.AppendUint64(append(dst, 0x100-8), uint64(len(body))), body...)
}

// nextFrame starts the frame at pos.
func (c *cursor) nextFrame() {
	if c.extend(1) && c.extend(uint64(1+min(8, tailOf(c.data[c.pos])))) {
		c.extend(c.uint())
	}
}

// maxFrame is the longest frame that encoding/gob reads: under 8 GiB, or 1 GiB on 32-bit machines.
const maxFrame = 1<<30<<(bits.UintSize/64*3) - 1

// extend makes the frame end n bytes on.
func (c *cursor) extend(n uint64) bool {
	most := limit.Or(c.limits.MaxBytes, math.MaxInt)
	if n > uint64(most-c.pos) && most == c.limits.MaxBytes {
		c.exceed("MaxBytes", most)
	} else if n > uint64(min(most-c.pos, maxFrame)) {
		c.fail("a frame's length is out of range", nil)
	}
	end := c.pos + int(n)
	for c.err == nil && len(c.data) < end {
		switch w := c.window; {
		case w != nil && w.Err == nil:
			c.data = nil // it may be a larger buffer than the window waits with
			w.Fill()
			c.data = w.Unread()
		case w != nil && w.Err != io.EOF:
			c.err, c.end = w.Err, c.pos
		default:
			c.pos = len(c.data)
			c.fail("the input ends too soon", io.ErrUnexpectedEOF)
		}
	}
	if c.err == nil {
		c.end = end
	}
	return c.err == nil
}
