package csvfile

import (
	"bytes"
	stdcsv "encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/brisk-go/brisk"
)

// A parser reads any one record, however it is spelled and wherever the buffer ends.
type parser struct {
	*Reader
	row  *Row
	text []byte // a margin, then each cell with a NUL after it
	size int    // of the record so far, in the file
}

// parse reads the next record into row, whose text it builds in scratch.
func (r *Reader) parse(row *Row, scratch *[]byte) error {
	if r.peek(0) == endOfText {
		return r.window.Err
	}
	r.rows++
	*row = Row{Cells: row.Cells[:0], Number: r.rows, Line: r.lines + 1}
	p := parser{Reader: r, row: row, text: append((*scratch)[:0], make([]byte, margin)...)}
	for {
		if err := p.cell(); err != nil {
			return err
		}
		if r.peek(0) != int(r.separator) {
			break
		}
		p.skip(1)
	}
	if !r.takeLineBreak() && r.window.Err != io.EOF {
		return r.window.Err // the row may be cut short
	}
	r.lines++
	*scratch = slices.Grow(p.text, margin)
	row.Text = (*scratch)[margin:]
	return nil
}

func (p *parser) skip(n int) { p.pos, p.size = p.pos+n, p.size+n }

// copy moves n bytes from the input to the cell.
func (p *parser) copy(n int) {
	p.text = append(p.spare.Grow(p.text, n), p.rest()[:n]...)
	p.skip(n)
}

func (p *parser) tooLong() bool { return p.size > p.options.Limits.MaxBytes }

func (p *parser) endsCell(c int) bool {
	return c == int(p.separator) || c == '\n' || c == '\r' || c == endOfText
}

func (p *parser) skipPadding() {
	for c := p.peek(0); (c == ' ' || c == '\t') && !p.endsCell(c) && !p.tooLong(); c = p.peek(0) {
		p.skip(1)
	}
}

func (p *parser) cell() error {
	if limit := p.options.Limits.MaxElements; len(p.row.Cells) == limit {
		return p.fail(fmt.Sprintf("the row has more than %d cells", limit), OptionLimits, &brisk.LimitError{Limit: "MaxElements", Max: limit})
	}
	p.skipPadding()
	cell := Cell{Start: int32(len(p.text) - margin), Quoted: p.peek(0) == '"' && p.quoting != NoQuotes}
	if !cell.Quoted {
		p.bare()
	} else if err := p.quoted(); err != nil {
		return err
	}
	if p.tooLong() {
		return p.overLimit("the row has more than %d bytes")
	}
	cell.End = int32(len(p.text) - margin)
	p.text, p.row.Cells = append(p.text, 0), append(p.row.Cells, cell)
	return nil
}

// bare reads a cell without quotes. One inside it, as in 5" nail, is an ordinary character.
func (p *parser) bare() {
	for !p.endsCell(p.peek(0)) && !p.tooLong() {
		if p.escape() {
			continue
		}
		n, rest := 1, p.rest()
		for n < len(rest) && !p.endsCell(int(rest[n])) && rest[n] != '\\' {
			n++
		}
		p.copy(n)
	}
}

// escape reads a backslash and what it stands before, if that comes next and the file has such escapes.
// Before any other character, as in \N, a backslash is itself.
func (p *parser) escape() bool {
	if p.quoting != BackslashQuotes || p.peek(0) != '\\' {
		return false
	}
	c := p.peek(1)
	switch letter := strings.IndexRune("nrt", rune(c)); {
	case letter >= 0:
		c = int("\n\r\t"[letter])
	case c == endOfText || c != '"' && c != '\\' && !p.endsCell(c):
		return false
	}
	p.text = append(p.text, byte(c))
	p.skip(2)
	return true
}

func (p *parser) quoted() error {
	start := len(p.text)
	for p.skip(1); ; p.copy(1) { // the second quote of a pair
		if err := p.toQuote(); err != nil {
			return err
		}
		if p.skip(1); p.peek(0) != '"' {
			break
		}
	}
	breaks := lineBreaks(p.text[start:])
	if p.skipPadding(); !p.endsCell(p.peek(0)) && !p.tooLong() {
		reason := "text follows the closing quote; a quote inside a quoted cell must be doubled"
		if bytes.Contains(p.text[start:], []byte(`\"`)) || bytes.HasSuffix(p.text[start:], []byte(`\`)) {
			reason = "text follows the closing quote; the file may have a backslash before each quote inside a cell"
		} else if breaks > 0 {
			reason = fmt.Sprintf("a quote opens here, and text follows the one that closes it on line %d", p.lines+1+breaks)
		}
		return p.fail(reason, OptionQuoting, stdcsv.ErrQuote)
	}
	p.lines += breaks
	return nil
}

// toQuote copies up to the next quote.
func (p *parser) toQuote() error {
	for {
		switch c := p.peek(0); {
		case p.tooLong():
			return p.overLimit("a quote opens here, and is still open after %d bytes of the row")
		case c == '"':
			return nil
		case c == endOfText && p.window.Err == io.EOF:
			return p.fail("a quote opens here, and is never closed", OptionQuoting, stdcsv.ErrQuote)
		case c == endOfText:
			return p.window.Err
		}
		if p.escape() {
			continue
		}
		stops, rest := `"`, p.rest()[1:]
		if p.quoting == BackslashQuotes {
			stops = `"\`
		}
		n := bytes.IndexAny(rest, stops)
		if n < 0 {
			n = len(rest)
		}
		p.copy(1 + n)
	}
}

func (p *parser) overLimit(format string) error {
	limit := p.options.Limits.MaxBytes
	return p.fail(fmt.Sprintf(format, limit), OptionLimits, &brisk.LimitError{Limit: "MaxBytes", Max: limit})
}

// fail returns an error about the cell being read.
func (p *parser) fail(reason, option string, err error) error {
	column := len(p.row.Cells)
	return &Error{p.row.Number, p.lines + 1, column + 1, p.nameOf(column), reason, option, err}
}
