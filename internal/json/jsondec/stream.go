package jsondec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Stream decodes values from a reader.
//
// It reads straight into a pooled decoder's text, its window, which is indexed once however
// many values it holds. When next to nothing is left unread the decoder goes back to the
// pool, so a Stream that serves one request costs no more than Unmarshal.
type Stream struct {
	Options
	Reader io.Reader

	d     *decoder // nil while rest holds all that is unread
	lease uint     // d's, unless a copy of this Stream has given d up
	pos   int      // in the window, of the first unread byte
	base  int64    // in the stream, of the window
	rest  [8]byte
	left  uint8 // bytes in rest
	lent  bool  // others may still hold part of the window, so it must not go back to the pool

	lastSize int   // of the value before
	readErr  error // came with the last read, and counts once its data is used up
	err      error // ends the stream
	tokens

	passed *jsonscan.Position // of the window, if lines are counted
}

var errCopied = errors.New("json: Decoder used after a copy of it")

// open gives s a window that nothing else uses.
func (s *Stream) open() error {
	s.readErr = nil
	if s.d == nil || s.d.lease != s.lease || s.d.busy {
		return s.acquire()
	}
	return nil
}

func (s *Stream) acquire() error {
	if s.d != nil && s.d.lease != s.lease {
		return errCopied
	}
	// A busy window is left to whatever has called back into the Stream, or has panicked.
	unread := s.unread()
	s.d, s.pos, s.base, s.lent = decoders.Get().(*decoder), 0, s.base+int64(s.pos), false
	if s.lease = s.d.lease; len(unread) > 0 {
		s.d.Load(unread, true)
	} else {
		s.d.Clear()
	}
	return nil
}

// park gives the window up if it is all but used.
func (s *Stream) park() {
	d := s.d
	if d == nil || d.busy {
		return
	}
	if d.Len-s.pos > len(s.rest) {
		s.slim(s.lastSize)
		return
	}
	s.rest, s.left = [8]byte(d.Bytes(s.pos, s.pos+8)), uint8(d.Len-s.pos)
	s.d, s.pos, s.base = nil, 0, s.base+int64(s.pos)
	if d.lease++; !s.lent {
		d.release()
	}
	s.lent = false
}

// read adds to the window, whose unread part may move to its start.
func (s *Stream) read() error {
	if s.readErr != nil {
		return s.readErr
	}
	d := s.d
	s.slim(0)
	if s.pos == d.Len && s.pos > 0 || len(d.Spare()) < d.Room()/4 {
		s.slide()
	}
	spare := d.Spare()
	if limit := s.Limits.MaxBytes; limit > 0 && limit < len(spare) { // so that little past the limit is read
		spare = spare[:min(len(spare), max(limit+1, 512))]
	}
	d.busy = true
	n, err := s.Reader.Read(spare)
	d.busy = false
	d.Extend(len(spare[:n]))
	if err != nil && !isEOF(err) {
		s.lent = true // a reader that has timed out may have left a read running
	}
	if n == 0 || !compat.V2 { // Go 1.27 expects an error that comes with data to come again
		s.readErr = err
	}
	return nil
}

// usualRoom is the size to which the window grows while reads fill it, and shrinks after a large value.
func (s *Stream) usualRoom() int {
	if s.passed != nil { // a long array, whose elements near the window's end take two passes
		return 72 << 10
	}
	return 24 << 10
}

// slide drops what has been consumed. At least half of the window is free afterwards,
// so no byte is moved more than a few times.
func (s *Stream) slide() {
	const quickGrowth = 256 << 10
	d := s.d
	switch unread := d.Len - s.pos; {
	case unread > d.Room()/2 && unread < quickGrowth:
		s.moveTo(4 * unread)
	case unread > d.Room()/2:
		s.moveTo(2 * unread)
	case len(d.Spare()) == 0 && d.Room() < s.usualRoom():
		s.moveTo(min(2*d.Room(), s.usualRoom()))
	default:
		s.moveTo(0)
	}
}

// moveTo moves the unread text to the start of a new window with the given room, or of this one if that is 0.
func (s *Stream) moveTo(room int) {
	d := s.d
	if s.lent && room > 0 {
		d.Disown()
	}
	if s.passed != nil {
		*s.passed = s.passed.After(d.Bytes(0, s.pos))
	}
	d.Slide(s.pos, room)
	d.counted = jsonscan.Position{}
	s.pos, s.base = 0, s.base+int64(s.pos)
}

// slim gives up the memory that is out of proportion to the input at hand, and to inUse more bytes of it.
// It is called wherever s may have to wait. The pool's decoder may have served a far larger message.
func (s *Stream) slim(inUse int) {
	d := s.d
	wideWindow, muchScratch := d.Room() > 2*s.usualRoom(), d.scratchSize() > maxIdleScratch
	if !wideWindow && !muchScratch {
		return
	}
	unread := d.Len - s.pos
	inUse += unread + s.ready()
	if wideWindow && inUse < d.Room()/8 {
		s.moveTo(max(s.usualRoom(), 2*unread))
	}
	if muchScratch && inUse < d.scratchSize()/8 {
		d.stowScratch()
	}
}

// ready returns how many bytes the reader is known to have in memory.
func (s *Stream) ready() int {
	switch r := s.Reader.(type) {
	case *bytes.Reader:
		return r.Len()
	case *bytes.Buffer:
		return r.Len()
	case *strings.Reader:
		return r.Len()
	}
	return 0
}

// maxIdle is how much white space may come before a value whatever the limit, as feeds send it to stay alive.
const maxIdle = 1 << 20

// solid finds the first byte that is not white space, from the unread byte number ahead on.
// It returns that byte and its number.
func (s *Stream) solid(ahead int) (byte, int, error) {
	for {
		c, i := s.d.Peek(s.pos + ahead)
		if ahead = i - s.pos; i < s.d.Len {
			return c, ahead, nil
		}
		if ahead > maxIdle && s.tooLong(ahead) {
			s.readErr = s.place(newError(s.lengthFlaw(s.pos), s.d.Bytes(0, s.pos), ""))
		}
		if err := s.read(); err != nil {
			return 0, ahead, err
		}
	}
}

// depth returns how many open arrays and objects count towards the limit for a value.
func (s *Stream) depth() int {
	if compat.V2 {
		return len(s.outer)
	}
	return 0
}

// A Detour takes over the decoding of one valid value. own decodes it as usual.
type Detour func(text []byte, own func() error) error

// Decode decodes the next value into the target that v points to, or leaves that to detour if it is set.
func (s *Stream) Decode(v any, detour Detour) error {
	if s.err != nil {
		return s.err
	}
	if err := s.open(); err != nil {
		return err
	}
	err := s.decode(v, detour)
	if err != nil && s.has(Detailed) {
		err = s.detail(err)
	}
	s.park()
	return err
}

func (s *Stream) decode(v any, detour Detour) error {
	ahead, err := s.seekValue()
	if err != nil {
		return err
	}
	r, p := s.dialect().rootOf(v)
	d := s.d
	d.configure(s.Flags)
	if p != nil && detour == nil && s.worthTrying(r, ahead) {
		s.begin(r, ahead)
		if err := d.decode(p); !d.broken {
			s.consume(d.end)
			return s.place(err)
		}
	}
	end, err := s.scanValue(ahead, decodeCall)
	if err != nil {
		return err
	}
	s.begin(r, ahead)
	d.assumeValid(end)
	s.consume(end)
	d.prepareFor(end - d.start)
	if p == nil {
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if detour != nil {
		return detour(bytes.Clone(d.Bytes(d.origin, end)), func() error { return s.place(d.decodeApart(p)) })
	}
	return s.place(d.decodeApart(p))
}

// decodeApart is decode for a validated value that others may follow.
func (d *decoder) decodeApart(p unsafe.Pointer) error {
	return d.apart(d.end, func() error { return d.decode(p) })
}

// apart runs decode with the byte at end hidden, if it is a digit. A stream may have one right
// after the number 0, which the number parsers would take for a leading zero.
func (d *decoder) apart(end int, decode func() error) error {
	if digit := d.At(end); digit-'0' < 10 {
		defer func() { d.Bytes(end, end+1)[0] = digit }()
		d.Bytes(end, end+1)[0] = ' '
	}
	return decode()
}

// worthTrying guesses whether the window holds all of the next value, which can then be
// decoded in one pass. A wrong guess costs time, once for each value.
func (s *Stream) worthTrying(r *root, ahead int) bool {
	d, start := s.d, s.pos+ahead
	if r.callsUser || !isContainer(d.At(start)) || s.wantsKey() || s.hasRules() || s.tooLong(d.Len-start) {
		return false
	}
	last := d.Len - 1
	for last > d.Len-len(s.rest) && d.At(last) <= ' ' {
		last--
	}
	return d.At(last) == d.At(start)+2 || s.lastSize > 0 && d.Len-start > 2*s.lastSize
}

func (s *Stream) begin(r *root, ahead int) {
	origin := s.pos
	if compat.V2 {
		origin += ahead
	}
	s.d.begin(r, origin, s.pos+ahead, s.depth())
}

// consume passes over the value that ends at end.
func (s *Stream) consume(end int) {
	s.lastSize = end - s.pos
	s.scanned += int64(s.lastSize)
	s.pos = end
	s.valueEnded()
}

// scanValue reads until the value that starts at the unread byte number ahead is whole,
// and returns its end in the window.
func (s *Stream) scanValue(ahead int, c call) (int, error) {
	d := s.d
	first := d.At(s.pos + ahead)
	end, flaw, err := s.scanScreened(ahead, s.depth(), len(s.outer))
	if flaw != nil {
		s.err = s.place(d.locate(flaw, s.pos+ahead))
		return 0, s.err
	}
	// Go 1.26 takes a string or a literal only once it has seen the byte after it.
	if size := end - s.pos; !compat.V2 && end == d.Len && !isContainer(first) {
		for s.pos+size == d.Len && err == nil {
			err = s.read()
		}
		if end = s.pos + size; err != nil && !isEOF(err) {
			end = -1
		}
	}
	switch {
	case end >= 0 && (!compat.V2 || first == '"' || !s.wantsKey()):
		return end, nil
	case end >= 0 || err == nil:
		err = s.valueError(c)
	case isEOF(err):
		err = io.ErrUnexpectedEOF
	}
	if !compat.V2 || c == decodeCall {
		s.err = err
	}
	return 0, err
}

// scanScreened reads until the value at the unread byte number ahead ends, is malformed or has a
// flaw under the options. It lies at the given depths for the syntax and for the limit.
// The error is the reader's last.
func (s *Stream) scanScreened(ahead, depth, limitDepth int) (end int, flaw *jsonscan.Flaw, err error) {
	d, screens := s.d, s.hasRules()
	d.Begin(s.pos+ahead, depth)
	if screens {
		d.screen.Begin(s.rules(), limitDepth)
	}
	for end = d.Resume(depth, false); ; end = d.Resume(depth, err != nil) {
		start, valid, held := s.pos+ahead, end, end
		if end < 0 {
			if valid, held = d.Scanned(), d.Scanned(); d.Starved() {
				held = d.Len
			}
		}
		if s.tooLong(held - start) {
			return end, s.lengthFlaw(start), err
		} else if screens {
			flaw = d.screen.Run(&d.Text, start, valid)
		}
		if flaw != nil || end >= 0 || !d.Starved() || err != nil {
			return end, flaw, err
		}
		if err = s.read(); err != nil && !isEOF(err) {
			return end, nil, err
		}
	}
}

func isEOF(err error) bool { return err == io.EOF }

// Buffered returns what has been read but not consumed. It lasts until the next call that reads.
func (s *Stream) Buffered() io.Reader {
	if s.d == nil {
		return bytes.NewReader(bytes.Clone(s.rest[:s.left]))
	}
	s.lent = true
	return bytes.NewReader(s.unread())
}

func (s *Stream) unread() []byte {
	switch {
	case s.d == nil:
		return s.rest[:s.left]
	case s.d.lease != s.lease:
		return nil
	}
	return s.d.Bytes(s.pos, s.d.Len)
}

// InputOffset returns the position in the stream between the last token and the next.
func (s *Stream) InputOffset() int64 {
	offset := s.base + int64(s.pos)
	if !s.peeked && !s.cutShort {
		return offset
	}
	unread := s.unread()
	next := bytes.TrimLeft(unread, " \t\r\n")
	if len(next) == 0 {
		return offset
	}
	if s.cutShort && (next[0] == ',' || next[0] == ':') {
		offset++
	}
	return offset + int64(len(unread)-len(next))
}
