package csvfile

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// Many programs write tab-separated files with no quoting at all, so a quote that starts a cell may be
// text. Such a file is read by the usual rules until it breaks them in a row that is whole without them.

// A Quoting is csv.Quoting, which describes the values.
type Quoting uint8

// The ways to quote.
const (
	UsualQuotes Quoting = iota
	DoubledQuotes
	BackslashQuotes
	NoQuotes
)

// needsCare reports whether text has what the splitter, which knows only doubled quotes, may get wrong.
func (r *Reader) needsCare(text []byte) bool {
	switch {
	case r.quoting == BackslashQuotes:
		return bytes.IndexByte(text, '\\') >= 0
	case r.quoting == NoQuotes, r.doubtsQuotes && !r.quotesSeen:
		return bytes.IndexByte(text, '"') >= 0
	}
	return false
}

// parseInDoubt is parse for a file that may have no quoting.
func (r *Reader) parseInDoubt() error {
	start := r.hold()
	defer r.release()
	err := r.parse(&r.row, &r.scratch)
	if _, malformed := err.(*Error); malformed {
		r.goTo(start)
		r.quoting = NoQuotes
		if r.parse(&r.row, &r.scratch) != nil || r.names != nil && len(r.row.Cells) != r.width {
			r.quoting = UsualQuotes
			return err
		}
		r.doubtsQuotes = false
		return nil
	}
	if err != nil || r.quotesSeen || r.names == nil || !slices.ContainsFunc(r.row.Cells, func(c Cell) bool { return c.Quoted }) {
		return err
	}
	// Whether these first quotes are text may show only further down. A pair inside them shows that they aren't.
	r.quotesSeen = true
	r.split.Drop() // so that the next window is looked at without care
	if r.hasPairedQuotes() || r.lines > r.row.Line && !r.maySwallowRows() || !r.breaksQuotingAhead() {
		return nil
	}
	r.goTo(start)
	r.quoting, r.doubtsQuotes = NoQuotes, false
	return r.parse(&r.row, &r.scratch)
}

func (r *Reader) breaksQuotingAhead() bool {
	scout := r.scout()
	for scout.doubtsQuotes && scout.offset() < shortLook && !scout.Failed() {
		_, _ = scout.Next() // only what it makes of the quotes counts
	}
	return !scout.doubtsQuotes
}

func (r *Reader) hasPairedQuotes() bool {
	for i, c := range r.row.Cells {
		if c.Quoted && bytes.IndexByte(r.row.Bytes(i), '"') >= 0 {
			return true
		}
	}
	return false
}

// maySwallowRows reports whether each line of the row, which has several, would be a whole row by itself,
// and one of them starts as the first does. Text that is only indented with tabs doesn't.
func (r *Reader) maySwallowRows() bool {
	// Two lines have twice the tabs of a row, so a cell must hold some.
	tabs := len(r.row.Cells) - 1
	for i, c := range r.row.Cells {
		if c.Quoted {
			tabs += bytes.Count(r.row.Bytes(i), tab)
		}
	}
	if tabs < 2*(r.width-1) || r.names == nil || r.hasPairedQuotes() {
		return false
	}
	var text []byte
	for i := range r.row.Cells {
		text = append(append(text, r.row.Bytes(i)...), '\t')
	}
	var starts []csvcell.Shape
	for line := range bytes.FieldsFuncSeq(text[:len(text)-1], func(c rune) bool { return c == '\n' || c == '\r' }) {
		if bytes.Count(line, tab) != r.width-1 {
			return false
		}
		first, _, _ := bytes.Cut(line, tab)
		shape := csvcell.ShapeOf(string(first))
		if shape == csvcell.Year {
			shape = csvcell.Numeral
		}
		starts = append(starts, shape)
	}
	return len(starts) > 1 && slices.Contains(starts[1:], starts[0])
}

var tab = []byte{'\t'}

// swallowed returns the error for a row that maySwallowRows.
func (r *Reader) swallowed() error {
	column := 0
	for lineBreaks(r.row.Bytes(column)) == 0 {
		column++
	}
	reason := fmt.Sprintf("a quote opens here and one closes on line %d, but the lines may as well be rows in which quotes are text", r.lines)
	return r.Fault(column, reason, OptionQuoting, nil)
}
