package xmlscan

import (
	"io"
	"math"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

const (
	firstWindow = 4 << 10
	fullWindow  = 64 << 10
	// padding follows the text. Its first byte is a NUL, which ends every loop, as it is valid nowhere.
	padding = 16
	// minTagLimit is the size that a tag outside a held element may always have.
	minTagLimit = 1 << 20
)

// A window is the part of the input that is in memory.
type window struct {
	buf      []byte
	pos, end int
	base     int64 // the offset of buf[0]
	holding  bool
	held     int64 // the offset of the held element
	place    place // at or after base, and before all that an error may point to
	r        io.Reader
	readErr  error
}

func (w *window) reset(r io.Reader) {
	if *w = (window{buf: w.buf, r: r}); w.buf == nil {
		w.buf = make([]byte, firstWindow+padding)
	}
	w.buf[0] = 0
}

// Offset returns the number of bytes that have been scanned.
func (w *window) Offset() int64 { return w.base + int64(w.pos) }

// Raw returns the input between two offsets in the held element, until the next token is read.
func (w *window) Raw(from, to int64) []byte { return w.buf[from-w.base : to-w.base] }

// Hold keeps the element that has just started in the window, and applies the limits to it.
func (s *Scanner) Hold() {
	s.holding, s.held = true, s.TagOffset
	if depth := s.Limits.MaxDepth; depth > 0 {
		s.maxDepth = min(MaxDepth, len(s.open)-1+min(depth, MaxDepth))
	}
	if s.itemsLeft = s.Limits.MaxElements; s.itemsLeft <= 0 {
		s.itemsLeft = math.MaxInt
	}
	s.count(len(s.Attrs))
}

// Release undoes Hold, once the element has ended.
func (s *Scanner) Release() {
	s.fits(s.held, s.Offset())
	s.holding, s.maxDepth = false, MaxDepth
}

// count charges n elements or attributes to the held element.
func (s *Scanner) count(n int) {
	if s.itemsLeft -= n; s.itemsLeft < 0 {
		s.exceed(s.TagOffset, "MaxElements", s.Limits.MaxElements, "the element has too many elements and attributes")
	}
}

// fits checks the size of the held element, or else of a tag.
func (s *Scanner) fits(from, to int64) bool {
	limit, what := s.Limits.MaxBytes, "the element is too long, or lacks its end tag"
	if limit <= 0 {
		limit = DefaultMaxBytes
	}
	if !s.holding {
		limit, what = max(limit, minTagLimit), "the tag is too long"
	}
	if to-from > int64(limit) {
		s.exceed(from, "MaxBytes", limit, what)
	}
	return s.err == nil
}

func (s *Scanner) exceed(offset int64, name string, limit int, what string) {
	err := &brisk.LimitError{Limit: name, Max: limit}
	s.stop(offset, what+": "+err.Error(), err)
}

// fill reads some more. It may move the text, and pos with it.
func (s *Scanner) fill() bool {
	keep := s.Offset()
	if s.holding {
		keep = s.held
	}
	if s.readErr != nil || !s.fits(keep, s.base+int64(s.end)) {
		return false
	}
	if size := len(s.buf) - padding; size-s.end < size/4 {
		s.slide(int(keep - s.base))
	}
	n, err := streamio.Read(s.r, s.buf[s.end:len(s.buf)-padding])
	s.end, s.readErr = s.end+n, err
	s.buf[s.end] = 0
	return n > 0
}

// slide drops the first n bytes, and leaves at least half of the window free.
func (w *window) slide(n int) {
	w.advance(w.base + int64(n))
	kept, size := w.buf[n:w.end], len(w.buf)-padding
	switch {
	case len(kept) > size/2 || size < fullWindow:
		w.buf = make([]byte, 2*size+padding)
	case size > fullWindow && len(kept) < size/16:
		w.buf = make([]byte, size/2+padding)
	}
	w.base, w.pos, w.end = w.base+int64(n), w.pos-n, copy(w.buf, kept)
}

// have reports whether there are n bytes from pos on, and reads if it must.
func (s *Scanner) have(n int) bool {
	for s.end-s.pos < n {
		if !s.fill() {
			return false
		}
	}
	return true
}

// need is have, for bytes that the document can't do without.
func (s *Scanner) need(n int) bool { return s.end-s.pos >= n || s.needMore(n) }

func (s *Scanner) needMore(n int) bool {
	if !s.have(n) {
		s.cutShort()
	}
	return s.err == nil
}

// take consumes text if it comes next. It reads no further than the first difference.
func (s *Scanner) take(text string) bool {
	for i := range len(text) {
		if !s.need(i+1) || s.buf[s.pos+i] != text[i] {
			return false
		}
	}
	s.pos += len(text)
	return true
}
