package csvcodec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// This file settles whether 1.234 is a little over one, or over a thousand.

// A pointMeaning is what a "." in a number stands for.
type pointMeaning uint8

const (
	decimalPoint pointMeaning = iota
	notDecimal
	// Where the comma is the decimal mark, spreadsheets part cells with something else. In such
	// a file the point is in doubt until a number such as 1.5 settles it.
	inDoubt
	stillInDoubt // after a look ahead
)

func (d *decoder) firstPointMeaning() pointMeaning {
	switch o := d.options; {
	case o.Decimal == ',':
		return notDecimal
	case o.Decimal == 0 && d.file.Separator() != ',':
		return inDoubt
	}
	return decimalPoint
}

// mayBeThousands reports whether the point in the JSON number s could be there to part thousands.
func mayBeThousands(s string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	return len(whole) <= 3 && whole != "0" && len(fraction) == 3 && allDigits(fraction)
}

func unclearPoint(s string) *fault {
	return &fault{reason: fmt.Sprintf("the point in %.60q may be a decimal mark or a thousands separator", s), option: optionNumberFormat}
}

// signs is a set of the spellings that have been seen in a column.
type signs uint8

const (
	sawDecimalPoint signs = 1 << iota // 1.5
	sawDecimalComma                   // 1,5 or 1.234.567
	sawSmallWhole                     // 987
	sawGroup                          // 1.234
	sawFinalZero                      // 1.230
)

func (d *decoder) signsOf(s string) signs {
	s = strings.TrimSpace(s)
	if text, ok := d.normalize(s, '.', 0); ok {
		switch digits := strings.TrimPrefix(text, "-"); {
		case mayBeThousands(text) && strings.HasSuffix(text, "0"):
			return sawGroup | sawFinalZero
		case mayBeThousands(text):
			return sawGroup
		case strings.Contains(text, "."):
			return sawDecimalPoint
		case len(digits) <= 3 && digits != "0":
			return sawSmallWhole
		}
		return 0
	}
	s = strings.Trim(s, " \u00a0%€")
	if _, english := d.normalize(s, '.', ','); !english {
		if _, ok := d.normalize(s, ',', '.'); ok {
			return sawDecimalComma
		}
	}
	return 0
}

// survey notes the signs in row, and reports whether one is a decimal point. In a column that the
// struct lacks only a decimal comma counts, since 1.5 may be a chapter or a day there.
func (d *decoder) survey(row *csvfile.Row) bool {
	bindings := d.bindings
	for i := range min(len(row.Cells), len(d.signs)) {
		counts := sawDecimalComma
		if len(bindings) > 0 && bindings[0].cell == i {
			switch bindings[0].reads {
			case kindFloat64, kindFloat32:
				counts = ^signs(0)
			case kindNumber, kindSeconds:
				counts |= sawDecimalPoint
			case kindInt, kindUint:
			default:
				counts = 0
			}
			bindings = bindings[1:]
		}
		d.signs[i] |= d.signsOf(row.String(i)) & counts
		d.sawComma = d.sawComma || d.signs[i]&sawDecimalComma != 0
		if d.signs[i]&sawDecimalPoint != 0 {
			return true
		}
	}
	return false
}

// needsNoPoint reports whether s, a JSON number in cell i, means the same whatever a point does.
func (d *decoder) needsNoPoint(s string, i int) bool {
	if strings.IndexByte(s, '.') >= 0 {
		return false
	}
	if digits := strings.TrimPrefix(s, "-"); len(digits) <= 3 && digits != "0" {
		d.signs[i] |= sawSmallWhole
	}
	return true
}

// decimal is numeral for a column that takes fractions.
func (d *decoder) decimal(s, what string, row *csvfile.Row) (string, *fault) {
	text, f := d.numeral(s, what)
	switch {
	case d.point < inDoubt:
		return text, f
	case f != nil:
		d.survey(row) // the loop may go on, and the next rows should know of a decimal comma
		return "", f
	case !strings.Contains(text, "."):
		return text, nil
	}
	if text = strings.Clone(text); mayBeThousands(text) && !d.pointIsDecimal(row) {
		return "", unclearPoint(s)
	}
	d.point = decimalPoint
	return text, nil
}

// pointIsDecimal judges by row, by what came before it, and once by the rows ahead.
func (d *decoder) pointIsDecimal(row *csvfile.Row) bool {
	if d.survey(row) {
		return true
	}
	if d.point == inDoubt {
		d.point = stillInDoubt
		for next := range d.file.Preview {
			if d.survey(next) {
				return true
			}
		}
	}
	// Decimals are written with a fixed number of places or with no zero at their end, so 987
	// above 1.230 speaks for thousands. So does 987 above 1.234, but Write may have written that.
	grouped := sawSmallWhole | sawGroup
	if d.options.Read.Separator != 0 {
		grouped |= sawFinalZero
	}
	switch {
	case d.sawComma:
		return false
	case d.file.Separator() == ';':
		return d.quotesMarkDecimals(row)
	}
	return !slices.ContainsFunc(d.bindings, func(b binding) bool { return d.signs[b.cell]&grouped == grouped })
}

// quotesMarkDecimals reports whether row is as Write leaves it among semicolons: numbers
// such as 1.234 have quotes, and no other cell has them without need.
func (d *decoder) quotesMarkDecimals(row *csvfile.Row) bool {
	marked := false
	for i, cell := range row.Cells {
		switch s := row.String(i); {
		case !cell.Quoted:
		case number.Valid(s) && mayBeThousands(s):
			marked = true
		case s != "" && s == strings.TrimSpace(s) && !strings.ContainsAny(s, ";\"\r\n\x1a"):
			return false
		}
	}
	return marked && !d.file.QuotesAll()
}
