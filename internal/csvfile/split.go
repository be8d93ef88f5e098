package csvfile

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/simd"
)

// A Cell is the place of a value in a row's text, within any quotes.
type Cell struct {
	Start, End int32
	Quoted     bool
	// Escaped says that the cell holds a doubled quote or a line break.
	Escaped bool
}

// MaxWindow is the most text that a Splitter looks at.
const MaxWindow = simd.MaxMarked

// A Splitter cuts the records in a window of text into cells. It takes only those on which all
// dialects agree, and declines the rest, so errors and corners are left to a slower parser.
type Splitter struct {
	// Cells are those of the last record, counted from its start.
	Cells []Cell
	// Escaped says that one of them is.
	Escaped bool
	// LoneCR makes a CR end a record even if no LF follows.
	LoneCR bool

	window    []byte
	marks     []uint16 // the offsets of the window's delimiters
	pos, next int      // in window and in marks
}

// Load starts on the first MaxWindow bytes of text, which is not copied. The separator is ASCII.
func (s *Splitter) Load(text []byte, separator byte) {
	text = text[:min(len(text), MaxWindow)]
	if need := len(text) + simd.MarkSlack; cap(s.marks) < need {
		s.marks = make([]uint16, min(max(need, 2*cap(s.marks)), MaxWindow+simd.MarkSlack))
	}
	s.marks = s.marks[:simd.MarkDelimiters(s.marks[:cap(s.marks)], text, separator)]
	s.window, s.pos, s.next = text, 0, 0
}

// Drop gives up the window, and returns how much of it was consumed.
func (s *Splitter) Drop() (consumed int) {
	consumed = s.pos
	s.window, s.marks, s.pos, s.next = nil, s.marks[:0], 0, 0
	return consumed
}

// Rest returns what is left of the window.
func (s *Splitter) Rest() []byte { return s.window[s.pos:] }

// Skip consumes n bytes of Rest.
func (s *Splitter) Skip(n int) {
	for s.pos += n; s.next < len(s.marks) && int(s.marks[s.next]) < s.pos; {
		s.next++
	}
}

// Split consumes a record, and returns it with its line break. It returns nil if it declines.
func (s *Splitter) Split() []byte {
	// Every mark is an offset in the window, so reading there needs no check.
	text, marks, first := mem.BytesData(s.window), s.marks, s.pos
	cells, start := s.Cells[:0], first
	s.Escaped = false
	for k := s.next; uint(k) < uint(len(marks)); k++ {
		at := int(marks[k])
		c := mem.Load8(text, at)
		if c != '"' {
			cells = append(cells, Cell{Start: int32(start - first), End: int32(at - first)})
		} else {
			if at != start {
				return nil
			}
			var escaped bool
			if k, escaped = s.afterQuoted(k); k < 0 {
				return nil
			}
			at = int(marks[k])
			c = mem.Load8(text, at)
			cells = append(cells, Cell{int32(start + 1 - first), int32(at - 1 - first), true, escaped})
			s.Escaped = s.Escaped || escaped
		}
		if start = at + 1; c != '\n' && c != '\r' {
			continue
		}
		if c == '\r' {
			if start == len(s.window) {
				return nil
			} else if mem.Load8(text, start) == '\n' {
				start, k = start+1, k+1
			} else if !s.LoneCR {
				return nil
			}
		}
		s.Cells, s.pos, s.next = cells, start, k+1
		return s.window[first:start]
	}
	return nil
}

// afterQuoted goes from the mark of an opening quote to the one right after the closing quote, or to -1.
func (s *Splitter) afterQuoted(k int) (_ int, escaped bool) {
	text, marks := mem.BytesData(s.window), s.marks
	for k++; k+1 < len(marks); k++ {
		if c := mem.Load8(text, int(marks[k])); c != '"' {
			escaped = escaped || c == '\n' || c == '\r'
			continue
		}
		if k++; marks[k] != marks[k-1]+1 {
			break
		} else if mem.Load8(text, int(marks[k])) != '"' {
			return k, escaped
		}
		escaped = true
	}
	return -1, false
}

// Undouble turns each pair of quotes in cell into one, in place, and returns the new length.
func Undouble(cell []byte) (n int) {
	for rest := cell; ; {
		i := bytes.IndexByte(rest, '"')
		if i < 0 {
			return n + copy(cell[n:], rest)
		}
		n += copy(cell[n:], rest[:i+1])
		rest = rest[i+2:]
	}
}
