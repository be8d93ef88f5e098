package convert

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

const (
	maxColumns = 1 << 16
	// scalarColumn names the column of records that are scalars.
	scalarColumn = "value"
	pointerHint  = "if the rows are in an array inside it, name that with --pointer"
)

// A csvSink spools its rows until it has seen every column. A spooled row is its size and its
// cells, and a cell is its column, its size and its text. Null is no cell at all.
type csvSink struct {
	job    *job
	file   *csvfile.Writer
	store  *spool
	maxRow int

	names     []string
	namesSize int
	byName    map[string]*namesakes
	width     int

	shape  tokens.Kind // how records start: BeginObject, BeginArray, or String for any scalar
	rows   int64
	inRow  bool
	column int // of the next cell
	row    []byte
	nested jsonText // the cell, while it is an open array or object
	probe  []byte   // for noteGuard, and nil once that has no more to do
}

// namesakes are the columns of one name. A key that repeats in an object takes the next of them.
type namesakes struct {
	columns []int
	row     int64 // the last that had the name
	used    int   // by that row
}

func newCSVSink(out io.Writer, store *spool, j *job, columns []string) (*csvSink, error) {
	file, err := csvfile.NewWriter(out, j.WriteCSV)
	s := &csvSink{job: j, file: file, store: store, byName: map[string]*namesakes{},
		maxRow: cmp.Or(j.ReadCSV.Limits.MaxBytes, csvfile.DefaultMaxBytes)}
	if !j.WriteCSV.NoGuard {
		s.probe = []byte("'")
	}
	for _, name := range columns {
		if err == nil {
			err = s.toColumn(name)
		}
	}
	if reason, ok := err.(refusal); ok {
		err = &tokens.Error{Place: "the header", Reason: string(reason)}
	}
	return s, err
}

var shapeNames = map[tokens.Kind]string{tokens.BeginObject: "an object", tokens.BeginArray: "an array", tokens.String: "a scalar"}

func (s *csvSink) write(t *tokens.Token) error {
	switch {
	case !s.inRow:
		return s.beginRow(t)
	case s.nested.depth > 0 || t.Kind.Begins():
		if s.nested.add(t); s.nested.depth > 0 {
			return s.checkSize(len(s.nested.buf))
		}
		text := mem.AsString(s.nested.buf)
		s.nested.buf = s.nested.buf[:0]
		return s.cell(&tokens.Token{Kind: tokens.Verbatim, Text: text})
	case t.Kind.Ends():
		return s.endRow()
	case t.Key:
		return s.toColumn(t.Text)
	}
	return s.cell(t)
}

func (s *csvSink) beginRow(t *tokens.Token) error {
	s.rows, s.column = s.rows+1, 0
	if t.Kind == tokens.Null { // an empty row suits every shape
		return s.endRow()
	}
	shape := tokens.String
	if s.inRow = t.Kind.Begins(); s.inRow {
		shape = t.Kind
	}
	if s.shape = cmp.Or(s.shape, shape); shape != s.shape {
		return refusef("this record is %s, and the first is %s; the rows of CSV must be alike", shapeNames[shape], shapeNames[s.shape])
	}
	if s.inRow {
		return nil
	}
	if err := cmp.Or(s.toColumn(scalarColumn), s.cell(t)); err != nil {
		return err
	}
	return s.endRow()
}

// toColumn finds or adds the column for a key.
func (s *csvSink) toColumn(name string) error {
	n := s.byName[name]
	if n == nil {
		n = new(namesakes)
		s.byName[strings.Clone(name)] = n
	}
	if n.row != s.rows {
		n.row, n.used = s.rows, 0
	}
	if n.used == len(n.columns) {
		n.columns, s.names = append(n.columns, len(s.names)), append(s.names, strings.Clone(name))
		if s.namesSize += len(name); s.namesSize > s.maxRow {
			return refusef("the header is longer than %d bytes (see --max-row-mib)", s.maxRow)
		}
		s.noteGuard(name)
	}
	s.column = n.columns[n.used]
	n.used++
	return s.widen()
}

func (s *csvSink) widen() error {
	if s.width = max(s.width, s.column+1); s.width > maxColumns {
		return refusef("the record brings the table to more than %d columns; %s", maxColumns, pointerHint)
	}
	return nil
}

func (s *csvSink) checkSize(more int) error {
	if len(s.row)+more > s.maxRow {
		return refusef("the record makes a row of more than %d bytes (see --max-row-mib); %s", s.maxRow, pointerHint)
	}
	return nil
}

func (s *csvSink) cell(t *tokens.Token) error {
	if err := cmp.Or(s.widen(), s.checkSize(len(t.Text))); err != nil {
		return err
	}
	if t.Kind != tokens.Null && (t.Text != "" || s.job.From != CSV) { // CSV's blank cells stay blank
		s.row = binary.AppendUvarint(binary.AppendUvarint(s.row, uint64(s.column)), uint64(len(t.Text)))
		s.row = append(s.row, t.Text...)
		s.noteGuard(t.Text)
	}
	s.column++
	return nil
}

// noteGuard tells of the first text that will get the formula guard.
func (s *csvSink) noteGuard(text string) {
	if s.probe == nil {
		return
	}
	if s.probe = append(s.probe[:1], text...); len(csvfile.Unguard(mem.AsString(s.probe))) == len(text) {
		s.probe = nil
		s.job.notef("text that a spreadsheet might run, such as %q, has an apostrophe before it (see --no-guard)", tokens.Excerpt(text))
	}
}

func (s *csvSink) endRow() error {
	s.store.buf = append(binary.AppendUvarint(s.store.buf, uint64(len(s.row))), s.row...)
	s.row, s.inRow = s.row[:0], false
	return s.store.spill()
}

func (s *csvSink) finish() error {
	if s.width == 0 {
		if s.rows > 0 {
			s.job.notef("every record is empty, so there is no table")
		}
		return nil
	}
	if s.names != nil {
		if err := s.file.Header(s.names); err != nil {
			return err
		}
	}
	spooled, cells := bufio.NewReaderSize(s.store.reader(), bufferSize), make([][]byte, s.width)
	for range s.rows {
		size, err := binary.ReadUvarint(spooled)
		if err == nil {
			s.row = slices.Grow(s.row[:0], int(size))[:size]
			_, err = io.ReadFull(spooled, s.row)
		}
		if err != nil {
			return spoolError(err)
		}
		if err := s.writeRow(cells); err != nil {
			return err
		}
	}
	return s.file.Flush()
}

// writeRow writes the spooled row, by way of cells.
func (s *csvSink) writeRow(cells [][]byte) error {
	clear(cells)
	for rest := s.row; len(rest) > 0; {
		column, n := binary.Uvarint(rest)
		size, m := binary.Uvarint(rest[n:])
		cells[column], rest = rest[n+m:][:size], rest[n+m:][size:]
	}
	if len(cells[0]) == 0 && !slices.ContainsFunc(cells[1:], func(cell []byte) bool { return cell != nil }) {
		cells[0] = nil // as empty text it would cost the row an extra cell, which other programs refuse
	}
	for _, cell := range cells {
		if cell != nil && len(cell) == 0 {
			s.file.EmptyText()
		} else {
			s.file.UncheckedText(mem.AsString(cell)) // tokens are UTF-8, and a number needs no guard
		}
	}
	return s.file.EndRow()
}
