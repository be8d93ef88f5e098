package csvfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// This file finds the table in a file: its separator, and its header, which may be under a title.

// How much of the top of a file is looked at, in records and in bytes.
const (
	maxSketches = 50
	maxSketched = 64 << 10
)

// A sketch is the shape of a record that is not blank, under some separator.
type sketch struct {
	place
	width, filled int  // its cells, and those that aren't empty; a malformed one has no width
	known         int  // how many are expected names
	tidy          bool // no quote is out of place
	binary        bool
	leads         bool // its first cell isn't empty
	comment       bool
	afterBlank    bool
	// These have a bit for each of the first columns, by the csvcell.Shape of its cell.
	numbers, others, years uint64
}

func (s *sketch) hasValues() bool { return s.numbers|s.others != 0 }

// A table is a way to read the top of a file.
type table struct {
	separator byte
	sketches  []sketch
	top       int // the index of the header
}

func (t *table) header() *sketch { return &t.sketches[t.top] }

// findTable sets the separator, and goes to the header.
func (r *Reader) findTable() error {
	start := r.hold()
	defer r.release()
	candidates := []byte(separators)
	if r.separator != 0 {
		candidates = []byte{r.separator}
	}
	// The rows of a stream should not wait, so one or two records settle what they can.
	for _, r.separator = range candidates {
		for most := 1; most <= 2; most++ {
			sketches := r.sketchRecords(most)
			r.goTo(start)
			if len(sketches) == 0 {
				return nil
			}
			if r.width = sketches[0].width; r.isPlain(sketches, len(candidates) == 1) {
				return nil
			}
			if sketches[0].known == 0 {
				break
			}
		}
	}
	var tables []table
	for _, r.separator = range candidates {
		t := table{separator: r.separator, sketches: r.sketchRecords(maxSketches)}
		r.goTo(start)
		if r.seeksHeader() {
			t.top = t.findHeader()
		}
		tables = append(tables, t)
	}
	t, err := chooseTable(tables)
	if err == nil {
		err = r.checkTable(t, tables)
	}
	if err != nil {
		return err
	}
	if r.goTo(t.header().place); t.top > 0 {
		r.titleLines = r.lines
	}
	r.separator, r.width = t.separator, t.header().width
	return nil
}

func (r *Reader) seeksHeader() bool { return r.options.HeaderLine == 0 && !r.options.NoHeader }

// isPlain reports whether the first record starts the table beyond doubt.
func (r *Reader) isPlain(sketches []sketch, sureOfSeparator bool) bool {
	first, expected := &sketches[0], r.options.Expected
	switch {
	case sureOfSeparator && !r.seeksHeader(), first.known >= expected && expected > 1:
		return true
	case first.known == 0 || len(sketches) < 2 || first.hasValues():
		return false
	case first.width == 1 && !sureOfSeparator && r.separator != separators[0]: // one name shows no separator
		return false
	}
	second := &sketches[1]
	return second.width == first.width && (second.known == 0 || r.options.NoHeader) && !second.afterBlank &&
		(first.known == first.width && (first.width > 1 || second.hasValues() || expected == 1) || first.known > 1 && 2*first.known > expected)
}

// sketchRecords consumes and sketches records, up to the given number.
func (r *Reader) sketchRecords(most int) (sketches []sketch) {
	first, afterBlank := r.offset(), false
	for len(sketches) < most && (sketches == nil || r.offset()-first < maxSketched) && r.offset()-first <= int64(r.options.Limits.MaxBytes) {
		s := sketch{place: r.here(), afterBlank: afterBlank}
		err := r.parse(&r.row, &r.scratch)
		if _, malformed := err.(*Error); malformed { // as a title may be
			r.goTo(s.place)
			r.skipLine(r.options.Limits.MaxBytes + 1)
			r.rows, r.lines, s.filled = r.rows+1, r.lines+1, 1
		} else if err != nil {
			break
		} else {
			r.row.trim()
			r.sketchRow(&s)
		}
		if afterBlank = s.filled == 0 && allBlank(r.row.Cells); !afterBlank {
			sketches = append(sketches, s)
		}
	}
	return sketches
}

func (r *Reader) sketchRow(s *sketch) {
	row := &r.row
	s.width, s.tidy, s.leads = len(row.Cells), true, row.String(0) != ""
	s.comment = strings.HasPrefix(row.String(0), "#")
	if r.options.NoHeader && s.width == r.options.Expected {
		s.known = s.width
	}
	for i, c := range row.Cells {
		text := row.String(i)
		if text == "" {
			continue
		}
		s.filled++
		s.tidy = s.tidy && (c.Quoted || !strings.Contains(text, `"`))
		if r.options.NoHeader {
			continue
		}
		if r.options.Known != nil && r.options.Known(text) {
			s.known++
			continue
		}
		s.binary = s.binary || !c.Quoted && strings.ContainsFunc(text, isControl)
		if i >= 64 { // which has no bit
			continue
		}
		switch csvcell.ShapeOf(text) {
		case csvcell.Year:
			s.years |= 1 << i
		case csvcell.Numeral:
			s.numbers |= 1 << i
		case csvcell.OtherValue:
			s.others |= 1 << i
		}
	}
}

// findHeader returns the index of the first record with the most expected names. If none
// has any, it goes by their shapes.
func (t *table) findHeader() (top int) {
	for i, s := range t.sketches {
		if s.known > t.sketches[top].known {
			top = i
		}
	}
	if t.sketches[top].known > 0 {
		return top
	}
	widest := 0 // of the records above
	for i, s := range t.sketches {
		if s.width == 0 { // which may be the header, with a quote missing
			break
		}
		if i > 0 && s.filled > widest && t.looksLikeHeader(i, widest) {
			top = i
		}
		widest = max(widest, s.filled)
	}
	return top
}

// isSetApart reports whether a blank row lies above record i, in a file that doesn't have one above each.
func (t *table) isSetApart(i int) bool {
	return t.sketches[i].afterBlank && (i+1 == len(t.sketches) || !t.sketches[i+1].afterBlank)
}

// looksLikeHeader reports whether record i, which has more to it than any above, starts a table under a title.
// A row with stray separators is wider too, so it takes two more signs.
func (t *table) looksLikeHeader(i, widestAbove int) bool {
	s, above, below := &t.sketches[i], &t.sketches[i-1], t.sketches[i+1:]
	if s.hasValues() || 2*t.rowsLike(i) < len(below) {
		return false
	}
	if above.width == s.width && above.filled == s.width-1 && !above.leads { // a header over an index with no name
		return false
	}
	signs := 0
	for _, sign := range [...]bool{
		2*widestAbove <= s.filled,
		t.isSetApart(i),
		len(below) > 0 && (below[0].hasValues() || below[0].years&^s.years != 0),
		above.comment || above.leads && above.width == s.width && above.filled == 1 && s.filled > 2,
	} {
		if sign {
			signs++
		}
	}
	return signs >= 2
}

// rowsLike counts the records under record i that are as wide as it.
func (t *table) rowsLike(i int) (n int) {
	for _, s := range t.sketches[i+1:] {
		if s.width == t.sketches[i].width {
			n++
		}
	}
	return n
}

// rank orders the tables of several separators: by the header's known names, by its having no quote
// out of place, by its being split at all, and by the rows that are split alike.
func (t *table) rank() []int {
	h := t.header()
	rank := []int{h.known, 0, 0}
	if h.tidy {
		rank[1] = 1
	}
	if h.width > 1 {
		rank[2] = 1 + t.rowsLike(t.top)
	}
	return rank
}

func chooseTable(tables []table) (*table, error) {
	slices.SortStableFunc(tables, func(a, b table) int { return slices.Compare(b.rank(), a.rank()) })
	best := &tables[0]
	if len(tables) > 1 && best.header().width > 1 && slices.Equal(best.rank(), tables[1].rank()) {
		return nil, best.header().fault(fmt.Sprintf("the separator may be %q or %q", best.separator, tables[1].separator), OptionSeparator)
	}
	return best, nil
}

func (s *sketch) fault(reason, option string) error {
	return &Error{Row: s.rows + 1, Line: s.lines + 1, Reason: reason, Option: option}
}

// checkTable returns an error if t, the best of tables, may still be the wrong way to read the file.
func (r *Reader) checkTable(t *table, tables []table) error {
	h := t.header()
	if r.options.HeaderLine > 0 || h.known > 0 && t.top == 0 {
		return nil
	}
	r.peek(HeadSize - 1)
	head := r.rest()[:min(len(r.rest()), HeadSize)]
	switch kind := Foreign(head); {
	case kind != "":
		return t.sketches[0].fault("the file is not CSV, but "+kind, "")
	case h.known > 0:
		return t.checkTitle()
	case isJSON(head):
		return t.sketches[0].fault("the file is not CSV, but JSON", "")
	case r.options.NoHeader:
		return nil
	case h.binary:
		return h.fault("the file is not CSV, but binary data", "")
	case t.headerIsRow():
		return h.fault("this row holds values like those under it, so the file may have no header", OptionHeader)
	}
	// If the header spans little of what is under it, it may be a title above one that wasn't found.
	for _, other := range tables {
		wider := 0
		for _, s := range other.sketches {
			if s.offset > h.offset && s.filled > h.filled && (s.filled > 2*h.filled || h.width == 1) {
				wider++
			}
		}
		if wider > 1 && 2*wider >= len(other.sketches)-t.top && (other.separator == t.separator || h.width == 1) && h.width > 0 {
			return h.fault(fmt.Sprintf("this may be a title, since %q parts the rows under it into more cells", other.separator), OptionHeaderLine)
		}
	}
	return nil
}

// checkTitle returns an error if a record above the header, which its names have shown, may belong to a table.
func (t *table) checkTitle() error {
	h := t.header()
	for _, s := range t.sketches[:t.top] {
		asWide := s.width == h.width && (s.filled >= h.filled || s.filled > 2 && 2*s.filled > h.filled)
		if asWide && !t.isSetApart(t.top) && (s.known > 0 || s.hasValues() || 2*h.known <= h.filled) {
			return h.fault(fmt.Sprintf("this row looks like the header, but row %d above it may belong to the table", s.rows+1), OptionHeaderLine)
		}
	}
	return nil
}

// headerIsRow reports whether the header has a value in a column that has more of its kind.
func (t *table) headerIsRow() bool {
	h, below := t.header(), t.sketches[t.top+1:]
	if len(below) == 0 {
		return h.hasValues()
	}
	return h.years != 0 && h.years&below[0].years == h.years ||
		slices.ContainsFunc(below, func(s sketch) bool { return h.numbers&(s.numbers|s.years)|h.others&s.others != 0 })
}
