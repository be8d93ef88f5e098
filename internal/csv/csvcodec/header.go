package csvcodec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// names finds a struct's column by what a header calls it.
type names struct {
	exact  map[string]*column
	folded map[string][]*column
}

func namesOf(columns []column) names {
	n := names{map[string]*column{}, map[string][]*column{}}
	for i := range columns {
		c := &columns[i]
		n.exact[c.Name] = c
		if key := fold(c.Name); key != "" {
			n.folded[key] = append(n.folded[key], c)
		}
	}
	return n
}

// fold returns name without its letter case and spacing, so that "First Name" meets first_name.
func fold(name string) string {
	return string(schema.AppendFolded(nil, strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)))
}

// find returns the columns that name may stand for.
func (n names) find(name string) (found []*column, exact bool) {
	unguarded := csvfile.Unguard(name)
	if c := cmp.Or(n.exact[name], n.exact[unguarded]); c != nil {
		return []*column{c}, true
	}
	return n.folded[fold(unguarded)], false
}

func (n names) knows(name string) bool {
	found, _ := n.find(name)
	return len(found) > 0
}

// A binding joins a cell of each row to a column.
type binding struct {
	*column
	cell   int
	offset uintptr // of a direct column
	quick  kind    // the column's, if the loop over a row takes its usual spelling itself
}

func newBinding(c *column, cell int) binding {
	b := binding{column: c, cell: cell}
	if c.direct {
		b.offset = c.Offset
		if c.reads != kindInt || c.bits == 64 {
			b.quick = c.reads
		}
	}
	return b
}

// bind reads the header, and finds the cell of each of the wanted columns.
func (d *decoder) bind(wanted []*column) error {
	header, err := d.file.Header()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(header, d.plan.names.knows) {
		reason := fmt.Sprintf("the header %.80q has none of the expected names, such as %q; it may be a title above the header",
			strings.Join(header, string(rune(d.file.Separator()))), wanted[0].Name)
		return d.file.Fault(0, reason, csvfile.OptionHeaderLine, nil)
	}
	d.signs = make([]signs, len(header))
	cells, err := d.match(header)
	if err != nil {
		return err
	}
	for _, c := range wanted {
		if cell, ok := cells[c]; ok {
			d.bindings = append(d.bindings, newBinding(c, cell))
		} else if c.Options.Required {
			return d.file.Fault(-1, fmt.Sprintf("the header lacks the required column %q", c.Name), "", nil)
		}
	}
	slices.SortFunc(d.bindings, func(a, b binding) int { return a.cell - b.cell })
	// A row that names every column is the header for sure. Any other might be a line of a title.
	if d.named = len(cells); d.named == len(d.plan.columns) && d.named > 1 {
		d.file.IgnoreUnnamed = !d.options.RejectUnknown
	} else {
		d.suspectRows = maxTitleRows
	}
	return nil
}

// match returns the cell that the header gives each column. An exact name comes before any other.
func (d *decoder) match(header []string) (map[*column]int, error) {
	cells, taken := map[*column]int{}, map[*column]bool{}
	for _, name := range header {
		if found, exact := d.plan.names.find(name); exact {
			taken[found[0]] = true
		}
	}
	for i, name := range header {
		found, exact := d.plan.names.find(name)
		if !exact {
			found = slices.DeleteFunc(slices.Clone(found), func(c *column) bool { return taken[c] })
		}
		switch {
		case len(found) > 1:
			return nil, d.file.Fault(i, fmt.Sprintf("the name may mean %q or %q", found[0].Name, found[1].Name), "", nil)
		case len(found) == 1:
			if other, twice := cells[found[0]]; twice {
				return nil, d.file.Fault(i, fmt.Sprintf("column %d is also %q", other+1, found[0].Name), "", nil)
			}
			cells[found[0]] = i
		case d.options.RejectUnknown && name != "":
			return nil, d.file.Fault(i, "unknown column", optionRejectUnknown, nil)
		}
	}
	return cells, nil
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
		if found, _ := d.plan.names.find(row.String(i)); len(found) > 0 {
			seen[found[0]] = true
		}
	}
	if len(seen) <= d.named {
		return nil
	}
	d.failed = true
	return d.file.Fault(-1, "this row looks like the header, under a title", csvfile.OptionHeaderLine, nil)
}
