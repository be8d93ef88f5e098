package csvfile

import (
	"bytes"
	stdcsv "encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// The limits on a row where ReadOptions give none.
const (
	DefaultMaxBytes = 8 << 20
	DefaultMaxCells = 1 << 18
)

// ReadOptions settle what a file can't say for itself.
type ReadOptions struct {
	Separator  rune              // 0 to tell from the header; a sep= line comes before either
	Charset    encoding.Encoding // of a file with no byte order mark; nil for UTF-8
	Quoting    Quoting
	HeaderLine int      // the lines before it are passed over; 0 to look for it
	NoHeader   bool     // the first row holds values, and the columns' names are empty
	ShortRows  bool     // the cells that a row lacks are blank
	KeepGuard  bool     // the formula guard stays on
	NullWords  []string // a cell that is one of these, without quotes, is blank
	// Decimal is the decimal mark, or 0 to tell it from the file. Thousands goes with it, and is 0 for none.
	Decimal, Thousands rune
	Limits             brisk.Limits
	// Known, if set, says which names are expected in the header, and Expected of how many columns.
	// That helps to find it, and to tell the separator.
	Known    func(name string) bool
	Expected int
}

// AnyThousands is the value of ReadOptions.Thousands that takes whatever may part thousands.
const AnyThousands = -1

// A Reader reads the header and then the rows of a file.
type Reader struct {
	// AllowUnnamed lets a row have values under the blank cells that end the header, and so more cells than that has names.
	AllowUnnamed bool

	input
	layout
	rows, lines int // consumed so far
	started     bool
	failure     error // what has ended the reading

	row     Row
	scratch []byte
	spare   streamio.Spare // for scratch
	split   splitter       // its Rest starts at the input's pos
	valid   bool           // the whole window is UTF-8
	wary    bool           // some row in the window may need care
	judge   judge
}

// A layout is what is known of a file once its header is read.
type layout struct {
	options   ReadOptions
	separator byte
	quoting   Quoting
	// doubtsQuotes says that the file may turn out to have no quoting. See quoting.go.
	doubtsQuotes, quotesSeen bool
	charset                  string // for errors, if it is not UTF-8
	names                    []string
	width                    int             // of the header, with the blank cells that end it
	header                   []cell          // to tell it when it comes again; nil if that can't be told
	nameBits                 uint64          // has the bitOf each name
	nameSet                  map[string]bool // made when first needed
	titleLines               int
	quotesAll                bool
}

// NewReader returns a Reader of src, and reads nothing yet.
func NewReader(src io.Reader, o ReadOptions) *Reader {
	const most = 1 << 29 // which keeps offsets within a Cell
	o.Limits.MaxBytes = min(limit.Or(o.Limits.MaxBytes, DefaultMaxBytes), most)
	o.Limits.MaxElements = limit.Or(o.Limits.MaxElements, DefaultMaxCells)
	return &Reader{input: newInput(src), layout: layout{options: o, quoting: o.Quoting}}
}

// Header returns the names of the columns, which may be empty or repeat. Blank ones at the end are
// left out. The error is io.EOF for a file with no row at all.
func (r *Reader) Header() ([]string, error) {
	if !r.started {
		r.started = true
		r.failure = r.readHeader()
	}
	if r.names == nil {
		return nil, r.failure
	}
	return r.names, nil
}

// Separator returns the file's separator, once the header is read.
func (r *Reader) Separator() byte { return r.separator }

// Width returns how many cells the header has, with the blank ones that end it.
func (r *Reader) Width() int { return r.width }

// TitleLines returns how many lines above the header were taken for a title.
func (r *Reader) TitleLines() int { return r.titleLines }

// QuotesAll reports whether the header has quotes on every name, and not because each needs them.
// A Writer never does that. In such a file, quotes don't set empty text apart from a blank cell.
func (r *Reader) QuotesAll() bool { return r.quotesAll }

// Failed reports whether the last error has ended the reading. Any other concerns only its row.
func (r *Reader) Failed() bool { return r.failure != nil }

// Next returns the next row that is not blank or the header again, with one cell for each name of the header, or fewer
// if ShortRows allows. The row lasts until the next call.
// The error is io.EOF at the end, the source's own, or an *Error.
func (r *Reader) Next() (*Row, error) {
	if !r.started {
		_, _ = r.Header() // its error is the failure
	}
	if r.failure != nil {
		return nil, r.failure
	}
	if err := r.nextFilled(); err != nil {
		return nil, err
	}
	if len(r.row.Cells) != len(r.names) {
		if err := r.fit(); err != nil {
			return nil, err
		}
	}
	return &r.row, nil
}

// nextFilled reads a row that is not blank.
func (r *Reader) nextFilled() error {
	row := &r.row
	for {
		if cap(r.scratch) > mem.SmallBuffer || cap(row.Cells) > mem.SmallBuffer/cellSize {
			r.shelve()
		}
		fast := r.splitRow()
		if !fast {
			if r.failure = r.parseRow(); r.failure != nil {
				return r.failure
			}
		}
		wrapped := row.mayBeWrapped()
		if wrapped {
			row.trim()
		}
		if first := &row.Cells[0]; first.End-first.Start <= 1 && r.passOver(first) {
			continue
		}
		if len(row.Cells) == len(r.header) && r.nameBits&bitOf(row.String(1)) != 0 {
			if r.repeatsHeader() {
				continue
			}
			if r.shufflesHeader() {
				r.failure = r.Fault(-1, "this row is the header again, with its columns in another order; read each table by itself", "", nil)
				return r.failure
			}
		}
		if r.doubtsQuotes && r.lines > row.Line && r.maySwallowRows() {
			r.failure = r.swallowed()
			return r.failure
		}
		if r.names == nil {
			r.keepHeader()
		} else if r.options.NullWords != nil {
			r.blankNullWords()
		}
		if wrapped && !r.options.KeepGuard {
			row.unguard()
		}
		if fast && r.valid {
			return nil
		}
		return r.checkUTF8()
	}
}

func (r *Reader) blankNullWords() {
	for i, c := range r.row.Cells {
		if slices.Contains(r.options.NullWords, r.row.String(i)) && (!c.Quoted || r.quotesEvery(&r.row)) {
			r.row.Cells[i] = Cell{Start: c.End, End: c.End}
		}
	}
}

// shelve lets go of what a large row has needed, since the next may be long in coming.
func (r *Reader) shelve() {
	r.scratch, r.row.Text = r.spare.Shelve(r.scratch), nil
	if len(r.names) < cap(r.row.Cells)/8 {
		r.row.Cells, r.split.Cells = nil, nil
	}
}

// passOver reports whether the row, whose first cell is short, holds nothing.
func (r *Reader) passOver(first *Cell) bool {
	switch {
	case !first.Quoted && r.row.String(0) == endOfDOSFile:
		return len(r.row.Cells) == 1
	case first.Start < first.End || !allBlank(r.row.Cells[1:]):
		return false
	case first.Quoted:
		first.Quoted = false // these quotes only keep the row; see Writer.EndRow
		return false
	}
	return true
}

const endOfDOSFile = "\x1a"

// splitRow reads a row by the fast path, if it can.
func (r *Reader) splitRow() bool {
	if len(r.split.Rest()) == 0 {
		r.split.Drop()
		r.row.Text = nil // these may be all that keeps a large buffer
		if r.peek(0) == endOfText {
			return false
		}
		r.split.Load(r.rest(), r.separator)
		window := r.split.Rest()
		r.wary = r.needsCare(window)
		r.valid = simd.ValidUTF8(window[:bytes.LastIndexAny(window, "\r\n")+1])
	}
	text := r.split.Split()
	if text == nil {
		return false
	}
	if len(text) > r.options.Limits.MaxBytes || len(r.split.Cells) > r.options.Limits.MaxElements || r.wary && r.needsCare(text) {
		r.split.Unsplit(text)
		return false
	}
	r.pos, r.rows, r.lines = r.pos+len(text), r.rows+1, r.lines+1
	r.row.Text, r.row.Cells, r.row.Number, r.row.Line = text, r.split.Cells, r.rows, r.lines
	r.lines += len(r.split.Breaks)
	r.split.Unescape(text)
	return true
}

// parseRow reads a row by the slow path, and keeps the window if the row lies within it.
func (r *Reader) parseRow() error {
	fills, start := r.fills, r.pos
	var err error
	if r.doubtsQuotes {
		err = r.parseInDoubt()
	} else {
		err = r.parse(&r.row, &r.scratch)
	}
	if n := r.pos - start; r.fills == fills && n < len(r.split.Rest()) {
		r.split.Skip(n)
	} else {
		r.split.Drop()
	}
	return err
}

func (r *Reader) checkUTF8() error {
	i := r.row.firstInvalid()
	switch {
	case i < 0:
		return nil
	case r.charset != "":
		return r.Fault(i, "the text is not valid "+r.charset, "", nil)
	}
	reason := fmt.Sprintf("%.60q is not UTF-8; the file is in another character set, such as windows-1252, windows-1250 or shift_jis", r.row.Bytes(i))
	return r.Fault(i, reason, OptionCharset, nil)
}

// fit leaves the row no more cells than the header has names. It adds none to a short row, as
// each would then cost the header's width.
func (r *Reader) fit() error {
	row, want := &r.row, len(r.names)
	have := len(row.Cells)
	if have < want {
		if !r.options.ShortRows {
			return r.Fault(have, fmt.Sprintf("the row ends after %d of %d columns", have, want), OptionShortRows, stdcsv.ErrFieldCount)
		}
		return nil
	}
	// A row that is wider than the header may have a stray separator, which has moved its values.
	extra := slices.IndexFunc(row.Cells[want:], func(c Cell) bool { return c.Start < c.End })
	if extra >= 0 && r.AllowUnnamed && have == r.width {
		return nil
	}
	if extra >= 0 {
		if r.options.NoHeader {
			return r.Fault(want+extra, fmt.Sprintf("%.60q is past the last of %d columns", row.Bytes(want+extra), want), "", stdcsv.ErrFieldCount)
		}
		if r.width == 1 && r.options.Separator == 0 && r.separator == ',' && numberIsCut(row) {
			reason := fmt.Sprintf("the header has one name, so the comma in %.60q may be part of a number; if so, state another separator",
				row.String(0)+","+row.String(1))
			return r.Fault(0, reason, OptionSeparator, stdcsv.ErrFieldCount)
		}
		reason := fmt.Sprintf("%.60q is under no name of the header: a value with %q in it lacks quotes, or the first row is a title",
			row.Bytes(want+extra), r.separator)
		return r.Fault(want+extra, reason, OptionHeaderLine, stdcsv.ErrFieldCount)
	}
	row.Cells = row.Cells[:want]
	return nil
}

// numberIsCut reports whether the first two cells of row may be the halves of a number such as 1,5.
func numberIsCut(row *Row) bool {
	whole, rest := strings.TrimLeft(row.String(0), "+-"), row.String(1)
	return whole != "" && rest != "" && isNumeral(whole) && isNumeral(rest)
}

// Fault returns an error about cell i of the last row, which may be the header, or about all of it if i is -1.
func (r *Reader) Fault(i int, reason, option string, err error) *Error {
	line := r.row.Line
	for k := range min(i, len(r.row.Cells)) {
		line += lineBreaks(r.row.Bytes(k))
	}
	return &Error{r.row.Number, line, i + 1, r.nameOf(i), reason, option, err}
}

func (r *Reader) nameOf(column int) string {
	if column < 0 || column >= len(r.names) {
		return ""
	}
	return r.names[column]
}
