package csvfile

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Row is a record whose cells are ready to use.
type Row struct {
	// Text holds the cells. It has number.Margin readable bytes on either side. A number that
	// starts in a cell also ends in it.
	Text  []byte
	Cells []Cell
	// Number counts as a spreadsheet does, the header and blank rows included. Line is where the row starts.
	Number, Line int
}

// RowOf returns a row whose one cell is text.
func RowOf(text string) *Row {
	padded := make([]byte, margin+len(text)+margin)
	copy(padded[margin:], text)
	return &Row{Text: padded[margin:], Cells: []Cell{{End: int32(len(text))}}}
}

// Cell returns cell i, which is blank if the row is too short to have it.
func (r *Row) Cell(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

// Bytes returns the value of cell i, without a copy.
func (r *Row) Bytes(i int) []byte {
	c := r.Cell(i)
	return r.Text[c.Start:c.End]
}

// String returns the value of cell i as a string that lasts only as long as the row.
func (r *Row) String(i int) string { return mem.AsString(r.Bytes(i)) }

// Blank reports whether c is empty and not quoted.
func (c Cell) Blank() bool { return c.Start == c.End && !c.Quoted }

func allBlank(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return !c.Blank() })
}

// startsSpace and endsSpace mark the first and the last bytes of the white space characters
// that a cell without quotes can hold.
var startsSpace, endsSpace = func() (first, last [256]uint8) {
	for _, span := range unicode.White_Space.R16 {
		for c := span.Lo; c <= span.Hi; c += span.Stride {
			if s := string(rune(c)); s != "\r" && s != "\n" {
				first[s[0]], last[s[len(s)-1]] = 1, 1
			}
		}
	}
	return first, last
}()

// startsWrapping is startsSpace with the first bytes of what unguard takes off.
var startsWrapping = func() [256]uint8 {
	first := startsSpace
	first[guardMark], first['='] = 1, 1
	return first
}()

// mayBeWrapped reports whether trim or unguard may have work to do. It has no branch on the text.
// For an empty cell it looks at the bytes around it.
func (r *Row) mayBeWrapped() bool {
	text, cells, found := mem.BytesData(r.Text), r.Cells, uint8(0)
	for i := range cells {
		found |= startsWrapping[mem.Load8(text, int(cells[i].Start))] | endsSpace[mem.Load8(text, int(cells[i].End)-1)]
	}
	return found != 0
}

// trim takes the white space off the cells that are not quoted.
func (r *Row) trim() {
	for i := range r.Cells {
		if c, s := &r.Cells[i], r.String(i); !c.Quoted && s != "" && startsSpace[s[0]]|endsSpace[s[len(s)-1]] != 0 {
			value := bytes.TrimLeftFunc(r.Bytes(i), unicode.IsSpace)
			c.Start = c.End - int32(len(value))
			c.End = c.Start + int32(len(bytes.TrimRightFunc(value, unicode.IsSpace)))
		}
	}
}

// firstInvalid returns the index of the first cell that is not UTF-8, or -1.
func (r *Row) firstInvalid() int {
	for i := range r.Cells {
		if !simd.ValidUTF8(r.Bytes(i)) {
			return i
		}
	}
	return -1
}

// lineBreaks counts each LF, CRLF and lone CR of text.
func lineBreaks(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if crs := bytes.Count(text, []byte("\r")); crs > 0 {
		n += crs - bytes.Count(text, []byte("\r\n"))
	}
	return n
}
