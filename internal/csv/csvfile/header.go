package csvfile

import (
	"fmt"
	"io"
	"math"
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

func (r *Reader) readHeader() error {
	if err := CheckSeparator(r.options.Separator); err != nil {
		return err
	}
	if err := r.chooseCharset(); err != nil {
		return err
	}
	r.separator = byte(r.options.Separator)
	r.skipToHeader()
	if err := r.findTable(); err != nil {
		return err
	}
	r.doubtsQuotes = r.separator == '\t' && r.quoting == UsualQuotes
	if r.options.NoHeader {
		return r.countColumns()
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
		if names[i] = r.header[i].text; names[i] != r.row.String(i) {
			names[i] = string(r.row.Bytes(i))
		}
		if strings.Contains(names[i], "\x00") && !r.row.Cells[i].Quoted {
			return r.Fault(i, "the header has a NUL byte, so this is not text in UTF-8, or in UTF-16 with a byte order mark", "", nil)
		}
	}
	r.quotesAll = !slices.ContainsFunc(r.row.Cells, func(c Cell) bool { return c.Start < c.End && !c.Quoted }) &&
		slices.ContainsFunc(names, func(name string) bool { return name != "" && !nameNeedsQuotes(name, r.separator) })
	r.doubtsQuotes = r.doubtsQuotes && !r.quotesAll && r.width > 1
	for len(names) > 1 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	if r.names = names; len(names) == 1 { // one word may well be a value
		r.header = nil
	}
	return nil
}

// countColumns gives a file without a header as many columns as are expected, or else as its first row has.
func (r *Reader) countColumns() error {
	if r.peek(0) == endOfText {
		return r.window.Err
	}
	if r.options.Expected > 0 {
		r.width = r.options.Expected
	}
	r.names = make([]string, max(r.width, 1))
	return nil
}

// A cell is a copy of one in the header.
type cell struct {
	text   string
	quoted bool
}

func (r *Reader) keepHeader() {
	r.header = make([]cell, len(r.row.Cells))
	for i, c := range r.row.Cells {
		r.header[i] = cell{string(r.row.Bytes(i)), c.Quoted}
		r.nameBits |= bitOf(r.header[i].text)
	}
}

// bitOf is a hash that costs next to nothing, by which most cells are known not to be names.
func bitOf(s string) uint64 {
	if s == "" {
		return 1
	}
	return 1 << ((uint(len(s))*5 + uint(s[0]) + uint(s[len(s)-1])) & 63)
}

// shufflesHeader reports whether the row has the header's names in another order. Two words, or
// single letters, may as well be values.
func (r *Reader) shufflesHeader() bool {
	if len(r.names) < 3 || len(r.names[0]) < 2 || r.nameBits&bitOf(r.row.String(2)) == 0 {
		return false
	}
	if r.nameSet == nil {
		r.nameSet = map[string]bool{}
		for _, name := range r.names {
			r.nameSet[name] = true
		}
	}
	if !r.nameSet[r.row.String(1)] {
		return false
	}
	seen, moved := map[string]bool{}, false
	for i, name := range r.names {
		text := strings.TrimPrefix(r.row.String(i), bom)
		if !r.nameSet[text] {
			return false
		}
		seen[text], moved = true, moved || text != name
	}
	return moved && len(seen) == len(r.names)
}

// repeatsHeader reports whether the row, which is as wide as the header, is that again, as it is where
// exports were joined. Quotes on just some cells keep it a row; see Writer.EndRow.
func (r *Reader) repeatsHeader() bool {
	same, allQuoted := true, true
	for i, name := range r.header {
		text, quoted := r.row.String(i), r.row.Cells[i].Quoted
		if rest, marked := strings.CutPrefix(text, bom); marked && i == 0 && !quoted {
			text = strings.Trim(rest, `"`)
			quoted = text != rest
		}
		if text != name.text {
			return false
		}
		same = same && quoted == name.quoted
		allQuoted = allQuoted && quoted && !name.quoted
	}
	return same || allQuoted || r.quotesAll
}

func (r *Reader) chooseCharset() error {
	for _, kind := range binaryFormats {
		if r.startsWith(kind.magic) {
			return &Error{Row: 1, Line: 1, Reason: "the file is " + kind.name + "; it must be CSV text"}
		}
	}
	var wide encoding.Encoding
	if r.peek(1) != endOfText {
		wide = transcode.UTF16Of(r.rest()[0], r.rest()[1])
	}
	if wide != nil {
		r.input, r.charset = newInput(transcode.Reader(r.unread(), wide)), "UTF-16"
	} else if r.options.Charset != nil && !r.startsWith(bom) {
		r.input, r.charset = newInput(transcode.Reader(r.unread(), r.options.Charset)), "in the stated character set"
	}
	for r.take(bom) { // a tool may have added one to a file that had one
	}
	return nil
}

// skipToHeader consumes a sep= line, the lines above HeaderLine, and those that are blank under any separator.
func (r *Reader) skipToHeader() {
	r.takeSepLine()
	for r.lines < r.options.HeaderLine-1 && r.peek(0) != endOfText {
		r.skipLine(math.MaxInt)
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
		escapes := c == '\\' && r.quoting == BackslashQuotes
		if c > 0 && !escapes && CheckSeparator(rune(c)) == nil && r.takeLine(len(start)+1, ` "`+separators+string(rune(c))) {
			r.separator = byte(c)
		}
		return
	}
}
