package csvfile

import (
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Cell is the place of a value in a row's text, within any quotes.
type Cell struct {
	Start, End int32
	Quoted     bool
}

const cellSize = int(unsafe.Sizeof(Cell{}))

// maxWindow is the most text that a splitter looks at.
const maxWindow = simd.MaxMarked

// A splitter cuts the records in a window of text into cells. It takes only the
// usual ones, and declines the rest, so errors and corners are left to a slower parser.
type splitter struct {
	// Cells are those of the last record, counted from its start.
	Cells []Cell
	// Breaks holds the offset of the last byte of each line break within its quotes.
	Breaks []int32

	surplus   []int32 // the offsets of the record's bytes that Unescape removes
	separator byte
	window    []byte
	marks     []uint16 // the offsets of the window's delimiters
	pos, next int      // in window and in marks
}

// Load starts on the first maxWindow bytes of text, which is not copied. The separator is ASCII.
func (s *splitter) Load(text []byte, separator byte) {
	text = text[:min(len(text), maxWindow)]
	if need := len(text) + simd.MarkSlack; cap(s.marks) < need {
		s.marks = make([]uint16, min(max(need, 2*cap(s.marks)), maxWindow+simd.MarkSlack))
	}
	s.marks = s.marks[:simd.MarkDelimiters(s.marks[:cap(s.marks)], text, separator)]
	s.window, s.pos, s.next, s.separator = text, 0, 0, separator
}

// Drop gives up the window.
func (s *splitter) Drop() { s.window, s.marks, s.pos, s.next = nil, s.marks[:0], 0, 0 }

// Rest returns what is left of the window.
func (s *splitter) Rest() []byte { return s.window[s.pos:] }

// Skip consumes n bytes of Rest.
func (s *splitter) Skip(n int) {
	for s.pos += n; s.next < len(s.marks) && int(s.marks[s.next]) < s.pos; {
		s.next++
	}
}

// Unsplit puts back the record that Split has just returned.
func (s *splitter) Unsplit(record []byte) {
	for s.pos -= len(record); s.next > 0 && int(s.marks[s.next-1]) >= s.pos; {
		s.next--
	}
}

// Split consumes a record, and returns it with its line break. It returns nil if it declines.
func (s *splitter) Split() []byte {
	// Every mark is an offset in the window, so reading there needs no check.
	text, marks, first := mem.BytesData(s.window), s.marks, s.pos
	cells, n := s.Cells[:cap(s.Cells)], 0
	s.Breaks = s.Breaks[:0]
	s.surplus = s.surplus[:0]
	for k, start := s.next, first; ; k++ {
		// This loop takes the plain cells before the last. It has no call, and so stays in registers.
		for separator := s.separator; uint(k) < uint(len(marks)) && uint(n) < uint(len(cells)); k, n = k+1, n+1 {
			at := int(marks[k])
			if mem.Load8(text, at) != separator {
				break
			}
			cells[n], start = Cell{int32(start - first), int32(at - first), false}, at+1
		}
		if k >= len(marks) {
			return nil
		}
		if n == len(cells) {
			s.Cells = slices.Grow(cells, 16)
			cells = s.Cells[:cap(s.Cells)]
		}
		at := int(marks[k])
		if mem.Load8(text, at) != '"' {
			cells[n] = Cell{int32(start - first), int32(at - first), false}
		} else if at != start {
			return nil
		} else if k = s.afterQuoted(k); k < 0 {
			return nil
		} else {
			at = int(marks[k])
			cells[n] = Cell{int32(start + 1 - first), int32(at - 1 - first), true}
		}
		n, start = n+1, at+1
		switch c := mem.Load8(text, at); {
		case c == '\n':
		case c != '\r':
			continue
		case start < len(s.window) && mem.Load8(text, start) == '\n':
			start, k = start+1, k+1
		case start == len(s.window):
			return nil
		}
		s.Cells = s.Cells[:n]
		s.pos, s.next = start, k+1
		return s.window[first:start]
	}
}

// afterQuoted goes from the mark of an opening quote to the one right after the closing quote, or to -1.
func (s *splitter) afterQuoted(k int) int {
	text, marks, separator := mem.BytesData(s.window), s.marks, s.separator
	for k++; k+1 < len(marks); k++ {
		at := int(marks[k])
		switch c := mem.Load8(text, at); {
		case c == separator:
		case c == '"':
			if k++; int(marks[k]) != at+1 {
				return -1
			} else if mem.Load8(text, at+1) != '"' {
				return k
			}
			s.surplus = append(s.surplus, int32(at-s.pos))
		case c == '\n', mem.Load8(text, at+1) != '\n':
			s.Breaks = append(s.Breaks, int32(at-s.pos))
		}
	}
	return -1
}

// Unescape makes the cells of the last record ready to use, in place. Each keeps its Start.
func (s *splitter) Unescape(record []byte) {
	if len(s.surplus) > 0 {
		s.removeSurplus(record)
	}
}

func (s *splitter) removeSurplus(record []byte) {
	for i, surplus := 0, s.surplus; len(surplus) > 0; i++ {
		cell := &s.Cells[i]
		if surplus[0] >= cell.End {
			continue
		}
		for end := surplus[0]; ; {
			from, to := surplus[0]+1, cell.End
			if surplus = surplus[1:]; len(surplus) > 0 {
				to = min(to, surplus[0])
			}
			if end += int32(copy(record[end:], record[from:to])); to == cell.End {
				cell.End = end
				break
			}
		}
	}
}
