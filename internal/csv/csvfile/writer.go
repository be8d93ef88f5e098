package csvfile

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// WriteOptions say how rows are written.
type WriteOptions struct {
	Separator rune // 0 for a comma
	CRLF      bool // ends a row, in place of LF
	BOM       bool // starts the file
	NoGuard   bool // text is written as it is, though a spreadsheet may run it
	Quoting   Quoting
	NullWords []string // text that is one of these gets quotes
}

// ErrInvalidUTF8 is the error for text that no Reader would take.
var ErrInvalidUTF8 = errors.New("the text is not valid UTF-8")

var errNeedsQuotes = errors.New("csv: a row can't be written without quotes (see Config.WithQuoting)")

// flushAt is how much output a Writer gathers.
const flushAt = 32 << 10

// A Writer builds rows a cell at a time. Each write to its destination has whole rows.
type Writer struct {
	dst       io.Writer
	options   WriteOptions
	separator byte
	buf       []byte // whole rows, then the cells of this one, each with a separator after it
	start     int    // of this row
	header    string // as it was in buf, if a Reader would pass over a row that is the same
	careful   bool   // the options have a say in which text gets quotes
	// unquotable says that a cell of this row needs quotes, which the options forbid.
	unquotable bool
	spare      streamio.Spare
	err        error
}

// NewWriter returns a Writer to dst. It fails only for a bad separator.
func NewWriter(dst io.Writer, o WriteOptions) (*Writer, error) {
	if err := CheckSeparator(o.Separator); err != nil {
		return nil, err
	}
	w := &Writer{dst: dst, options: o, separator: byte(cmp.Or(o.Separator, ','))}
	w.careful = o.Quoting == BackslashQuotes || o.NullWords != nil
	if o.BOM {
		w.buf, w.start = []byte(bom), len(bom)
	}
	return w, nil
}

// Separator returns the separator in use.
func (w *Writer) Separator() byte { return w.separator }

// Header writes the row of names, in such a way that a Reader can tell the separator.
func (w *Writer) Header(names []string) error {
	for _, name := range names {
		if !utf8.ValidString(name) {
			w.Abandon()
			return ErrInvalidUTF8
		}
		if name = w.guarded(name); nameNeedsQuotes(name, w.separator) {
			w.quoted(name)
		} else {
			w.Literal(name)
		}
	}
	header := string(w.buf[w.start:])
	err := w.EndRow()
	if len(names) > 1 {
		w.header = header
	}
	return err
}

// nameNeedsQuotes also covers what would pass for a byte order mark, a sep= line or a file of another kind.
func nameNeedsQuotes(name string, separator byte) bool {
	return strings.ContainsAny(name, separators+bom+"\"\r\n=\\") || strings.IndexByte(name, separator) >= 0 || wouldBeLost(name) ||
		strings.ContainsFunc(name, isControl)
}

// Blank adds a cell with no value.
func (w *Writer) Blank() { w.buf = append(w.buf, w.separator) }

// EmptyText adds a cell that is empty but, unlike Text(""), is not blank.
func (w *Writer) EmptyText() { w.quoted("") }

// QuotedLiteral is Literal with quotes, needed or not.
func (w *Writer) QuotedLiteral(s string) { w.quoted(s) }

// mayNeedGuard marks the first bytes of the texts that needsGuard accepts.
var mayNeedGuard = func() (t [256]bool) {
	for _, c := range []byte("' +-=@\t\r\n\xef") {
		t[c] = true
	}
	return t
}()

// Text adds a cell whose text may come from anyone, with the formula guard if it needs it.
func (w *Writer) Text(s string) error {
	if !simd.ValidUTF8(mem.AsBytes(s)) {
		return ErrInvalidUTF8
	}
	w.UncheckedText(s)
	return nil
}

// UncheckedText is Text for a caller that asks RowIsUTF8 before it ends the row, which is quicker.
func (w *Writer) UncheckedText(s string) {
	if s != "" && mayNeedGuard[s[0]] {
		s = w.guarded(s)
	}
	if w.careful {
		w.carefully(s)
	} else {
		w.Literal(s)
	}
}

// carefully is Literal for text that the options may give another meaning.
func (w *Writer) carefully(s string) {
	if w.options.Quoting == BackslashQuotes && strings.Contains(s, `\`) || s != "" && slices.Contains(w.options.NullWords, s) {
		w.quoted(s)
	} else {
		w.Literal(s)
	}
}

// RowIsUTF8 reports whether all the cells of the row so far are valid UTF-8.
func (w *Writer) RowIsUTF8() bool { return simd.ValidUTF8(w.buf[w.start:]) }

func (w *Writer) guarded(s string) string {
	if !w.options.NoGuard && needsGuard(s) {
		return string(guardMark) + s
	}
	return s
}

// Literal adds a cell that is UTF-8 and needs no guard, such as a number.
func (w *Writer) Literal(s string) {
	if s == "" {
		w.Blank()
		return
	}
	dst := w.reserve(len(s) + simd.CopySlack)
	if simd.CopyToDelimiter(dst, s, w.separator) < len(s) || (startsSpace[s[0]]|endsSpace[s[len(s)-1]] != 0 || s == endOfDOSFile) && wouldBeLost(s) {
		w.quoted(s)
	} else {
		w.Commit(unsafe.Add(dst, len(s)))
	}
}

// wouldBeLost reports whether a Reader would trim s, or pass over it, if it had no quotes.
func wouldBeLost(s string) bool {
	return len(strings.TrimFunc(s, unicode.IsSpace)) < len(s) || s == endOfDOSFile
}

var backslashes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (w *Writer) quoted(s string) {
	switch w.options.Quoting {
	case BackslashQuotes:
		w.buf = append(append(append(w.buf, '"'), backslashes.Replace(s)...), '"')
	case NoQuotes:
		w.unquotable = w.unquotable || wouldBeLost(s) || strings.ContainsAny(s, "\r\n"+string(rune(w.separator))) ||
			slices.Contains(w.options.NullWords, s)
		w.buf = append(w.buf, s...)
	default:
		w.buf = AppendQuoted(w.buf, s, false)
	}
	w.buf = append(w.buf, w.separator)
}

// Room returns where a writer of the package number may put the next cell, for Commit.
func (w *Writer) Room() unsafe.Pointer { return w.reserve(number.Room + 1) }

func (w *Writer) reserve(n int) unsafe.Pointer {
	if cap(w.buf)-len(w.buf) < n {
		w.buf = w.spare.Grow(w.buf, n)
	}
	return unsafe.Add(mem.BytesData(w.buf), len(w.buf))
}

// Commit adds the cell from Room to end, which must need no quotes.
func (w *Writer) Commit(end unsafe.Pointer) {
	w.buf = w.buf[:mem.Distance(mem.BytesData(w.buf), end)+1]
	mem.Store8(end, 0, w.separator)
}

// EndRow ends the row. It returns the destination's error, if it has failed.
//
// A row of blank cells would be passed over, so its first cell gets quotes, which a Reader
// disregards. The row that would look the same, EmptyText and then blanks, gets a second
// empty cell in quotes past its end. A row that is the header again gets quotes on its first cell
// too, or that extra cell if it has them.
func (w *Writer) EndRow() error {
	switch row := w.buf[w.start:]; {
	case w.options.Quoting == NoQuotes:
		if w.unquotable || string(row) == w.header || strings.Trim(mem.AsString(row), string(rune(w.separator))) == "" {
			w.Abandon()
			return errNeedsQuotes
		}
	case len(row) > 0 && string(row) == w.header && row[0] == '"':
		w.EmptyText()
	case len(row) > 0 && string(row) == w.header:
		w.buf = slices.Insert(w.buf, w.start+slices.Index(row, w.separator), '"')
		w.buf = slices.Insert(w.buf, w.start, '"')
	case len(row) == 0 || row[0] == w.separator || row[0] == '"':
		rest, quoted := strings.CutPrefix(mem.AsString(row), `""`)
		switch blank := strings.TrimLeft(rest, string(rune(w.separator))) == ""; {
		case blank && quoted, len(row) == 0:
			w.EmptyText()
		case blank:
			w.buf = slices.Insert(w.buf, w.start, '"', '"')
		}
	}
	w.buf = w.buf[:len(w.buf)-1]
	if w.options.CRLF {
		w.buf = append(w.buf, '\r')
	}
	w.buf = append(w.buf, '\n')
	if w.start = len(w.buf); w.start >= flushAt {
		return w.Flush()
	}
	return w.err
}

// Abandon drops the cells of a row that has not been ended.
func (w *Writer) Abandon() { w.buf, w.unquotable = w.buf[:w.start], false }

// Flush writes the rows that have been ended, and abandons any other.
func (w *Writer) Flush() error {
	if w.err == nil && w.start > 0 {
		_, w.err = streamio.Write(w.dst, w.buf[:w.start])
	}
	w.buf, w.start = w.spare.Shelve(w.buf), 0
	return w.err
}
