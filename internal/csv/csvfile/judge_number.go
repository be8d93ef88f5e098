package csvfile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// A numberStyle is what is known of how a column spells numbers.
type numberStyle struct {
	// Plain says that a number as JSON spells it means just that, so the caller needn't ask.
	Plain bool

	decimal  csvcell.Marks // the mark that cells have been read by, if any
	shown    csvcell.Marks // those that cells are proof of
	currency string
	// Of the cells that are in doubt: their marks, and whether one ends in 0, and one in other than 000.
	doubted             csvcell.Marks
	finalZero, fraction bool
	smallWhole          bool // some cell is a whole number under 1,000
}

func statedStyle(decimal rune) numberStyle {
	return numberStyle{decimal: csvcell.MarkOf(decimal), Plain: decimal == '.'}
}

// showsPoint is the usual end of a doubt in a file that a program wrote, which should wait for no more.
func (c *Column) showsPoint() bool { return c.shown == csvcell.Point }

// NoteWhole is for a caller that reads a whole number without asking: s is its digits, and perhaps a minus.
func (c *Column) NoteWhole(s string) {
	if len(s) <= len("999") && s != "0" {
		c.smallWhole = true
	}
}

func (c *Column) noteCell(s string) {
	n, ok := csvcell.ScanNumber(s)
	switch {
	case !ok:
		c.texts++
	case c.Role == Unused && n.MayBeCode():
	case c.Role != Custom || c.HoldsNumbers():
		c.noteNumber(&n)
	}
}

func (c *Column) noteNumber(n *csvcell.Number) {
	c.shown |= n.Shows()
	c.smallWhole = c.smallWhole || n.IsSmallWhole()
	if n.InDoubt() {
		c.doubted |= n.Has
		c.finalZero = c.finalZero || strings.HasSuffix(n.Fraction(), "0")
		c.fraction = c.fraction || n.Fraction() != "000"
	}
}

// Number returns s, the column's cell in the current row, as JSON spells a number. The result lasts until
// the next call. what is the kind of number that is expected.
func (c *Column) Number(s, what string) (string, *Misfit) {
	n, ok := csvcell.ScanNumber(s)
	if !ok {
		return "", Expected(what, s)
	}
	if !c.takesCurrency(&n) {
		return "", &Misfit{Reason: fmt.Sprintf("%.60q is in another currency than the column's %s", s, c.currency)}
	}
	if c.reader.options.Decimal != 0 {
		if !c.fitsStated(&n) {
			reason := Expected(what, s).Reason + ", whose decimal mark or thousands separator is not the stated one"
			return "", &Misfit{Reason: reason, Option: OptionNumberFormat}
		}
	} else if misfit := c.judgeMark(&n, s); misfit != nil {
		return "", misfit
	}
	j := &c.reader.judge
	j.digits = n.Append(streamio.Emptied(j.digits), cmp.Or(c.decimal, csvcell.Point))
	text := mem.AsString(j.digits)
	j.digits = streamio.Emptied(j.digits) // which lets go of a large one
	return text, nil
}

// takesCurrency reports whether n has no currency but the column's, which the first one sets.
func (c *Column) takesCurrency(n *csvcell.Number) bool {
	if c.currency == "" {
		c.currency = strings.Clone(n.Currency)
	}
	return n.Currency == "" || n.Currency == c.currency
}

func (c *Column) fitsStated(n *csvcell.Number) bool {
	if n.Fits&c.decimal == 0 {
		return false
	}
	found, stated := n.Thousands(c.decimal), c.reader.options.Thousands
	return found == 0 || found == stated || stated == AnyThousands
}

// judgeMark settles the column's decimal mark, and returns a Misfit if n can't be read by it for sure.
func (c *Column) judgeMark(n *csvcell.Number, s string) *Misfit {
	if c.noteNumber(n); n.Has == 0 {
		return nil
	}
	if c.decimal == 0 && n.InDoubt() {
		if c.shown == 0 {
			c.settle(func() bool { return c.likelyMarks() != 0 })
		}
		if marks := c.likelyMarks(); marks != csvcell.Both {
			c.decimal = marks
		}
	} else if c.decimal == 0 {
		c.decimal = n.Shows()
	}
	conflict := c.shown|c.decimal == csvcell.Both
	c.Plain = c.decimal == csvcell.Point && !conflict
	switch {
	case n.InDoubt() && (c.decimal == 0 || conflict):
		name := map[csvcell.Marks]string{csvcell.Point: "point", csvcell.Comma: "comma"}[n.Has]
		return &Misfit{Reason: fmt.Sprintf("the %s in %.60q may be a decimal mark or a thousands separator", name, s), Option: OptionNumberFormat}
	case n.Fits&c.decimal == 0:
		reason := fmt.Sprintf("%.60q doesn't fit the decimal mark %q, by which the rows above it were read", s, c.decimal.Byte())
		return &Misfit{Reason: reason, Option: OptionNumberFormat}
	}
	return nil
}

// likelyMarks returns the decimal marks that there is evidence for. More than one is a conflict.
func (c *Column) likelyMarks() csvcell.Marks {
	r := c.reader
	others, hinted := r.judge.marks, r.judge.hinted
	switch {
	case c.shown != 0:
		return c.shown
	case others == csvcell.Point && r.separator == ',':
		return others
	case others != 0:
		return others | hinted
	case r.quotesMarkDecimals(&r.row):
		return csvcell.Point
	case hinted != 0 && r.separator == ';':
		return hinted
	case hinted != 0, c.doubted == csvcell.Both:
		return 0
	case c.Role == Whole:
		// 1,234 is whole in one reading only. But a program's 1.234 among commas is just not whole.
		if c.fraction && (c.doubted == csvcell.Comma || r.separator != ',') {
			return csvcell.Both &^ c.doubted
		}
	case c.doubted == csvcell.Comma:
		// Decimals have fixed places or no final zero, so 300 beside 1,200 bears out what the separator suggests.
		if r.separator == ',' && c.smallWhole && c.finalZero {
			return csvcell.Point
		}
	case r.separator == ',': // spreadsheets that have a decimal comma part cells with something else
		return csvcell.Point
	case r.separator != ';' && r.options.Separator != 0 && (c.FixedPlaces || !c.finalZero): // as a Writer with these options writes
		return csvcell.Point
	}
	return 0
}

// InDoubt reports whether s is a number with two values, such as 1.234.
func InDoubt(s string) bool {
	if len(s) < len("1.234") || s[len(s)-4] != '.' {
		return false
	}
	n, ok := csvcell.ScanNumber(s)
	return ok && n.InDoubt()
}

// quotesMarkDecimals reports whether row is as WriteRows leaves it where there would be doubt: numbers
// such as 1.234 have quotes, and no other cell has them without need.
func (r *Reader) quotesMarkDecimals(row *Row) bool {
	j := &r.judge
	if r.separator == ',' || r.quotesAll {
		return false
	}
	if j.markedRow != row.Number { // each of many columns may ask
		j.markedRow, j.marked = row.Number, marksDecimals(row, r.separator)
	}
	return j.marked
}

func marksDecimals(row *Row, separator byte) (marked bool) {
	for i, cell := range row.Cells {
		switch s := row.String(i); {
		case !cell.Quoted:
		case InDoubt(s):
			marked = true
		case s != "" && !wouldBeLost(s) && !strings.ContainsAny(s, "\"\r\n") && strings.IndexByte(s, separator) < 0:
			return false
		}
	}
	return marked
}
