package csv

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// This file is the Reader's slow path. It goes a line at a time, and takes what the fast one
// doesn't: errors, long fields, a Comma beyond ASCII, and a record that isn't all buffered.

// The sizes of a Reader's own buffer. The large one saves reads, and still fits the processor's first cache.
const smallBuffer, largeBuffer = 4 << 10, 16 << 10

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
	if len(line)+r.src.Buffered() == smallBuffer && r.offset > 4*largeBuffer && !r.shared {
		// A long input that fills the buffer earns a large one, which reads through the small one.
		r.src = bufio.NewReaderSize(r.src, largeBuffer)
	}
	if err == bufio.ErrBufferFull {
		line, err = r.restOfLine(line)
	}
	n := len(line)
	if r.window.pos < len(r.window.text) {
		r.window.skip(n)
	}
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
	first, _ := utf8.DecodeRune(line)
	return first == r.Comment
}

// firstLine returns the line that the next record starts on.
func (r *Reader) firstLine() ([]byte, error) {
	for {
		line, err := r.nextLine()
		if r.Comment != 0 && r.isComment(line) {
			line = nil
		}
		if err != nil || len(withoutLF(line)) > 0 {
			return line, err
		}
		r.shelve() // a comment may be long
	}
}

// bytesPerComma is the spacing at which commas can't make a record's allocation a quarter larger.
const bytesPerComma = 128

// sparseLine lists the fields of a line that has no quotes, and so few commas that its record may
// keep them. That spares packing the fields. It reports false for any other line.
func (r *Reader) sparseLine(line []byte) bool {
	if r.TrimLeadingSpace || r.Comma >= utf8.RuneSelf || bytes.IndexByte(line, '"') >= 0 {
		return false
	}
	r.fields = r.fields[:0]
	for start := 0; len(r.fields) <= len(line)/bytesPerComma; {
		n := bytes.IndexByte(line[start:], byte(r.Comma))
		if n < 0 {
			r.fields = append(r.fields, field{place{r.line, start + 1}, len(line)})
			return true
		}
		r.fields = append(r.fields, field{place{r.line, start + 1}, start + n})
		start += n + 1
	}
	return false
}

// parse reads the record that starts with line, which came with readErr, into r.fields, and returns their text.
//
// It is one function because calls for each field and line would make it slower than the standard package.
func (r *Reader) parse(line []byte, readErr error) ([]byte, error) {
	if r.commaOf != r.Comma {
		r.startParsing()
	}
	r.text, r.fields = r.text[:0], r.fields[:0]
	r.makeRoom(line)
	comma, first, number := r.commaText, r.line, r.line
	i := 0      // in line
	quote := -1 // the next one in line, if known. One search serves all the fields before it.
	for {
		body := withoutLF(line)
		if r.TrimLeadingSpace {
			i = len(body) - len(trimLeft(body[i:]))
		}
		start := place{number, i + 1}
		if i == len(body) || body[i] != '"' {
			end := len(body)
			if len(comma) > 1 {
				end = indexOrEnd(body, i, comma)
			} else if n := bytes.IndexByte(body[i:], comma[0]); n >= 0 {
				end = i + n
			}
			if quote < i && !r.LazyQuotes {
				quote = indexOrEnd(body, i, `"`)
			}
			if quote < end && !r.LazyQuotes {
				return r.text, &ParseError{StartLine: first, Line: r.line, Column: quote + 1, Err: ErrBareQuote}
			}
			r.text = append(r.text, body[i:end]...)
			r.fields = append(r.fields, field{start, len(r.text)})
			if end == len(body) {
				return r.text, readErr
			}
			i = end + len(comma)
			continue
		}
		for i, quote = i+1, -1; ; {
			if i == len(line) { // the input stops within the quotes
				if !r.LazyQuotes && readErr == nil {
					return r.text, &ParseError{StartLine: first, Line: number, Column: i + 1, Err: ErrQuote}
				}
				r.fields = append(r.fields, field{start, len(r.text)})
				return r.text, readErr
			}
			n := bytes.IndexByte(line[i:], '"')
			if n < 0 {
				r.text = append(r.text, line[i:]...)
				if readErr != nil {
					return r.text, readErr
				}
				next, err := r.nextLine()
				if err != io.EOF {
					readErr = err
				}
				if i = len(line); len(next) > 0 {
					line, i, number = next, 0, number+1
					r.makeRoom(line)
				}
				continue
			}
			// The quote goes into the text too, and comes off again if it closes the field.
			r.text = append(r.text, line[i:i+n+1]...)
			i += n + 1
			rest := mem.AsString(line[i:])
			if rest != "" && rest[0] == '"' {
				i++
				continue
			}
			last := rest == "" || rest == "\n"
			if last || rest[0] == comma[0] && (len(comma) == 1 || strings.HasPrefix(rest, comma)) {
				r.text = r.text[:len(r.text)-1]
				r.fields = append(r.fields, field{start, len(r.text)})
				if last {
					return r.text, readErr
				}
				i += len(comma)
				break
			}
			if !r.LazyQuotes {
				return r.text, &ParseError{StartLine: first, Line: r.line, Column: i, Err: ErrQuote}
			}
		}
	}
}

// startParsing prepares for the first record, and for another Comma.
func (r *Reader) startParsing() {
	const someFields = 8
	r.fields = slices.Grow(r.fields[:0], someFields)
	r.commaOf, r.commaText = r.Comma, ","
	if r.Comma != ',' {
		r.commaText = string(r.Comma)
	}
}

// makeRoom lets all of line be added to the record's text.
func (r *Reader) makeRoom(line []byte) {
	if len(line) > cap(r.text)-len(r.text) {
		r.text = r.spareText.Grow(r.text, len(line))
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
		first := at + 1 - len(c)
		if len(c) == 1 || line[first] == c[0] && (len(c) == 2 || string(line[first:at+1]) == c) {
			return first
		}
	}
	return len(line)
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
