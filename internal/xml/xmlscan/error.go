package xmlscan

import (
	"bytes"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// An Error is xmlstream.DecodeError.
type Error struct {
	Offset       int64
	Line, Column int
	Index        int
	Path         string
	Reason       string
	Err          error
}

func (e *Error) Error() string {
	at := ""
	if e.Path != "" {
		at = fmt.Sprintf(", at %.200q", e.Path)
	}
	return fmt.Sprintf("xmlstream: line %d, column %d%s: %s", e.Line, e.Column, at, e.Reason)
}

// A place is an offset with its line and column, which count from 0.
type place struct {
	offset       int64
	line, column int
	afterCR      bool
}

// after returns the place that text leads to. A line ends in LF, CRLF or CR.
func (p place) after(text []byte) place {
	if len(text) == 0 {
		return p
	}
	p.offset += int64(len(text))
	if p.afterCR && text[0] == '\n' {
		p.line--
	}
	p.afterCR = text[len(text)-1] == '\r'
	feeds, returns := bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r"))
	if returns > 0 {
		returns -= bytes.Count(text, []byte("\r\n"))
	}
	if feeds+returns > 0 {
		p.line, p.column, text = p.line+feeds+returns, 0, text[bytes.LastIndexAny(text, "\r\n")+1:]
	}
	p.column += countCharacters(text)
	return p
}

// countCharacters counts the bytes that continue no character. It is quick since a document may be one line.
func countCharacters(text []byte) int {
	n, i := len(text), 0
	for ; i+8 <= len(text); i += 8 {
		w := mem.Load64(mem.BytesData(text), i)
		n -= bits.OnesCount64(w &^ (w << 1) & mem.Highs)
	}
	for _, c := range text[i:] {
		if c&0xc0 == 0x80 {
			n--
		}
	}
	return n
}

func (w *window) advance(to int64) { w.place = w.place.after(w.Raw(w.place.offset, to)) }

// ErrorAt describes a fault at an offset in the held element. The fault is in the element that is,
// or last was, open at depth. Its line and column are left to Locate.
func (s *Scanner) ErrorAt(offset int64, depth int, reason string, err error) *Error {
	return &Error{Offset: offset, Path: s.Path(depth), Reason: reason, Err: err}
}

// Locate sets the line and column of e, at a cost in proportion to the held element.
func (s *Scanner) Locate(e *Error) {
	if s.holding {
		s.advance(s.held) // so that many errors don't each count from the window's start
	}
	p := s.place.after(s.Raw(s.place.offset, e.Offset))
	e.Line, e.Column = p.line+1, p.column+1
}

// maxPath is about how long a path gets, so that an error's cost has a bound.
const maxPath = 1000

// Path returns the names of the elements down to the one that is, or last was, open at depth.
// It relies on pop leaving an element's entry and name in place.
func (s *Scanner) Path(depth int) string {
	var b strings.Builder
	for _, e := range s.open[:depth] {
		if b.Len()+e.size > maxPath {
			return b.String() + "/…"
		}
		b.WriteByte('/')
		b.Write(s.names[e.name : e.name+e.size])
	}
	return b.String()
}

// Stop ends the scan with a fault at an offset, unless it has ended.
func (s *Scanner) Stop(offset int64, reason string, err error) {
	if s.err == nil {
		e := s.ErrorAt(offset, len(s.open), reason, err)
		s.Locate(e)
		s.err = e
	}
}

// fail ends the scan with a fault at buf[i].
func (s *Scanner) fail(i int, reason string) { s.Stop(s.in.Base+int64(i), reason, nil) }

// cutShort ends the scan because there is no more to read.
func (s *Scanner) cutShort() {
	reason := "the document ends too soon"
	switch {
	case s.err != nil:
		return
	case s.in.Err != io.EOF:
		s.err = s.in.Err
		return
	case s.section != nil:
		reason = "the document ends inside " + s.section.name
	case len(s.open) > 0:
		reason = fmt.Sprintf("the document ends before </%.80s>", s.innermost())
	case !s.sawRoot && s.pos == s.in.End:
		reason = "the document has no root element"
	}
	s.Stop(s.in.Base+int64(s.in.End), reason, io.ErrUnexpectedEOF)
}

// A flaw is a fault at buf[at], which may yet turn out to be just the end of the window.
type flaw struct {
	at     int
	reason string
}

func flawf(at int, format string, args ...any) *flaw { return &flaw{at, fmt.Sprintf(format, args...)} }
