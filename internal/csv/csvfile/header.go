package csvfile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/brisk-go/brisk/internal/base/transcode"
)

const bom = "\ufeff"

// separators lists those that are told from a header, the likeliest first.
const separators = ",;\t|"

// CheckSeparator returns an error unless c is 0 or can part cells. It can't be a character that
// numbers, quoting, padding or the formula guard use.
func CheckSeparator(c rune) error {
	if c == 0 || c == '\t' || c > 0 && c < ' ' && !strings.ContainsRune("\n\v\f\r"+endOfDOSFile, c) ||
		strings.ContainsRune(",;|:!#$%&*/<=>?@\\^_`~", c) {
		return nil
	}
	return fmt.Errorf("csv: %q can't be the separator", c)
}

// foreign lists how the files start that are often taken for CSV.
var foreign = []struct{ magic, name string }{
	{"PK\x03\x04", "a ZIP archive or a workbook, such as .xlsx"},
	{"\xd0\xcf\x11\xe0", "an .xls workbook"},
	{"\x1f\x8b", "compressed with gzip"},
	{"\xff\xfe\x00\x00", "in UTF-32"},
	{"\x00\x00\xfe\xff", "in UTF-32"},
}

func (r *Reader) readHeader() error {
	if err := CheckSeparator(r.options.Separator); err != nil {
		return err
	}
	if err := r.chooseCharset(); err != nil {
		return err
	}
	r.separator = byte(r.options.Separator)
	r.skipToHeader()
	if r.separator == 0 {
		if err := r.chooseSeparator(); err != nil {
			return err
		}
	}
	err := r.nextFilled()
	if err == io.EOF && r.options.HeaderLine > 1 && r.lines > 0 {
		return &Error{Row: r.rows, Line: r.lines, Option: OptionHeaderLine,
			Reason: fmt.Sprintf("the file ends with no header from line %d on", r.options.HeaderLine)}
	} else if err != nil {
		return err
	}
	r.width = len(r.row.Cells)
	names := make([]string, r.width)
	for i := range names {
		if names[i] = string(r.row.Bytes(i)); strings.Contains(names[i], "\x00") && !r.row.Cells[i].Quoted {
			return r.Fault(i, "the header has a NUL byte, so this is not text in UTF-8, or in UTF-16 with a byte order mark", "", nil)
		}
	}
	r.quotesAll = !slices.ContainsFunc(r.row.Cells, func(c Cell) bool { return c.Start < c.End && !c.Quoted }) &&
		slices.ContainsFunc(names, func(name string) bool { return name != "" && !nameNeedsQuotes(name, r.separator) })
	for len(names) > 1 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	r.names = names
	return nil
}

func (r *Reader) chooseCharset() error {
	for _, kind := range foreign {
		if r.startsWith(kind.magic) {
			return &Error{Row: 1, Line: 1, Reason: "the file is " + kind.name + "; it must be CSV text in UTF-8 or UTF-16"}
		}
	}
	var wide encoding.Encoding
	if r.peek(1) != endOfText {
		wide = transcode.UTF16Of(r.rest()[0], r.rest()[1])
	}
	r.utf16 = wide != nil
	if r.utf16 {
		r.input = newInput(transcode.Reader(r.unread(), wide))
	} else if r.options.Latin1 && !r.startsWith(bom) {
		r.input = newInput(transcode.Latin1(r.unread()))
	}
	for r.take(bom) { // a tool may have added one to a file that had one
	}
	return nil
}

// skipToHeader consumes a sep= line, the lines above HeaderLine, and those that are blank under any separator.
func (r *Reader) skipToHeader() {
	r.takeSepLine()
	for r.lines < r.options.HeaderLine-1 && r.peek(0) != endOfText {
		for c := r.peek(0); c != '\n' && c != '\r' && c != endOfText; c = r.peek(0) {
			r.pos++
		}
		r.takeLineBreak()
		r.rows, r.lines = r.rows+1, r.lines+1
	}
	for r.takeLine(0, " "+separators) {
		r.rows++
	}
}

// takeLine consumes the line, if after its first n bytes it has only those of filler.
func (r *Reader) takeLine(n int, filler string) bool {
	c := r.peek(n)
	for ; c != endOfText && strings.IndexByte(filler, byte(c)) >= 0 && n <= r.options.Limits.MaxBytes; c = r.peek(n) {
		n++
	}
	if c != '\n' && c != '\r' && (c != endOfText || n == 0) {
		return false
	}
	r.pos += n
	r.takeLineBreak()
	r.lines++
	return true
}

// takeSepLine consumes the line by which a file tells Excel its separator. It is not a row.
func (r *Reader) takeSepLine() {
	for _, start := range []string{"sep=", "SEP=", "Sep=", `"sep=`} {
		if !r.startsWith(start) {
			continue
		}
		c := r.peek(len(start))
		if c > 0 && CheckSeparator(rune(c)) == nil && r.takeLine(len(start)+1, ` "`+separators+string(rune(c))) {
			r.separator = byte(c)
		}
		return
	}
}

// chooseSeparator takes the separator that suits the header best. Among equals, it takes the one
// that splits the header, and the next rows alike.
func (r *Reader) chooseSeparator() error {
	var best []byte
	bestScore := 0
	for _, r.separator = range []byte(separators) {
		score, width := r.tryHeader()
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore && width > 1 {
			best = append(best, r.separator)
		}
	}
	r.separator = separators[0]
	if len(best) > 1 {
		even := slices.DeleteFunc(slices.Clone(best), func(c byte) bool { return !r.splitsEvenly(c) })
		if len(even) != 1 {
			return &Error{Row: r.rows + 1, Line: r.lines + 1, Option: OptionSeparator,
				Reason: fmt.Sprintf("the separator may be %q or %q", best[0], best[1])}
		}
		best = even
	}
	if len(best) == 1 {
		r.separator = best[0]
	}
	return nil
}

// tryHeader scores the header by its known names, and then by having no quote out of place.
func (r *Reader) tryHeader() (score, width int) {
	for row := range r.Preview {
		tidy := 1
		for i, c := range row.Cells {
			if r.options.Known != nil && r.options.Known(row.String(i)) {
				score += 2
			}
			if !c.Quoted && strings.Contains(row.String(i), `"`) {
				tidy = 0
			}
		}
		return score + tidy, len(row.Cells)
	}
	return 0, 0
}

func (r *Reader) splitsEvenly(separator byte) bool {
	const enough = 10
	var widths []int
	r.separator = separator
	for row := range r.Preview {
		if widths = append(widths, len(row.Cells)); len(widths) == enough {
			break
		}
	}
	return len(widths) > 1 && len(slices.Compact(widths)) == 1
}
