package csvcodec

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A binding joins a cell of each row to a column.
type binding struct {
	*column
	cell     int
	offset   uintptr // of a direct column
	quick    kind    // the column's, if the loop over a row takes its usual spelling itself
	judge    *csvfile.Column
	fallback *binding // reads the column's default, if it has one
}

func (d *decoder) newBinding(c *column, cell int) binding {
	b := binding{column: c, cell: cell, judge: d.file.Column(cell)}
	if c.direct {
		b.offset = c.Offset
		if c.reads != kindInt || c.bits == 64 {
			b.quick = c.reads
		}
	}
	if c.defaultRow != nil {
		b.fallback = &binding{column: c, judge: csvfile.PlainColumn()}
	}
	return b
}

// describe tells the file's judge what c's cells are.
func (c *column) describe(judge *csvfile.Column) {
	switch c.reads {
	case kindInt, kindUint:
		judge.Role = csvfile.Whole
	case kindFloat64, kindFloat32, kindNumber, kindSeconds:
		judge.Role = csvfile.Fraction
		judge.FixedPlaces = c.reads == kindNumber || c.Options.Form.Kind == schema.Fixed && c.Options.Form.Digits == 3
	case kindMethod:
		judge.Role, judge.HoldsNumbers = csvfile.Custom, c.isDecimal
	case kindTime:
		judge.Role = csvfile.Time
	default:
		judge.Role = csvfile.Text
	}
}

// bind reads the header, and finds the cell of each of the wanted columns.
func (d *decoder) bind(wanted []*column) error {
	header, err := d.file.Header()
	if d.options.Read.NoHeader {
		for i := 0; err == nil && i < len(wanted); i++ {
			wanted[i].describe(d.file.Column(i))
			d.bindings = append(d.bindings, d.newBinding(wanted[i], i))
		}
		return err
	}
	if i := slices.IndexFunc(wanted, func(c *column) bool { return c.Options.Required }); i >= 0 && err == io.EOF {
		reason := fmt.Sprintf("the file is empty: it has no header with the required column %q", wanted[i].Name)
		return &csvfile.Error{Row: 1, Line: 1, Reason: reason}
	} else if err != nil {
		return err
	}
	cells, err := d.match(header)
	if err == nil {
		err = d.checkMissing(header, cells, wanted)
	}
	if err != nil {
		return err
	}
	for c, cell := range cells { // a mask changes no verdict
		c.describe(d.file.Column(cell))
	}
	for _, c := range wanted {
		if cell, ok := cells[c]; ok {
			d.bindings = append(d.bindings, d.newBinding(c, cell))
		}
	}
	slices.SortFunc(d.bindings, func(a, b binding) int { return a.cell - b.cell })
	// A row that names every column is the header for sure. Any other might be a line of a title.
	if d.named = len(cells); d.named == len(d.plan.columns) && d.named > 1 {
		d.file.AllowUnnamed = !d.options.RejectUnknown
	} else {
		d.suspectRows = maxTitleRows
	}
	return nil
}

// match returns the cell that the header gives each column. A closer spelling comes before a looser one.
func (d *decoder) match(header []string) (map[*column]int, error) {
	cells, used := map[*column]int{}, make([]bool, len(header))
	for _, index := range d.plan.names {
		matched := map[*column]int{}
		for i, name := range header {
			if used[i] {
				continue
			}
			found := slices.DeleteFunc(slices.Clone(index.find(name)), func(c *column) bool {
				_, taken := cells[c]
				return taken
			})
			if len(found) > 1 {
				return nil, d.file.Fault(i, fmt.Sprintf("the name may mean %q or %q", found[0].Name, found[1].Name), "", nil)
			}
			for _, c := range found {
				if other, twice := matched[c]; twice {
					return nil, d.file.Fault(i, fmt.Sprintf("column %d is also %q", other+1, c.Name), "", nil)
				}
				matched[c], used[i] = i, true
			}
		}
		maps.Copy(cells, matched)
		if !slices.Contains(used, false) {
			break
		}
	}
	for i, name := range header {
		if d.options.RejectUnknown && !used[i] && name != "" && len(cells) > 0 {
			return nil, d.file.Fault(i, "unknown column", optionRejectUnknown, nil)
		}
	}
	return cells, nil
}

// checkMissing returns an error if the header lacks a column that it must have, or that it seems to have under another name.
func (d *decoder) checkMissing(header []string, cells map[*column]int, wanted []*column) error {
	var unmatched [][]string // the words of each name, made when first needed
	for _, c := range wanted {
		if _, ok := cells[c]; ok {
			continue
		}
		if unmatched == nil && !d.options.AllowNearMiss {
			unmatched = make([][]string, len(header))
			for i, name := range header {
				unmatched[i] = wordsOf(name)
			}
			for _, i := range cells {
				unmatched[i] = nil
			}
		}
		own := wordsOf(c.Name)
		if i := slices.IndexFunc(unmatched, func(words []string) bool { return nearlySame(words, own) }); i >= 0 {
			reason := fmt.Sprintf("the header lacks the column %q, and this name is near it", c.Name)
			return d.file.Fault(i, reason, optionRejectNearMisses, nil)
		}
		if c.Options.Required && len(cells) > 0 {
			return d.file.Fault(-1, fmt.Sprintf("the header lacks the required column %q", c.Name), "", nil)
		}
	}
	if len(cells) == 0 {
		reason := fmt.Sprintf("no header has any of the expected names, such as %q; the table starts with %.80q",
			wanted[0].Name, strings.Join(header, string(rune(d.file.Separator()))))
		return d.file.Fault(-1, reason, csvfile.OptionHeader, nil)
	}
	return nil
}

// maxTitleRows is how far under a doubtful header a better one is looked for.
const maxTitleRows = 20

// checkNotHeader returns an error if row names more columns than the header has.
func (d *decoder) checkNotHeader(row *csvfile.Row) error {
	d.suspectRows--
	if len(row.Cells) <= d.named {
		return nil
	}
	seen := map[*column]bool{}
	for i := range row.Cells {
		if found := d.plan.names.find(row.String(i)); len(found) > 0 {
			seen[found[0]] = true
		}
	}
	if len(seen) <= d.named {
		return nil
	}
	d.failed = true
	return d.file.Fault(-1, "this row looks like the header, under a title", csvfile.OptionHeaderLine, nil)
}
