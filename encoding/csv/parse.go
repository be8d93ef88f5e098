package csv

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// This file is the Reader's slow path. It goes a line at a time, and takes what the fast one
// doesn't: errors, long fields, a Comma beyond ASCII, and a record that isn't all buffered.

// manyFields is about how many entries of Reader.fields make a large buffer.
const manyFields = 2 << 10

func (r *Reader) holdsMuch() bool {
	return max(cap(r.longLine), cap(r.text)) > mem.SmallBuffer || cap(r.fields) > manyFields
}

// shelve lets go of the buffers that a large record has needed. Only FieldPos still needs its fields.
func (r *Reader) shelve() {
	r.longLine, r.text = r.spareLine.Shelve(r.longLine), r.spareText.Shelve(r.text)
	r.fields = streamio.Fitted(r.fields)
}

// nextLine returns a line that ends in LF unless the input has ended or failed. An io.EOF comes alone.
func (r *Reader) nextLine() ([]byte, error) {
	if r.owed > 0 {
		r.settle()
	}
	line, err := r.src.ReadSlice('\n')
	const large = 64 << 10
	if r.offset > large && r.src.Size() < large && !r.shared && len(line)+r.src.Buffered() == r.src.Size() {
		// A long input that fills the buffer earns a large one, which reads through the small one.
		r.src = bufio.NewReaderSize(r.src, large)
	}
	if err == bufio.ErrBufferFull {
		line, err = r.restOfLine(line)
	}
	n := len(line)
	r.window.skip(n)
	r.line, r.offset = r.line+1, r.offset+int64(n)
	switch {
	case err == io.EOF && n > 0:
		return bytes.TrimSuffix(line, []byte("\r")), nil
	case n >= 2 && line[n-2] == '\r' && line[n-1] == '\n':
		return append(line[:n-2], '\n'), err
	}
	return line, err
}

// restOfLine returns all of the line whose first piece has filled src.
func (r *Reader) restOfLine(piece []byte) (_ []byte, err error) {
	r.longLine = append(r.longLine[:0], piece...)
	for err = bufio.ErrBufferFull; err == bufio.ErrBufferFull; {
		piece, err = r.src.ReadSlice('\n')
		r.longLine = append(r.spareLine.Grow(r.longLine, len(piece)), piece...)
	}
	return r.longLine, err
}

func withoutLF(line []byte) []byte {
	if n := len(line); n > 0 && line[n-1] == '\n' {
		return line[:n-1]
	}
	return line
}

func (r *Reader) isComment(line []byte) bool {
	if r.Comment == 0 {
		return false
	}
	first, _ := utf8.DecodeRune(line)
	return first == r.Comment
}

// firstLine returns the line that the next record starts on.
func (r *Reader) firstLine() ([]byte, error) {
	for {
		line, err := r.nextLine()
		if r.isComment(line) {
			line = nil
		}
		if err != nil || len(withoutLF(line)) > 0 {
			return line, err
		}
		r.shelve() // a comment may be long
	}
}

// A parser is the state of the slow path within one record.
type parser struct {
	*Reader
	comma   string
	first   int    // the line that the record starts on
	rest    []byte // of the current line
	at      place  // of rest
	readErr error  // what came with the current line
	fault   *ParseError
}

// parse reads the record that starts with line, which came with readErr, into r.fields, and returns their text.
func (r *Reader) parse(line []byte, readErr error) ([]byte, error) {
	if r.commaOf != r.Comma {
		r.commaOf, r.commaText = r.Comma, ","
		if r.Comma != ',' {
			r.commaText = string(r.Comma)
		}
	}
	if r.fields == nil {
		const someFields = 8
		r.fields = make([]field, 0, someFields)
	}
	r.text, r.fields = r.text[:0], r.fields[:0]
	p := parser{Reader: r, comma: r.commaText, first: r.line, at: place{r.line, 1}, readErr: readErr}
	p.startOn(line)
	for p.bareFields() && p.quoted() {
	}
	if p.fault != nil {
		return r.text, p.fault
	}
	return r.text, p.readErr
}

// startOn makes line the current one, and makes room for all of it in the record's text.
func (p *parser) startOn(line []byte) {
	p.rest = line
	if len(line) > cap(p.text)-len(p.text) {
		p.text = p.spareText.Grow(p.text, len(line))
	}
}

func (p *parser) skip(n int) { p.rest, p.at.column = p.rest[n:], p.at.column+n }

// toSingleQuote moves text to the field up to a quote that isn't doubled, or to a pair that ends
// the input, and passes one quote. It reports false if the line has neither.
func (p *parser) toSingleQuote() (found bool) {
	rest := p.rest
	for {
		i := bytes.IndexByte(rest, '"')
		if i < 0 {
			p.text = append(p.text, rest...)
			p.skip(len(p.rest))
			return false
		}
		if i+2 >= len(rest) || rest[i+1] != '"' {
			p.text = append(p.text, rest[:i]...)
			p.skip(len(p.rest) - len(rest) + i + 1)
			return true
		}
		p.text = append(p.text, rest[:i+1]...)
		rest = rest[i+2:]
	}
}

func (p *parser) endField(start place) { p.fields = append(p.fields, field{start, len(p.text)}) }

func (p *parser) fail(line, column int, cause error) {
	p.fault = &ParseError{StartLine: p.first, Line: line, Column: column, Err: cause}
}

func (p *parser) takeComma() bool {
	found := len(p.rest) > 0 && p.rest[0] == p.comma[0] && (len(p.comma) == 1 || strings.HasPrefix(mem.AsString(p.rest), p.comma))
	if found {
		p.skip(len(p.comma))
	}
	return found
}

// bareFields reads fields up to one that starts with a quote, and reports whether there is one.
func (p *parser) bareFields() bool {
	// One search for a quote serves all the fields before it.
	line, quote := withoutLF(p.rest), -1
	for start := 0; ; {
		if p.TrimLeadingSpace {
			start = len(line) - len(trimLeft(line[start:]))
		}
		if start < len(line) && line[start] == '"' {
			p.skip(start)
			return true
		}
		if quote < 0 && !p.LazyQuotes {
			quote = indexOrEnd(line, start, `"`)
		}
		end := indexOrEnd(line, start, p.comma)
		if quote >= 0 && quote < end {
			p.fail(p.line, p.at.column+quote, ErrBareQuote)
			return false
		}
		p.text = append(p.text, line[start:end]...)
		p.endField(place{p.at.line, p.at.column + start})
		if end == len(line) {
			return false
		}
		start = end + len(p.comma)
	}
}

// indexOrEnd returns where the character c next stands in line from start on, or else the line's length.
func indexOrEnd(line []byte, start int, c string) int {
	// It looks for the last byte, as other characters of the same script have the same first.
	for at := start + len(c) - 1; at < len(line); at++ {
		i := bytes.IndexByte(line[at:], c[len(c)-1])
		if i < 0 {
			break
		}
		at += i
		if len(c) == 1 || string(line[at+1-len(c):at+1]) == c {
			return at + 1 - len(c)
		}
	}
	return len(line)
}

// quoted reads a field in quotes, and reports whether another follows.
func (p *parser) quoted() (more bool) {
	start := p.at
	for p.skip(1); len(p.rest) > 0; {
		if !p.toSingleQuote() {
			if p.readErr != nil {
				return false
			}
			p.continueOnNextLine()
			continue
		}
		if more = p.takeComma(); more || len(withoutLF(p.rest)) == 0 {
			p.endField(start)
			return more
		}
		if p.rest[0] == '"' {
			p.skip(1)
		} else if !p.LazyQuotes {
			p.fail(p.line, p.at.column-1, ErrQuote)
			return false
		}
		p.text = append(p.text, '"')
	}
	// The input stops within the quotes.
	if p.LazyQuotes || p.readErr != nil {
		p.endField(start)
	} else {
		p.fail(p.at.line, p.at.column, ErrQuote)
	}
	return false
}

func (p *parser) continueOnNextLine() {
	line, err := p.nextLine()
	if err != io.EOF {
		p.readErr = err
	}
	p.startOn(line)
	if len(p.rest) > 0 {
		p.at = place{p.at.line + 1, 1}
	}
}

func trimLeft(b []byte) []byte {
	for len(b) > 0 && b[0] == ' ' {
		b = b[1:]
	}
	if len(b) == 0 || b[0] > ' ' && b[0] < utf8.RuneSelf {
		return b
	}
	return bytes.TrimLeftFunc(b, unicode.IsSpace)
}
