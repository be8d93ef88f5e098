package csv

import (
	"bufio"
	"io"

	"github.com/brisk-go/brisk/internal/base/streamio"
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

	window   window
	owed     int // how much of the window has been consumed, and is still in src
	pause    int // how many more records the fast path sits out
	buffered int // what a shared src held after the last record

	fields   []field // of the last record
	meanSize int     // of recent records in the input
	reused   []string

	// The slow path's state.
	commaOf              rune
	commaText            string // commaOf in UTF-8
	longLine, text       []byte // a line that src can't hold; the fields of a record, end to end
	spareLine, spareText streamio.Spare
}

type place struct{ line, column int }

// A field is where one starts in the input, and where it ends in the text of its record.
type field struct {
	place
	end int
}

// NewReader returns a Reader of r, with a comma for Comma.
func NewReader(r io.Reader) *Reader {
	src := bufio.NewReaderSize(r, smallBuffer)
	return &Reader{Comma: ',', src: src, shared: io.Reader(src) == r}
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
	if field < 0 || field >= len(r.fields) {
		panic("out of range index passed to FieldPos")
	}
	return r.fields[field].line, r.fields[field].column
}

// InputOffset returns how many bytes of the input lie before the end of the last record.
func (r *Reader) InputOffset() int64 { return r.offset }

func (r *Reader) read(reusable []string) (record []string, err error) {
	if r.Comma != ',' && !canDelimit(r.Comma) || r.Comment != 0 && (r.Comment == r.Comma || !canDelimit(r.Comment)) {
		return nil, errDelimiter
	}
	if r.window.comma != r.Comma || !r.markable() {
		r.window.drop()
	} else if r.shared && r.buffered != r.src.Buffered() {
		r.window.skip(r.buffered - r.src.Buffered()) // a guess at what the caller has read, which consume checks
	}
	start := r.offset
	text, gap, ok := []byte(nil), 0, false
	if r.pause > 0 {
		r.pause--
	} else if r.window.pos < len(r.window.text) || r.windowPays() {
		text, ok = r.bufferedRecord()
	}
	if !ok {
		var line []byte
		if line, err = r.firstLine(); err == io.EOF {
			return nil, err
		}
		// The last record suggests the quickest way to read this one.
		switch width := len(r.fields); {
		case width > 0 && len(line) >= (width-1)*bytesPerComma && r.sparseLine(withoutLF(line)):
			text, gap, ok = withoutLF(line), 1, true
		case r.pause == 0 && r.meanSize < width*longLoneField:
			text, ok = r.loneRecord(line)
		}
		if !ok {
			text, err = r.parse(line, err)
		}
	}
	record = r.record(reusable, text, gap)
	if r.holdsMuch() {
		r.shelve()
	}
	r.buffered = r.src.Buffered()
	r.meanSize += (int(min(r.offset-start, windowSize)) - r.meanSize) >> 2
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = len(record)
	} else if len(record) != r.FieldsPerRecord && r.FieldsPerRecord > 0 && err == nil {
		first := r.fields[0].line
		err = &ParseError{StartLine: first, Line: first, Column: 1, Err: ErrFieldCount}
	}
	return record, err
}

// record returns r.fields, which stand gap bytes apart in text, in reusable if they fit. They share
// one copy of text with each other and with nothing else, as the standard package's do.
func (r *Reader) record(reusable []string, text []byte, gap int) []string {
	fields := r.fields
	if len(fields) > cap(reusable) {
		reusable = make([]string, len(fields))
	}
	record, own, start := reusable[:len(fields)], string(text), 0
	for i, f := range fields {
		record[i], start = own[start:f.end], f.end+gap
	}
	return record
}
