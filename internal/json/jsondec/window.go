package jsondec

import (
	"errors"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file keeps a Stream's window: it is taken from the pool, filled, moved, and given up.

var errCopied = errors.New("json: Decoder used after a copy of it")

// open gives s a window that nothing else uses.
func (s *Stream) open() error {
	s.readErr = nil
	if s.d == nil || s.d.generation != s.generation || s.d.busy {
		return s.acquire()
	}
	if copiesGoOn {
		s.d.generation++ // any copy of s has lost the window
		s.generation++
	}
	return nil
}

// acquire takes a window from the pool, and moves what is unread there.
func (s *Stream) acquire() error {
	if !copiesGoOn && s.d != nil && s.d.generation != s.generation {
		return errCopied
	}
	// A busy window is left to whatever has called back into the Stream, or has panicked.
	unread := s.unread()
	s.d, s.pos, s.base, s.windowEscaped = decoders.Get().(*decoder), 0, s.base+int64(s.pos), false
	s.generation = s.d.generation
	if len(unread) > 0 {
		s.d.Load(unread, true)
	} else {
		s.d.Clear()
	}
	return nil
}

// releaseWindow gives the window up if it is all but used.
func (s *Stream) releaseWindow() {
	d := s.d
	if d == nil || d.busy {
		return
	}
	if d.Len-s.pos > len(s.rest) {
		s.shrink(s.lastSize)
		if copiesGoOn {
			s.backup.update(s.unread(), s.base+int64(d.Len))
		}
		return
	}
	s.rest, s.left = [8]byte(d.Bytes(s.pos, s.pos+8)), uint8(d.Len-s.pos)
	s.d, s.pos, s.base = nil, 0, s.base+int64(s.pos)
	d.generation++
	if !s.windowEscaped {
		d.release()
	}
	s.windowEscaped = false
}

// read adds to the window, whose unread part may move to its start.
func (s *Stream) read() error {
	if s.readErr != nil {
		return s.readErr
	}
	d := s.d
	s.shrink(0)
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
		s.windowEscaped = true // a reader that has timed out may have left a read running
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
	if s.windowEscaped && room > 0 {
		d.Disown()
	}
	if s.passed != nil {
		*s.passed = s.passed.After(d.Bytes(0, s.pos))
	}
	d.Slide(s.pos, room)
	d.counted = jsonscan.Position{}
	s.pos, s.base = 0, s.base+int64(s.pos)
}

// shrink gives up the memory that is out of proportion to the input at hand, and to inUse more bytes of it.
// It is called wherever s may have to wait. The pool's decoder may have served a far larger message.
func (s *Stream) shrink(inUse int) {
	d := s.d
	wideWindow, muchScratch := d.Room() > 2*s.usualRoom(), d.scratchSize() > maxIdleScratch
	if !wideWindow && !muchScratch {
		return
	}
	unread := d.Len - s.pos
	ready, _ := sizeOf(s.Reader)
	inUse += unread + ready
	if wideWindow && inUse < d.Room()/8 {
		s.moveTo(max(s.usualRoom(), 2*unread))
	}
	if muchScratch && inUse < d.scratchSize()/8 {
		d.stowScratch()
	}
}
