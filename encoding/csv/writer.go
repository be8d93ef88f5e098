package csv

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A Writer writes records as encoding/csv's does. Set its fields before the first Write.
//
// It is buffered: call [Writer.Flush] at the end, and then look at [Writer.Error].
type Writer struct {
	Comma   rune // parts the fields
	UseCRLF bool // ends each line with CRLF, in place of LF

	dst     *bufio.Writer
	scratch []byte
	spare   streamio.Spare
}

// NewWriter returns a Writer to w, with a comma for Comma.
func NewWriter(w io.Writer) *Writer { return &Writer{Comma: ',', dst: bufio.NewWriter(w)} }

// Write adds a record, with quotes around the fields that need them.
func (w *Writer) Write(record []string) error {
	if !canDelimit(w.Comma) {
		return errDelimiter
	}
	line := w.scratch[:0]
	if line == nil {
		line = w.spareFor(record)
	}
	if w.Comma < utf8.RuneSelf {
		line = w.appendFields(line, record)
	} else {
		line = w.appendWithWideComma(line, record)
	}
	if w.UseCRLF {
		line = append(line, '\r')
	}
	line = append(line, '\n')
	_, err := w.dst.Write(line)
	if cap(line) != cap(w.scratch) {
		w.scratch = w.spare.Shelve(line)
	}
	return err
}

// spareFor returns a buffer for the first record, or for the one after a large one.
func (w *Writer) spareFor(record []string) []byte {
	size := len(record) + simd.CopySlack
	for _, field := range record {
		size += len(field)
	}
	return w.spare.Grow(nil, size)
}

func (w *Writer) appendFields(line []byte, record []string) []byte {
	comma := byte(w.Comma)
	for _, field := range record {
		if field != "" {
			plain := csvfile.AppendPlain(line, field, comma)
			if len(plain)-len(line) < len(field) || mayStartBadly[field[0]] && startsBadly(field) {
				plain = csvfile.AppendQuoted(plain[:len(line)], field, w.UseCRLF)
			}
			line = plain
		}
		line = append(line, comma)
	}
	return line[:max(len(line)-1, 0)]
}

func (w *Writer) appendWithWideComma(line []byte, record []string) []byte {
	comma := string(w.Comma)
	for i, field := range record {
		if i > 0 {
			line = append(line, comma...)
		}
		if plain := csvfile.AppendPlain(line, field, '"'); len(plain)-len(line) < len(field) || startsBadly(field) || strings.Contains(field, comma) {
			line = csvfile.AppendQuoted(line, field, w.UseCRLF)
		} else {
			line = plain
		}
	}
	return line
}

// startsBadly reports whether field needs quotes though it has no delimiter: it starts with
// white space, or is what ends the data for PostgreSQL.
func startsBadly(field string) bool {
	first, _ := utf8.DecodeRuneInString(field)
	return unicode.IsSpace(first) || field == `\.`
}

// mayStartBadly marks the first bytes of the fields that startsBadly accepts.
var mayStartBadly = func() (t [256]bool) {
	for _, c := range []byte("\\ \t\n\v\f\r\xc2\xe1\xe2\xe3") {
		t[c] = true
	}
	return t
}()

// WriteAll writes each record, and flushes.
func (w *Writer) WriteAll(records [][]string) error {
	for _, record := range records {
		if err := w.Write(record); err != nil {
			return err
		}
	}
	return w.dst.Flush()
}

// Flush passes on what is buffered. [Writer.Error] says whether that has failed.
func (w *Writer) Flush() { _ = w.dst.Flush() }

// Error returns the error of an earlier Write or Flush, if there was one.
func (w *Writer) Error() error {
	_, err := w.dst.Write(nil)
	return err
}
