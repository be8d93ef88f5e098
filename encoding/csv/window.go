package csv

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// This file is the Reader's fast paths, the fastest first. Each returns nil if it declines.

// plainRecord takes a record of the window that is as wide as the last, and has nothing to unescape.
func (r *Reader) plainRecord(reusable []string) []string {
	if r.lastWidth == 0 || r.TrimLeadingSpace || !r.recordIsNext() {
		return nil
	}
	record := r.sized(reusable, r.lastWidth, 0)
	text := r.split.SplitInto(record)
	if text == nil || !r.consume(text) {
		if cap(reusable) < len(record) {
			r.spare = record
		}
		return nil
	}
	r.splitLine, r.plain, r.plainComma = r.line, text, byte(r.Comma)
	return record
}

// bufferedRecord takes any record that the splitter can, from the window or from the next.
func (r *Reader) bufferedRecord(reusable []string) []string {
	if !r.splittable() {
		return nil
	}
	for mayLoad := r.lastSize < largeRecord; ; mayLoad = false {
		if r.recordIsNext() {
			if text := r.split.Split(); text != nil && r.consume(text) {
				return r.fromCells(reusable, text)
			}
		}
		if !mayLoad || !r.split.Exhausted() {
			return nil
		}
		r.loadWindow()
	}
}

// loneRecord takes a line that no window has held, if it is a whole record.
func (r *Reader) loneRecord(reusable []string, line []byte) (record []string) {
	// The line's own CRLF is gone, so a CR before the LF is part of a field.
	if !r.splittable() || len(r.split.Rest()) > 0 || len(line) > csvfile.MaxWindow ||
		bytes.HasSuffix(line, []byte("\r\n")) || bytes.Count(line, []byte(`"`))%2 != 0 {
		return nil
	}
	r.load(line)
	if text := r.split.Split(); text != nil {
		record = r.fromCells(reusable, text)
	}
	r.split.Drop()
	return record
}

// splittable reports whether the splitter can do the work with r's settings.
func (r *Reader) splittable() bool {
	return r.Comma < utf8.RuneSelf && !(r.TrimLeadingSpace && unicode.IsSpace(r.Comma))
}

// recordIsNext reports whether the window goes on with neither an empty line nor a comment.
func (r *Reader) recordIsNext() bool {
	rest := r.split.Rest()
	// Beyond ASCII, it takes any first byte for that of a Comment which is too.
	return len(rest) > 0 && rest[0] != '\n' && rest[0] != '\r' &&
		(r.Comment == 0 || min(rune(rest[0]), utf8.RuneSelf) != min(r.Comment, utf8.RuneSelf))
}

// consume counts text, a record of the window, as read. It fails if the caller has moved src on.
func (r *Reader) consume(text []byte) bool {
	if r.shared {
		if next, _ := r.src.Peek(min(len(text), r.src.Buffered())); !bytes.Equal(next, text) {
			r.split.Drop()
			return false
		}
		_, _ = r.src.Discard(len(text)) // it is buffered
	} else {
		r.owed += len(text)
	}
	r.line, r.offset = r.line+1, r.offset+int64(len(text))
	return true
}

func (r *Reader) settle() {
	_, _ = r.src.Discard(r.owed) // it is buffered
	r.owed = 0
}

// loadWindow copies the whole lines that src has buffered, up to a block of them.
func (r *Reader) loadWindow() {
	r.settle()
	next, _ := r.src.Peek(min(r.src.Buffered(), mem.BlockSize)) // which can't fail
	if next = next[:bytes.LastIndexByte(next, '\n')+1]; len(next) > len(r.split.Rest()) {
		r.load(next)
	}
}

func (r *Reader) load(text []byte) {
	r.split.Load(r.memory.Clone(text), byte(r.Comma))
	r.splitBy = r.Comma
}

// fromCells makes the record of the splitter's cells, in text that no one else has seen.
func (r *Reader) fromCells(reusable []string, text []byte) []string {
	cells := r.split.Cells
	if r.TrimLeadingSpace {
		for i, c := range cells {
			if !c.Quoted {
				cells[i].Start = c.End - int32(len(trimLeft(text[c.Start:c.End])))
			}
		}
	}
	r.split.Unescape(text)
	record := r.sized(reusable, len(cells), len(text))
	for i, c := range cells {
		record[i] = mem.AsString(text[c.Start:c.End])
	}
	r.splitLine, r.plain, r.line = r.line, nil, r.line+len(r.split.Breaks)
	return record
}

func trimLeft(b []byte) []byte {
	if len(b) > 0 && b[0] > ' ' && b[0] < utf8.RuneSelf {
		return b
	}
	return bytes.TrimLeftFunc(b, unicode.IsSpace)
}
