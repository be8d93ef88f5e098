package xmlscan

import (
	"io"
	"math"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

const (
	firstWindow = 4 << 10
	// padding follows the text. Its first byte is a NUL, which ends every loop, as it is valid nowhere.
	padding = 32
	// minTagLimit is the size that a tag outside a held element may always have.
	minTagLimit = 1 << 20
)

// A window is the part of the input that is in memory.
type window struct {
	in      streamio.Window // its Start is of use only to fill and trim
	source  struct{ io.Reader }
	pos     int
	holding bool
	held    int64 // the offset of the held element
	place   place // in the buffer, and before all that an error may point to
}

// Offset returns the number of bytes that have been scanned.
func (w *window) Offset() int64 { return w.in.Base + int64(w.pos) }

// Raw returns the input between two offsets in the held element, until the next token is read.
func (w *window) Raw(from, to int64) []byte { return w.in.Buf[from-w.in.Base : to-w.in.Base] }

// Hold keeps the element that has just started in the window, and applies the limits to it.
func (s *Scanner) Hold() {
	s.holding, s.held = true, s.TagOffset
	if depth := s.Limits.MaxDepth; depth > 0 {
		s.maxDepth = min(MaxDepth, len(s.open)-1+min(depth, MaxDepth))
	}
	s.itemsLeft = limit.Or(s.Limits.MaxElements, math.MaxInt)
	s.count(len(s.Attrs))
}

// Release undoes Hold, once the element has ended.
func (s *Scanner) Release() {
	s.fits(s.held, s.Offset())
	s.holding, s.maxDepth, s.own.inHeld = false, MaxDepth, 0
	s.trim()
}

// count charges n elements or attributes to the held element.
func (s *Scanner) count(n int) {
	if s.itemsLeft -= n; s.itemsLeft < 0 {
		s.exceed(s.TagOffset, "MaxElements", s.Limits.MaxElements, "the element has too many elements and attributes")
	}
}

// fits checks the size of the held element with what its entities have added, or else of a tag.
func (s *Scanner) fits(from, to int64) bool {
	most, what := limit.Or(s.Limits.MaxBytes, DefaultMaxBytes), "the element is too long, or lacks its end tag"
	if !s.holding {
		most, what = max(most, minTagLimit), "the tag is too long"
	}
	if to-from+s.own.inHeld > int64(most) {
		s.exceed(from, "MaxBytes", most, what)
	}
	return s.err == nil
}

func (s *Scanner) exceed(offset int64, name string, most int, what string) {
	err := &brisk.LimitError{Limit: name, Max: most}
	s.Stop(offset, what+": "+err.Error(), err)
}

// fill reads some more. It may move the text, and pos with it.
func (s *Scanner) fill() bool {
	if s.in.Err != nil || !s.fits(s.firstNeeded(), s.in.Base+int64(s.in.End)) {
		return false
	}
	s.trim()
	offset := s.dropScanned()
	filled := s.in.Fill()
	s.resume(offset)
	return filled
}

func (w *window) firstNeeded() int64 {
	if w.holding {
		return w.held
	}
	return w.Offset()
}

// dropScanned lets the buffer drop the text that is done with, and returns the offset to resume at.
func (w *window) dropScanned() int64 {
	first := w.firstNeeded()
	w.advance(first)
	w.in.Start = int(first - w.in.Base)
	return w.Offset()
}

func (w *window) resume(offset int64) {
	w.pos = int(offset - w.in.Base)
	w.in.Buf[w.in.End] = 0
}

// trim lets go of the room that a large element or tag has needed, and of the last token.
// The scanner may have to wait next, for its reader or for its caller.
func (s *Scanner) trim() {
	if size := len(s.in.Buf); size > streamio.UsualWindow {
		offset := s.dropScanned()
		s.in.Trim()
		s.resume(offset)
		if len(s.in.Buf) < size {
			s.Name, s.Attrs, s.Piece = Name{}, nil, nil // which point into the old buffer
		}
	}
	if cap(s.scratch) > streamio.UsualWindow {
		s.scratch, s.Attrs, s.Piece = nil, nil, nil
	}
	s.Attrs = streamio.Emptied(s.Attrs)
	if !s.holding { // an error's path may need the elements that have ended
		s.open, s.names = streamio.Fitted(s.open), streamio.Fitted(s.names)
		s.namespaces.trim()
	}
}

// have reports whether there are n bytes from pos on, and reads if it must.
func (s *Scanner) have(n int) bool {
	for s.in.End-s.pos < n {
		if !s.fill() {
			return false
		}
	}
	return true
}

// need is have, for bytes that the document can't do without.
func (s *Scanner) need(n int) bool { return s.in.End-s.pos >= n || s.needMore(n) }

func (s *Scanner) needMore(n int) bool {
	if !s.have(n) {
		s.cutShort()
	}
	return s.err == nil
}

// take consumes text if it comes next. It reads no further than the first difference.
func (s *Scanner) take(text string) bool {
	for i := range len(text) {
		if !s.need(i+1) || s.in.Buf[s.pos+i] != text[i] {
			return false
		}
	}
	s.pos += len(text)
	return true
}
