package csv

import (
	"bufio"
	"io"
	"slices"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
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
	split   csvfile.Splitter
	splitBy rune // the Comma that the window was loaded with
	owed    int  // how much the splitter has consumed, and src has not

	buffered            int // what src held after the last record
	lastSize, lastWidth int // of that record, in bytes and in fields

	// Only the slow path fills places, and sets splitLine to 0. For a record that starts on
	// splitLine they follow from the splitter's cells, or from plain, its text, if that is set.
	places     []place
	splitLine  int
	plain      []byte
	plainComma byte

	longLine []byte
	text     []byte // the fields of the record being parsed, end to end
	ends     []int

	memory  mem.Allocator
	records mem.Arena[string]
	spare   []string // from records, and not handed out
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
	// Storing the same slice again would cost a write barrier.
	if record, err = r.read(r.reused); len(record) == 0 || len(record) != len(r.reused) || &record[0] != &r.reused[0] {
		r.reused = record
	}
	return record, err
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
	if r.splitLine > 0 && r.plain != nil {
		r.placePlain()
	}
	switch {
	case r.splitLine > 0 && uint(field) < uint(len(r.split.Cells)):
		return r.splitPos(r.split.Cells[field])
	case r.splitLine == 0 && uint(field) < uint(len(r.places)):
		return r.places[field].line, r.places[field].column
	}
	panic("out of range index passed to FieldPos")
}

func (r *Reader) placePlain() {
	r.places = append(r.places[:0], place{r.splitLine, 1})
	quoted := false
	for i, c := range r.plain {
		if quoted = quoted != (c == '"'); c == r.plainComma && !quoted {
			r.places = append(r.places, place{r.splitLine, i + 2})
		}
	}
	r.splitLine = 0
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

func (r *Reader) read(reusable []string) (record []string, err error) {
	if r.Comma != ',' && !canDelimit(r.Comma) || r.Comment != 0 && (r.Comment == r.Comma || !canDelimit(r.Comment)) {
		return nil, errDelimiter
	}
	if r.splitBy != r.Comma || r.shared && r.buffered != r.src.Buffered() {
		r.split.Drop()
	}
	r.split.BareQuotes = r.LazyQuotes && !r.TrimLeadingSpace
	first, start := r.line+1, r.offset
	if record = r.plainRecord(reusable); record == nil {
		record = r.bufferedRecord(reusable)
	}
	if record == nil {
		var line []byte
		if line, err = r.firstLine(); err == io.EOF {
			return nil, err
		}
		first = r.line
		if record = r.loneRecord(reusable, line); record == nil {
			record, err = r.parse(reusable, line, err)
		}
	}
	r.buffered, r.lastSize, r.lastWidth = r.src.Buffered(), int(r.offset-start), len(record)
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = len(record)
	} else if len(record) != r.FieldsPerRecord && r.FieldsPerRecord > 0 && err == nil {
		err = &ParseError{StartLine: first, Line: first, Column: 1, Err: ErrFieldCount}
	}
	return record, err
}

// largeRecord is the size from which a record shares its memory with no other.
const largeRecord = mem.BlockSize / 4

// sized returns reusable, or a new slice, with n fields that will have size bytes of text.
func (r *Reader) sized(reusable []string, n, size int) (record []string) {
	switch {
	case n <= cap(reusable):
		return reusable[:n]
	case size >= largeRecord:
		return make([]string, n)
	case n == len(r.spare):
		record, r.spare = r.spare, nil
		return record
	}
	return r.records.Take(n)
}
