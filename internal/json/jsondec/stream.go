package jsondec

import (
	"bytes"
	"io"
	"reflect"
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

	d             *decoder // nil while rest holds all that is unread
	generation    uint     // d's, unless a copy of this Stream has given d up
	pos           int      // in the window, of the first unread byte
	base          int64    // in the stream, of the window
	rest          [8]byte
	left          uint8 // bytes in rest
	windowEscaped bool  // others may still hold part of the window, so it must not go back to the pool
	backup        backup

	lastSize int   // of the value before
	readErr  error // came with the last read, and counts once its data is used up
	err      error // ends the stream
	tokens

	passed *jsonscan.Position // of the window, if lines are counted
}

// maxIdle is how much white space may come before a value whatever the limit, as feeds send it to stay alive.
const maxIdle = 1 << 20

// nextNonSpace finds the first byte that is not white space, from the unread byte number ahead on.
// It returns that byte and its number.
func (s *Stream) nextNonSpace(ahead int) (byte, int, error) {
	for {
		c, i := s.d.Peek(s.pos + ahead)
		ahead = i - s.pos
		if i < s.d.Len {
			return c, ahead, nil
		}
		if ahead > maxIdle && s.tooLong(ahead) {
			s.readErr = s.countFromStreamStart(newError(s.tooLongFlaw(s.pos), s.d.Bytes(0, s.pos), ""))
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
		err = s.detailedError(err)
	}
	s.releaseWindow()
	return err
}

// decode is Decode once s has a window.
func (s *Stream) decode(v any, detour Detour) error {
	ahead, err := s.seekValue()
	if err != nil {
		return err
	}
	r, p := s.planSet().rootOf(v)
	d := s.d
	d.configure(s.Flags)
	// Try one pass. If the value goes on past the window, that looks like a syntax error, and is undone.
	if p != nil && detour == nil && s.worthTrying(r, ahead) {
		s.begin(r, ahead)
		if s.hasRules() {
			err = d.decodeWatched(p, &s.Options, len(s.outer))
		} else {
			err = d.decode(p)
		}
		if !d.broken {
			s.consume(d.end)
			return s.countFromStreamStart(err)
		}
	}
	// Read until the whole value is there, and only then decode it.
	end, err := s.scanValue(ahead, decodeCall)
	if err != nil {
		return err
	}
	s.begin(r, ahead)
	d.assumeValid(end)
	s.consume(end)
	d.prepareFor(end - d.start)
	if p == nil {
		return compat.NewInvalidUnmarshalError(reflect.TypeOf(v))
	}
	if detour != nil {
		base := s.base // a closure over s would move every Decoder to the heap
		return detour(bytes.Clone(d.Bytes(d.origin, end)), func() error { return countFrom(base, d.decodeAmongOthers(p)) })
	}
	return s.countFromStreamStart(d.decodeAmongOthers(p))
}

// decodeAmongOthers is decode for a validated value that others may follow.
func (d *decoder) decodeAmongOthers(p unsafe.Pointer) error {
	return d.withDigitHidden(d.end, func() error { return d.decode(p) })
}

// withDigitHidden runs decode with the byte at end hidden, if it is a digit. A stream may have one right
// after the number 0, which the number parsers would take for a leading zero.
func (d *decoder) withDigitHidden(end int, decode func() error) error {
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
	if r.callsUser || !isContainer(d.At(start)) || s.wantsKey() || s.tooLong(d.Len-start) {
		return false
	}
	// The limits are settled on all the rest of the window, which would be too much for each of many values.
	if s.limitsShape() && s.lastSize > 0 {
		return false
	}
	// It probably does if the window ends in its closing bracket, or has room for two like the last value.
	last := d.Len - 1
	for last > d.Len-len(s.rest) && d.At(last) <= ' ' {
		last--
	}
	return d.At(last) == jsonscan.CloserOf(d.At(start)) || s.lastSize > 0 && d.Len-start > 2*s.lastSize
}

// begin prepares to decode the value at the unread byte number ahead.
// The offsets of Go 1.26's errors count the white space before it, and those of Go 1.27's don't.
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
	end, flaw, err := s.scanWithRules(ahead, s.depth(), len(s.outer))
	if flaw != nil {
		s.err = s.countFromStreamStart(d.locate(flaw, s.pos+ahead))
		return 0, s.err
	}
	// Go 1.26 takes a string or a literal only once it has seen the byte after it.
	if size := end - s.pos; !compat.V2 && end == d.Len && !isContainer(first) {
		for s.pos+size == d.Len && err == nil {
			err = s.read()
		}
		end = s.pos + size
		if err != nil && !isEOF(err) {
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

// scanWithRules reads until the value at the unread byte number ahead ends, is malformed or has a
// flaw under the options. It lies at the given depths for the syntax and for the limit.
// The error is the reader's last.
func (s *Stream) scanWithRules(ahead, depth, limitDepth int) (end int, flaw *jsonscan.Flaw, err error) {
	d, screens := s.d, s.hasRules()
	d.Begin(s.pos+ahead, depth)
	if screens {
		d.Watch(s.rules(), depth, limitDepth)
		defer d.Unwatch()
		d.checker.Begin(s.rules(), limitDepth)
	}
	// Each round scans and checks only what the last read has added.
	for end = d.Resume(depth, false); ; end = d.Resume(depth, err != nil) {
		// The text is valid up to valid, and the value is known to reach at least to held.
		start, valid, held := s.pos+ahead, end, end
		if end < 0 {
			valid, held = d.Scanned(), d.Scanned()
			if d.Starved() {
				held = d.Len
			}
		}
		if s.tooLong(held - start) {
			return end, s.tooLongFlaw(start), err
		} else if screens && d.mayBreakRules(start, valid, end >= 0) {
			flaw = d.checker.Run(&d.Text, start, valid)
		}
		if flaw != nil || end >= 0 || !d.Starved() || err != nil {
			return end, flaw, err
		}
		err = s.read()
		if err != nil && !isEOF(err) {
			return end, nil, err
		}
	}
}

// mayBreakRules reports whether the watch has a doubt about the value at start, which is valid up to end.
func (d *decoder) mayBreakRules(start, end int, whole bool) bool {
	d.CountElements(start, end)
	if whole {
		return d.HasDoubt()
	}
	return d.HasDoubtSoFar()
}

func isEOF(err error) bool { return err == io.EOF }

// Buffered returns what has been read but not consumed. It lasts until the next call that reads.
func (s *Stream) Buffered() io.Reader {
	if s.d == nil {
		return bytes.NewReader(bytes.Clone(s.rest[:s.left]))
	}
	if copiesGoOn && (s.d.generation != s.generation || !s.d.busy) { // a copy of s may give the window back to the pool
		return bytes.NewReader(s.backup.from(s.base + int64(s.pos)))
	}
	s.windowEscaped = true
	return bytes.NewReader(s.unread())
}

// unread returns what has been read but not consumed.
func (s *Stream) unread() []byte {
	switch {
	case s.d == nil:
		return s.rest[:s.left]
	case s.d.generation != s.generation:
		return s.backup.from(s.base + int64(s.pos))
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
