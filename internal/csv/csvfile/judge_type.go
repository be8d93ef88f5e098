package csvfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// A Type is what Infer takes a cell for.
type Type uint8

// The types.
const (
	NullType Type = iota
	TextType
	NumberType
	BoolType
)

// A typeEvidence counts the kinds of cell in a column.
type typeEvidence struct {
	settled                      Type // NullType until the first cell that has a value
	texts, numbers, bools, nulls int
	quantity                     bool // some number can't be a code
	// The first cell that is text, to say why a column of numbers is too.
	firstText    string
	firstTextRow int
}

func boolOf(s string) (text string, ok bool) {
	switch s {
	case "true", "True", "TRUE":
		return "true", true
	case "false", "False", "FALSE":
		return "false", true
	}
	return "", false
}

// quotesEvery reports whether row has quotes on every cell, as the header has, so that they say nothing.
func (r *Reader) quotesEvery(row *Row) bool {
	if j := &r.judge; r.quotesAll && j.quotedRow != row.Number { // each of many columns may ask
		j.quotedRow, j.quoted = row.Number, !slices.ContainsFunc(row.Cells, func(c Cell) bool { return !c.Quoted && !c.Blank() })
	}
	return r.judge.quoted
}

// saysText reports whether the column's cell in row has quotes in order to be text.
func (c *Column) saysText(row *Row) bool {
	return row.Cells[c.index].Quoted && !c.reader.quotesEvery(row) && !c.reader.quotesMarkDecimals(row)
}

// typeOf returns the type of s, the column's cell in row, by itself. It notes what a number shows.
func (c *Column) typeOf(row *Row, s string) Type {
	if _, ok := boolOf(s); ok && !c.saysText(row) {
		return BoolType
	}
	if number.Valid(s) {
		if c.saysText(row) {
			return TextType
		}
		if c.Plain || c.showsPoint() || strings.IndexByte(s, '.') < 0 {
			c.quantity = true
			c.NoteWhole(s)
			return NumberType
		}
	}
	n, ok := csvcell.ScanNumber(s)
	switch {
	case !ok && csvcell.IsNullWord(s) && !c.saysText(row):
		return NullType
	case !ok, n.IsCode(), !c.takesCurrency(&n), c.reader.options.Decimal != 0 && !c.fitsStated(&n):
		return TextType
	}
	c.quantity = c.quantity || !n.MayBeCode()
	c.noteNumber(&n)
	return NumberType
}

func (c *Column) noteType(row *Row, s string) {
	const enough = 20 // cells of text to show that the first is no slip
	if c.settled == TextType || c.texts > c.numbers+enough {
		return
	}
	switch c.typeOf(row, s) {
	case NullType:
		c.nulls++
	case NumberType:
		c.numbers++
	case BoolType:
		c.bools++
	case TextType:
		if c.texts++; c.texts == 1 {
			c.firstText, c.firstTextRow = fmt.Sprintf("%.60s", s), row.Number
		}
	}
}

func (c *Column) likelyType() Type {
	switch {
	case c.settled != NullType:
		return c.settled
	case c.texts == 0 && c.bools == 0 && c.quantity:
		return NumberType
	case c.texts == 0 && c.numbers == 0 && c.bools > 0:
		return BoolType
	}
	return TextType
}

// Infer returns the column's cell in the current row, as JSON spells it unless it is text.
// All of a column's values have one type, which the rows ahead of its first value settle.
func (c *Column) Infer() (Type, string, *Misfit) {
	row := &c.reader.row
	s := row.String(c.index)
	if s == "" {
		if c.settled <= TextType && !row.Cell(c.index).Blank() && c.saysText(row) && c.settleType() == TextType {
			return TextType, "", nil
		}
		return NullType, "null", nil
	}
	if c.settled == TextType || c.settleType() == TextType {
		return TextType, s, nil
	}
	switch found := c.typeOf(row, s); {
	case found == NullType:
		return NullType, "null", nil
	case found != c.settled:
		what := map[Type]string{NumberType: "a number", BoolType: "true or false"}[c.settled]
		return TextType, s, &Misfit{Reason: Expected(what+" like those far above it", s).Reason, Option: OptionText}
	case found == BoolType:
		s, _ = boolOf(s)
		return BoolType, s, nil
	case (c.Plain || strings.IndexByte(s, '.') < 0) && number.Valid(s):
		return NumberType, s, nil
	}
	text, misfit := c.Number(s, "a number")
	return NumberType, text, misfit
}

func (c *Column) settleType() Type {
	if c.settled != NullType {
		return c.settled
	}
	if c.Role == Inferred {
		c.reader.survey(longLook, nil)
	}
	c.settled = c.likelyType()
	return c.settled
}

// Remark says what Infer has done with the column that may be a surprise, if anything.
func (c *Column) Remark() string {
	switch {
	case c.settled == TextType && c.texts > 0 && c.numbers+c.bools >= c.texts:
		return fmt.Sprintf("is text, since row %d has %q", c.firstTextRow, c.firstText)
	case c.settled == TextType && c.texts == 0 && c.shown == csvcell.Comma && c.quantity:
		return "is text, since it has commas where other columns have decimal points"
	case c.settled == NumberType && c.currency != "":
		return fmt.Sprintf("is numbers, without the %s", c.currency)
	case c.settled > TextType && c.nulls > 0:
		return "has null for words such as NA"
	}
	return ""
}
