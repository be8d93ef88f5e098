package csv

import (
	"bytes"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// This file is the Reader's fast path. It lists the delimiters of many lines at once, and then
// goes from one to the next. It declines what is malformed, so errors are made in one place.

const (
	// windowSize is how much of the buffered input is marked at a time.
	windowSize = 4 << 10
	// stride is how many bytes copyRun moves in a step, and so how far it may overshoot.
	stride = 32
	// Marking beats searching for fields up to about these lengths, in a window and in a lone line.
	longField, longLoneField = 160, 32
	// pauseAfterDecline is how many records go straight to the slow path after one that had to.
	// So a file that is full of them isn't read twice.
	pauseAfterDecline = 32
)

// A window is a copy of some whole lines that come next in the input. No record refers to it.
type window struct {
	text      []byte   // ends in LF
	marks     []uint16 // the offsets of its quotes, commas, CRs and LFs
	pos, next int      // in text and in marks
	comma     rune     // that the marks were made with
	packed    []byte   // room for the fields of a record, end to end
	room      []byte   // holds text and packed, each with a stride to spare
}

// load starts on lines, which are at most simd.MaxMarked bytes.
func (w *window) load(lines []byte, comma rune) {
	if len(w.packed) < len(lines)+stride {
		size := max(len(lines), min(2*len(w.packed), simd.MaxMarked)) + stride
		w.room, w.marks = make([]byte, 2*size), make([]uint16, size+simd.MarkSlack)
		w.packed = w.room[size:]
	}
	w.text = append(w.room[:0], lines...)
	w.marks = w.marks[:simd.MarkDelimiters(w.marks[:cap(w.marks)], w.text, byte(comma))]
	w.pos, w.next, w.comma = 0, 0, comma
}

func (w *window) rest() []byte { return w.text[w.pos:] }

func (w *window) drop() { w.pos, w.next = len(w.text), len(w.marks) }

// skip passes n bytes that have been read in another way.
func (w *window) skip(n int) {
	if uint(n) >= uint(len(w.text)-w.pos) {
		w.drop()
		return
	}
	w.pos += n
	for int(w.marks[w.next]) < w.pos {
		w.next++
	}
}

// An outcome is how an attempt to cut a record has ended.
type outcome uint8

const (
	done     outcome = iota
	declined         // the slow path must take it
	cutShort         // the window ends before the record does
)

// bufferedRecord reads a record that src has buffered into r.fields, and returns their text.
func (r *Reader) bufferedRecord() (text []byte, ok bool) {
	w := &r.window
	for w.pos < len(w.text) || r.loadWindow() {
		start := w.pos
		if n := r.ignoredLine(); n > 0 {
			w.skip(n)
			if !r.consume(start, r.line+1) {
				return nil, false
			}
			continue
		}
		switch size, lastLine, result := r.cut(r.line + 1); {
		case result == done:
			return w.packed[:size], r.consume(start, lastLine)
		case result == declined:
			r.pause = pauseAfterDecline
			return nil, false
		case !r.loadWindow():
			return nil, false
		}
	}
	return nil, false
}

// ignoredLine returns the length of the window's next line if it is empty or a comment, or else 0.
func (r *Reader) ignoredLine() int {
	if r.Comment == 0 && r.window.text[r.window.pos] > '\r' {
		return 0
	}
	return r.lengthIfIgnored(r.window.rest())
}

func (r *Reader) lengthIfIgnored(lines []byte) int {
	if lines[0] == '\n' || lines[0] == '\r' && lines[1] == '\n' || r.Comment != 0 && r.isComment(lines) {
		return bytes.IndexByte(lines, '\n') + 1
	}
	return 0
}

// loneRecord is bufferedRecord for a line that the slow path has read, and no window has held.
// The line's own CRLF is gone, so a CR before its LF would be part of a field.
func (r *Reader) loneRecord(line []byte) (text []byte, ok bool) {
	w, n := &r.window, len(line)
	if n > simd.MaxMarked || w.pos < len(w.text) || !r.markable() ||
		n < 2 || line[n-1] != '\n' || line[n-2] == '\r' {
		return nil, false
	}
	w.load(line, r.Comma)
	size, _, result := r.cut(r.line)
	if result != done {
		w.drop()
		r.pause = pauseAfterDecline
	}
	return w.packed[:size], result == done
}

// markable reports whether r's settings allow the fast path.
func (r *Reader) markable() bool {
	return r.Comma < utf8.RuneSelf && !(r.TrimLeadingSpace && r.Comma <= ' ')
}

// windowPays reports whether src seems to have buffered several records with short fields.
// Checking a record against a shared src costs as much as finding one field.
func (r *Reader) windowPays() bool {
	width := len(r.fields)
	return min(r.src.Buffered()-r.owed, windowSize) > 2*r.meanSize && r.meanSize < width*longField && (width > 1 || !r.shared)
}

// loadWindow copies whole lines that src has buffered. It reports whether the window has gained any.
func (r *Reader) loadWindow() bool {
	if !r.windowPays() || !r.markable() {
		return false
	}
	r.settle()
	lines, _ := r.src.Peek(min(r.src.Buffered(), windowSize)) // which can't fail
	lines = lines[:bytes.LastIndexByte(lines, '\n')+1]
	if len(lines) <= len(r.window.rest()) {
		return false
	}
	r.window.load(lines, r.Comma)
	return true
}

// consume counts the window's lines from start to pos as read. It fails if the caller has left others in src.
func (r *Reader) consume(start, lastLine int) bool {
	n := r.window.pos - start
	if !r.shared {
		r.owed += n
	} else if !r.takeShared(r.window.text[start:][:n]) {
		return false
	}
	r.line, r.offset = lastLine, r.offset+int64(n)
	return true
}

func (r *Reader) takeShared(lines []byte) bool {
	next, _ := r.src.Peek(min(len(lines), r.src.Buffered())) // which can't fail
	if !bytes.Equal(next, lines) {
		r.window.drop()
		return false
	}
	_, _ = r.src.Discard(len(lines)) // they are buffered
	return true
}

func (r *Reader) settle() {
	_, _ = r.src.Discard(r.owed) // it is buffered
	r.owed = 0
}

// cut passes the window's next record, which starts on the given line. It lists the fields in
// r.fields, and packs their text, whose size it returns.
//
// It makes no call, which would spill its registers, and it checks no bounds. The last mark is an LF
// at the end of the text, so any other has a byte and a mark after it. Packing never adds a byte.
func (r *Reader) cut(line int) (size, lastLine int, _ outcome) {
	w := &r.window
	text, packed, marks := mem.BytesData(w.text), mem.BytesData(w.packed), unsafe.Pointer(unsafe.SliceData(w.marks))
	fields, comma := r.fields[:cap(r.fields)], byte(w.comma)
	start, k := w.pos, w.next
	beforeLine := start - 1
	lastUsual := len(fields) - 1
	if r.TrimLeadingSpace {
		lastUsual = 0
	}
	for n := 0; n < len(fields); n++ {
		// This loop takes the usual fields: short, bare, and not the last.
		for ; n < lastUsual; n++ {
			end := markAt(marks, k)
			if mem.Load8(text, end) != comma || end-start > stride {
				break
			}
			mem.Copy32(unsafe.Add(packed, size), unsafe.Add(text, start))
			size += end - start
			fields[n] = field{place{line, start - beforeLine}, size}
			start, k = end+1, k+1
		}
		if r.TrimLeadingSpace {
			for mem.Load8(text, start) == ' ' {
				start++
			}
			if mayStartSpace[mem.Load8(text, start)] {
				return 0, 0, declined
			}
		}
		fields[n].place = place{line, start - beforeLine}
		end := markAt(marks, k)
		c := mem.Load8(text, end) // in the end, the delimiter after the field, whose mark is k
		switch {
		case c == comma:
		case c != '"' || end != start:
			for c != comma && c != '\n' && (c != '\r' || mem.Load8(text, end+1) != '\n') {
				if c == '"' && !r.LazyQuotes {
					return 0, 0, declined
				}
				k++
				end = markAt(marks, k)
				c = mem.Load8(text, end)
			}
		default:
			// Within quotes, start moves on wherever a byte is left out.
			for start++; ; {
				k++
				end = markAt(marks, k)
				c = mem.Load8(text, end)
				after := mem.Load8(text, end+1)
				if c == '"' && (after == comma || after == '\n' || after == '\r' && mem.Load8(text, end+2) == '\n') {
					k, c = k+1, after
					break
				}
				switch {
				case c == comma:
				case c == '"' && after == '"':
					size = copyRun(packed, size, text, start, end)
					start, k = end+1, k+1
				case c == '\r' && after == '\n':
					size = copyRun(packed, size, text, start, end)
					start = end + 1
				case c == '\n' && k == len(w.marks)-1:
					return 0, 0, cutShort
				case c == '\n':
					line, beforeLine = line+1, end
				case c == '"' && !r.LazyQuotes:
					return 0, 0, declined
				}
			}
		}
		size = copyRun(packed, size, text, start, end)
		fields[n].end = size
		if c != comma {
			if c == '\r' {
				k++
			}
			r.fields = r.fields[:n+1]
			w.pos, w.next = markAt(marks, k)+1, k+1
			return size, line, done
		}
		start, k = markAt(marks, k)+1, k+1
	}
	return 0, 0, declined // the slow path makes room for more fields
}

// mayStartSpace marks the first bytes of the white space characters, but for a space and an LF.
var mayStartSpace = [256]bool{'\t': true, '\v': true, '\f': true, '\r': true, 0xc2: true, 0xe1: true, 0xe2: true, 0xe3: true}

func markAt(marks unsafe.Pointer, k int) int { return int(*(*uint16)(unsafe.Add(marks, 2*k))) }

// copyRun adds text[from:to] to the size bytes in packed, and returns the new size.
func copyRun(packed unsafe.Pointer, size int, text unsafe.Pointer, from, to int) int {
	for {
		mem.Copy32(unsafe.Add(packed, size), unsafe.Add(text, from))
		if to-from <= stride {
			return size + to - from
		}
		size, from = size+stride, from+stride
	}
}
