package csvfile

import (
	"math"

	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// A Role is what the caller takes a column's cells for.
type Role uint8

// The roles.
const (
	Unused   Role = iota // the caller doesn't read it
	Text                 // nothing in it says how the file spells values
	Whole                // integers
	Fraction             // any numbers
	Custom               // numbers if Column.HoldsNumbers says so, and else text
	Time
	Inferred // whatever its cells show; see Column.Infer
)

// A Column settles what a cell can't say by itself, such as whether 1.234 is over a thousand.
//
// It reads a cell that has one meaning at once, and notes what that shows of the column. At a cell
// with two it looks ahead. The column's own cells decide first, then those of the other columns,
// and then the file's conventions. If they conflict, or none has a say, the cell is a Misfit.
type Column struct {
	Role Role
	// HoldsNumbers is asked about a Custom column, once that has a cell like a number.
	HoldsNumbers func() bool
	// FixedPlaces says that the caller's own files have final zeros in this column, as in 1.230.
	FixedPlaces bool

	reader *Reader
	index  int
	numberStyle
	dateStyle
	typeEvidence
}

// A judge is what the columns of a file share.
type judge struct {
	columns []*Column // nil until they are asked for, as a wide file may have few that are read
	made    []*Column // the others
	// What the columns show, as of the last survey. Unused ones only hint, since 1,2 may be a list there.
	marks, hinted csvcell.Marks
	orders        csvcell.Orders
	// surveyed holds, for a short look and a long one, the row up to which the last one serves.
	surveyed [2]int
	// What quotesMarkDecimals and quotesEvery have last found, and for which row.
	marked, quoted       bool
	markedRow, quotedRow int
	digits               []byte
}

// Column returns the judge of column i, once the header is read.
func (r *Reader) Column(i int) *Column {
	j := &r.judge
	if j.columns == nil {
		j.columns = make([]*Column, max(r.width, len(r.names)))
	}
	if j.columns[i] == nil {
		j.columns[i] = &Column{reader: r, index: i, numberStyle: statedStyle(r.options.Decimal)}
		j.made = append(j.made, j.columns[i])
	}
	return j.columns[i]
}

// PlainColumn returns a Column of no file, for values as a program spells them.
func PlainColumn() *Column {
	r := &Reader{layout: layout{options: ReadOptions{Decimal: '.'}, width: 1}}
	r.judge.surveyed = [2]int{math.MaxInt, math.MaxInt}
	return r.Column(0)
}

// settle surveys the rows ahead until decided reports true, or it has gone the long way.
func (c *Column) settle(decided func() bool) {
	c.reader.survey(shortLook, c.showsPoint)
	if !decided() {
		c.reader.survey(longLook, nil)
	}
}

// survey notes what the current row shows, and those in the next size bytes, or until enough reports true.
func (r *Reader) survey(size int64, enough func() bool) {
	j := &r.judge
	surveyed := j.surveyed[:1+size/longLook] // a long look serves for a short one too
	if r.row.Number <= surveyed[len(surveyed)-1] {
		return
	}
	defer r.sumUp()
	r.note(&r.row)
	last := r.row.Number
	for row := range r.ahead(size) {
		if r.note(row); enough != nil && enough() {
			return
		}
		last = row.Number
	}
	// Half way there it is time to look again, so no row is surveyed more than a few times.
	for i := range surveyed {
		surveyed[i] = r.row.Number + (last-r.row.Number)/2
	}
}

func (r *Reader) note(row *Row) {
	for i := range min(len(row.Cells), len(r.judge.columns)) {
		switch c, s := r.Column(i), row.String(i); {
		case s == "" || c.Role == Text:
		case c.Role == Time:
			c.noteDate(s)
		case c.Role == Inferred:
			c.noteType(row, s)
		case csvcell.AllDigits(s):
			c.NoteWhole(s)
		default:
			c.noteCell(s)
		}
	}
}

func (r *Reader) sumUp() {
	j := &r.judge
	if j.sumUp(); j.marks != csvcell.Both || r.separator != ',' {
		return
	}
	// Among commas and decimal points, "1,2" is rather a list.
	for _, c := range j.made {
		if c.Role == Inferred && c.settled == NullType && c.shown == csvcell.Comma {
			c.settled = TextType
		}
	}
	j.sumUp()
}

func (j *judge) sumUp() {
	j.marks, j.hinted, j.orders = 0, 0, 0
	for _, c := range j.made {
		switch {
		case c.Role == Unused && c.texts == 0:
			j.hinted |= c.shown & csvcell.Comma
		case c.Role == Time && c.possibleOrders().Single():
			j.orders |= c.possibleOrders()
		case c.Role == Inferred && c.likelyType() == NumberType, c.Role == Whole, c.Role == Fraction, c.Role == Custom:
			j.marks |= c.shown
		}
	}
}
