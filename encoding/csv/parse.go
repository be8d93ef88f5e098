package csv

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// This file is the Reader's slow path. It goes a line at a time, and takes what the splitter
// declines: errors, lazy quotes, a Comma beyond ASCII, and a record that isn't all buffered.

// rawLine consumes the input up to and with the next LF.
func (r *Reader) rawLine() ([]byte, error) {
	r.settle()
	const large = 64 << 10
	if !r.shared && r.offset > large && r.src.Size() < large {
		// A long input earns a large buffer, which reads through the small one.
		r.src = bufio.NewReaderSize(r.src, large)
		r.split.Drop()
	}
	r.longLine = r.longLine[:0]
	for {
		piece, err := r.src.ReadSlice('\n')
		if err != bufio.ErrBufferFull && len(r.longLine) == 0 {
			return piece, err
		}
		if r.longLine = append(r.longLine, piece...); err != bufio.ErrBufferFull {
			return r.longLine, err
		}
	}
}

// nextLine returns a line that ends in LF unless the input has ended or failed. An io.EOF comes alone.
func (r *Reader) nextLine() ([]byte, error) {
	line, err := r.rawLine()
	if len(line) < len(r.split.Rest()) {
		r.split.Skip(len(line))
	} else {
		r.split.Drop()
	}
	r.line, r.offset = r.line+1, r.offset+int64(len(line))
	if err == io.EOF && len(line) > 0 {
		return bytes.TrimSuffix(line, []byte("\r")), nil
	}
	return endInLF(line), err
}

// endInLF turns a CRLF at the end of line into an LF, in place.
func endInLF(line []byte) []byte {
	if body, ok := bytes.CutSuffix(line, []byte("\r\n")); ok {
		return append(body, '\n')
	}
	return line
}

func withoutLF(line []byte) []byte { return bytes.TrimSuffix(line, []byte("\n")) }

func (r *Reader) isComment(line []byte) bool {
	first, _ := utf8.DecodeRune(line)
	return r.Comment != 0 && first == r.Comment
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
	}
}

// A parser is the state of the slow path within one record.
type parser struct {
	*Reader
	comma   []byte
	first   int    // the line that the record starts on
	rest    []byte // of the current line
	at      place  // of rest
	readErr error  // what came with the current line
	fault   *ParseError
}

// parse reads the record that starts with line, which came with readErr.
func (r *Reader) parse(record []string, line []byte, readErr error) ([]string, error) {
	var comma [utf8.UTFMax]byte
	p := parser{Reader: r, comma: utf8.AppendRune(comma[:0], r.Comma), first: r.line, rest: line, at: place{r.line, 1}, readErr: readErr}
	r.text, r.ends, r.places, r.splitLine = r.text[:0], r.ends[:0], r.places[:0], 0
	for p.field() {
	}
	text, start := mem.AsString(r.memory.Clone(r.text)), 0
	record = r.sized(record, len(r.ends), len(text))
	for i, end := range r.ends {
		record[i], start = text[start:end], end
	}
	if p.fault != nil {
		return record, p.fault
	}
	return record, p.readErr
}

func (p *parser) skip(n int) { p.rest, p.at.column = p.rest[n:], p.at.column+n }

// keep moves n bytes from the line to the field.
func (p *parser) keep(n int) {
	p.text = append(p.text, p.rest[:n]...)
	p.skip(n)
}

func (p *parser) endField(start place) {
	p.ends, p.places = append(p.ends, len(p.text)), append(p.places, start)
}

func (p *parser) fail(line, column int, cause error) {
	p.fault = &ParseError{StartLine: p.first, Line: line, Column: column, Err: cause}
}

func (p *parser) atQuote() bool { return len(p.rest) > 0 && p.rest[0] == '"' }

func (p *parser) takeComma() bool {
	found := bytes.HasPrefix(p.rest, p.comma)
	if found {
		p.skip(len(p.comma))
	}
	return found
}

// field reads a field, and reports whether another follows.
func (p *parser) field() bool {
	value := withoutLF(p.rest)
	if p.TrimLeadingSpace {
		space := len(value) - len(trimLeft(value))
		p.skip(space)
		value = value[space:]
	}
	start := p.at
	if p.atQuote() {
		return p.quoted(start)
	}
	value, _, more := bytes.Cut(value, p.comma)
	if i := bytes.IndexByte(value, '"'); i >= 0 && !p.LazyQuotes {
		p.fail(p.line, start.column+i, ErrBareQuote)
		return false
	}
	p.keep(len(value))
	p.endField(start)
	return more && p.takeComma()
}

func (p *parser) quoted(start place) (more bool) {
	for p.skip(1); len(p.rest) > 0; {
		i := bytes.IndexByte(p.rest, '"')
		if i < 0 {
			if p.keep(len(p.rest)); p.readErr != nil {
				return false
			}
			p.continueOnNextLine()
			continue
		}
		p.keep(i)
		p.skip(1)
		if more = p.takeComma(); more || len(withoutLF(p.rest)) == 0 {
			p.endField(start)
			return more
		}
		if p.atQuote() {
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
	if p.rest, p.readErr = p.nextLine(); p.readErr == io.EOF {
		p.readErr = nil
	}
	if len(p.rest) > 0 {
		p.at = place{p.at.line + 1, 1}
	}
}
