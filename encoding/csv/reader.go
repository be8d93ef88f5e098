package csv

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/csvfile"
	"github.com/brisk-go/brisk/internal/mem"
)

// A Reader reads records as encoding/csv's does. Set its fields before the first Read.
//
// A CRLF becomes an LF, within quotes too, and empty lines are passed over.
type Reader struct {
	// Comma parts the fields. It can't be a quote, CR, LF, NUL, U+FFFD or an invalid rune.
	Comma rune
	// Comment, unless it is 0, marks the lines to pass over by being their very first character.
	// It has the limits of Comma, and must differ from it.
	Comment rune
	// FieldsPerRecord is how many fields each record must have. If it is 0, the first record
	// sets it. If it is negative, any number will do.
	FieldsPerRecord int
	// LazyQuotes allows a quote in a field that isn't quoted, and a single one in a field that is.
	LazyQuotes bool
	// TrimLeadingSpace drops the white space before each field, even if Comma is white space.
	TrimLeadingSpace bool
	// ReuseRecord lets Read return the same slice each time. The strings in it stay as they are.
	ReuseRecord bool

	// Deprecated: It has no effect.
	TrailingComma bool

	src    *bufio.Reader
	shared bool // src is the caller's, who may read from it between two records
	line   int  // the number of the last line read
	offset int64

	// The splitter's window is a copy of what comes next in src, and fields are cut straight from it.
	split    csvfile.Splitter
	splitBy  rune // the Comma that the window was loaded with
	owed     int  // how much the splitter has consumed, and src has not
	buffered int  // what src held after the last record
	lastSize int  // of that record

	// The splitter knows the places of a record of its own, which starts on splitLine.
	// For any other that is 0, and they are in places.
	splitLine int
	places    []place

	longLine []byte
	text     []byte // the fields of the record being parsed, end to end
	ends     []int

	chunks  mem.Chunks
	records mem.Arena[string]
	reused  []string
}

type place struct{ line, column int }

// NewReader returns a Reader of r, with a comma for Comma.
func NewReader(r io.Reader) *Reader {
	src := bufio.NewReader(r)
	return &Reader{Comma: ',', src: src, shared: io.Reader(src) == r, split: csvfile.Splitter{OnlyLF: true}}
}

// Read returns the next record, or nil and [io.EOF] at the end. A record with the wrong number of
// fields comes with [ErrFieldCount]. With any other [*ParseError] come the fields before the fault.
func (r *Reader) Read() (record []string, err error) {
	if !r.ReuseRecord {
		return r.read(nil)
	}
	r.reused, err = r.read(r.reused)
	return r.reused, err
}

// ReadAll returns the records that are left. Reaching the end is no error.
func (r *Reader) ReadAll() (records [][]string, err error) {
	for {
		switch record, err := r.read(nil); err {
		case nil:
			records = append(records, record)
		case io.EOF:
			return records, nil
		default:
			return nil, err
		}
	}
}

// FieldPos returns where a field of the last record starts. Both numbers count from 1,
// the column in bytes. It panics if the record has no such field.
func (r *Reader) FieldPos(field int) (line, column int) {
	switch {
	case r.splitLine > 0 && uint(field) < uint(len(r.split.Cells)):
		return r.splitPos(r.split.Cells[field])
	case r.splitLine == 0 && uint(field) < uint(len(r.places)):
		return r.places[field].line, r.places[field].column
	}
	panic("out of range index passed to FieldPos")
}

func (r *Reader) splitPos(c csvfile.Cell) (line, column int) {
	start := c.Start
	if c.Quoted {
		start--
	}
	breaks, _ := slices.BinarySearch(r.split.Breaks, start)
	if breaks == 0 {
		return r.splitLine, int(start) + 1
	}
	return r.splitLine + breaks, int(start - r.split.Breaks[breaks-1])
}

// InputOffset returns how many bytes of the input lie before the end of the last record.
func (r *Reader) InputOffset() int64 { return r.offset }

func (r *Reader) read(record []string) (_ []string, err error) {
	if r.Comma != ',' && !canDelimit(r.Comma) || r.Comment != 0 && (r.Comment == r.Comma || !canDelimit(r.Comment)) {
		return nil, errDelimiter
	}
	first, start := r.line+1, r.offset
	if text := r.splitBuffered(); text != nil {
		r.line, r.offset = first, start+int64(len(text))
		record = r.fromCells(record, text)
	} else {
		var line []byte
		if line, err = r.firstLine(); err == io.EOF {
			return nil, err
		}
		first = r.line
		if text = r.splitAlone(line); text != nil {
			record = r.fromCells(record, text)
		} else {
			record, err = r.parse(record, line, err)
		}
	}
	r.buffered, r.lastSize = r.src.Buffered(), int(r.offset-start)
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = len(record)
	} else if len(record) != r.FieldsPerRecord && r.FieldsPerRecord > 0 && err == nil {
		err = &ParseError{StartLine: first, Line: first, Column: 1, Err: ErrFieldCount}
	}
	return record, err
}

// splittable reports whether the splitter can do the work with r's settings.
func (r *Reader) splittable() bool {
	return r.Comma < utf8.RuneSelf && !(r.TrimLeadingSpace && unicode.IsSpace(r.Comma))
}

// largeRecord is the size from which a record shares its memory with no other.
const largeRecord = mem.BlockSize / 4

// splitBuffered takes the next record from what src has buffered, if the splitter can.
func (r *Reader) splitBuffered() []byte {
	if r.splitBy != r.Comma || r.shared && r.buffered != r.src.Buffered() {
		r.split.Drop()
	}
	if !r.splittable() {
		return nil
	}
	var text []byte
	for mayLoad := r.lastSize < largeRecord; ; mayLoad = false {
		// An empty line or a comment is for the slow path to pass over.
		if rest := r.split.Rest(); len(rest) > 0 && rest[0] != '\n' && rest[0] != '\r' && (r.Comment == 0 || !r.isComment(rest)) {
			text = r.split.Split()
		}
		if text != nil || !mayLoad || !r.split.Exhausted() {
			break
		}
		r.loadWindow()
	}
	if r.owed += len(text); r.shared && text != nil {
		if next, _ := r.src.Peek(min(len(text), r.src.Buffered())); !bytes.Equal(next, text) {
			r.split.Drop()
			text, r.owed = nil, 0
		}
		r.settle()
	}
	return text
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
	r.split.Load(r.chunks.Clone(text), byte(r.Comma))
	r.splitBy = r.Comma
}

// splitAlone splits a line that no window has held, if it is a whole record.
func (r *Reader) splitAlone(line []byte) []byte {
	// The line's own CRLF is gone, so a CR before the LF is part of a field.
	if !r.splittable() || len(r.split.Rest()) > 0 || len(line) > csvfile.MaxWindow ||
		bytes.HasSuffix(line, []byte("\r\n")) || bytes.Count(line, []byte(`"`))%2 != 0 {
		return nil
	}
	r.load(line)
	text := r.split.Split()
	r.split.Drop()
	return text
}

// fromCells makes the record of the splitter's cells, in text that no one else has seen.
func (r *Reader) fromCells(record []string, text []byte) []string {
	cells := r.split.Cells
	if r.TrimLeadingSpace {
		for i, c := range cells {
			if !c.Quoted {
				cells[i].Start = c.End - int32(len(trimLeft(text[c.Start:c.End])))
			}
		}
	}
	r.split.Unescape(text)
	if len(record) != len(cells) {
		record = r.sized(record, len(cells), len(text))
	}
	r.split.Strings(record, text)
	r.splitLine, r.line = r.line, r.line+len(r.split.Breaks)
	return record
}

func trimLeft(b []byte) []byte {
	if len(b) > 0 && b[0] > ' ' && b[0] < utf8.RuneSelf {
		return b
	}
	return bytes.TrimLeftFunc(b, unicode.IsSpace)
}

// sized returns record, or a new one, with n fields that will have size bytes of text.
func (r *Reader) sized(record []string, n, size int) []string {
	switch {
	case n <= cap(record):
		return record[:n]
	case size >= largeRecord: // no neighbour in a block should keep that much alive
		return make([]string, n)
	}
	return r.records.Take(n)
}
