package convert

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/jsonscan"
)

// A jsonSource reads JSON values, one after another. It follows brackets and commas itself, so
// that its window need hold only one scalar.
type jsonSource struct {
	src      io.Reader
	err      error // of src
	verbatim bool  // the sink takes JSON text
	window   jsonscan.Text
	passed   jsonscan.Position // of the window's start
	start    int               // of the last token
	pos      int
	trail    trail
	bare     bool // the last token is a number or a literal at the top
}

func newJSONSource(src io.Reader, verbatim bool) *jsonSource {
	s := &jsonSource{src: src, verbatim: verbatim}
	s.window.Clear()
	s.window.Slide(0, bufferSize)
	return s
}

// fill reads more, keeping the text from pos on. It returns nil if it is the first to find the end.
func (s *jsonSource) fill() error {
	w := &s.window
	if s.err != nil {
		return s.err
	}
	if len(w.Spare()) == 0 {
		held, room := w.Len-s.pos, 0
		if held > maxToken {
			return s.flaw(s.pos, tooLong)
		} else if held > w.Room()/2 {
			room = min(2*w.Room(), maxToken+bufferSize)
		}
		s.passed = s.passed.After(w.Bytes(0, s.pos))
		w.Slide(s.pos, room)
		s.start, s.pos = 0, 0
	}
	var n int
	n, s.err = io.ReadAtLeast(s.src, w.Spare(), 1)
	w.Extend(n)
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// peek passes white space, and returns the byte after it, or 0 at the end.
func (s *jsonSource) peek() (c byte, err error) {
	for {
		if c, s.pos = s.window.Peek(s.pos); s.pos < s.window.Len || s.err == io.EOF {
			return c, nil
		}
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

func (s *jsonSource) closer() byte {
	if l := s.trail.top(); l == nil {
		return 0
	} else if l.object {
		return '}'
	}
	return ']'
}

func (s *jsonSource) next(t *token) error {
	l := s.trail.top()
	if l == nil {
		if err := s.toNextValue(); err != nil {
			return err
		}
		return s.value(t)
	}
	c, err := s.peek()
	if err != nil {
		return err
	}
	separator, want := byte(','), jsonscan.WantSeparator
	if l.object && !l.wantsKey() {
		separator, want = ':', jsonscan.WantColon
	} else if c == s.closer() {
		if *t = (token{kind: endArray}); l.object {
			t.kind = endObject
		}
		s.start, s.pos = s.pos, s.pos+1
		s.trail.add(t)
		return nil
	}
	if l.begun > 0 {
		if c != separator {
			return s.unexpected(want)
		}
		s.pos++
		if c, err = s.peek(); err != nil {
			return err
		}
	}
	if l.wantsKey() && c != '"' {
		return s.unexpected(jsonscan.WantKey)
	}
	return s.value(t)
}

// toNextValue passes what lies between values. Files that were joined bring their byte order marks.
func (s *jsonSource) toNextValue() error {
	const mark = jsonscan.ByteOrderMark
	w := &s.window
	if s.bare && s.pos < w.Len && w.At(s.pos) > ' ' { // or 007 would be three values
		return s.unexpected(jsonscan.WantSeparator)
	}
	for {
		c, err := s.peek()
		switch rest := w.String(s.pos, w.Len); {
		case err != nil:
			return err
		case rest == "":
			return io.EOF
		case strings.HasPrefix(rest, mark) && s.pos == 0:
			w.Slide(len(mark), 0) // so that it takes no column, and no later fault is put down to it
		case strings.HasPrefix(rest, mark):
			s.pos += len(mark)
		case c != mark[0] || len(rest) >= len(mark) || s.err != nil:
			return nil
		default:
			if err := s.fill(); err != nil {
				return err
			}
		}
	}
}

// value reads the key or the value that starts at pos.
func (s *jsonSource) value(t *token) error {
	w := &s.window
	c := w.At(s.pos)
	s.start, s.bare = s.pos, false
	if c|0x20 == '{' {
		if len(s.trail) == maxDepth {
			return s.unexpected(jsonscan.WantValue)
		}
		if *t = (token{kind: beginArray}); c == '{' {
			t.kind = beginObject
		}
		s.pos++
		s.trail.add(t)
		return nil
	}
	if c == '"' {
		if end := w.Stop(s.pos + 1); w.At(end) == '"' {
			*t, s.pos = token{kind: kindString, text: w.String(s.pos+1, end)}, end+1
			s.trail.add(t)
			return nil
		}
	}
	if err := s.scalar(); err != nil {
		return err
	}
	*t = token{kind: kindNumber, text: w.String(s.start, s.pos)}
	switch c {
	case '"':
		return s.unescape(t)
	case 'n':
		t.kind = kindNull
	case 't', 'f':
		t.kind = kindBool
	}
	s.bare = len(s.trail) == 0
	s.trail.add(t)
	return nil
}

// scalar passes the scalar at pos. Unless that is a string, the window then holds any byte after it.
func (s *jsonSource) scalar() error {
	w := &s.window
	for w.Begin(s.pos, 0); ; {
		end := w.Resume(0, s.err == io.EOF)
		switch {
		case end >= 0 && (end < w.Len || s.err == io.EOF || w.At(s.pos) == '"'):
			s.pos = end
			return nil
		case end >= 0:
			w.Begin(s.pos, 0)
		case !w.Starved() || s.err == io.EOF:
			flaw := w.Diagnose(0, s.closer(), s.passed.Offset)
			return s.flaw(flaw.At, flaw.Reason)
		}
		if err := s.fill(); err != nil {
			return err
		}
	}
}

// unescape turns t, whose text is a string in quotes, into its value.
func (s *jsonSource) unescape(t *token) error {
	quoted, reason := t.text, ""
	t.kind = kindString
	if t.text, _ = s.window.Borrow(s.start); strings.Contains(t.text, "\ufffd") { // which may stand for a loss
		if !utf8.ValidString(quoted) {
			reason = "the string is not UTF-8; the file may be in Latin-1 or Windows-1252"
		} else if half := loneSurrogate(quoted); half != "" && s.verbatim {
			t.kind, t.text = kindVerbatim, quoted
		} else if half != "" {
			reason = "the string has " + half + ", half of a surrogate pair, which UTF-8 can't hold"
		}
	}
	if s.trail.add(t); reason != "" {
		return s.fault(reason)
	}
	return nil
}

// loneSurrogate returns the first escape of a valid JSON string that is no character, or "".
func loneSurrogate(quoted string) string {
	const size = len(`\u0000`)
	unit := func(s string) rune {
		if !strings.HasPrefix(s, `\u`) {
			return 0
		}
		n, _ := strconv.ParseUint(s[2:size], 16, 16) // the string is valid
		return rune(n)
	}
	for i := 0; i < len(quoted); i++ {
		if quoted[i] != '\\' {
			continue
		}
		if r := unit(quoted[i:]); utf16.IsSurrogate(r) {
			if utf16.DecodeRune(r, unit(quoted[i+size:])) == utf8.RuneError {
				return quoted[i : i+size]
			}
			i += size
		}
		i++
	}
	return ""
}

func (s *jsonSource) place(i int) string {
	at := s.passed.After(s.window.Bytes(0, i))
	return fmt.Sprintf("line %d, column %d", at.Line+1, at.Column+1)
}

func (s *jsonSource) flaw(i int, reason string) error { return &InputError{s.place(i), reason} }

func (s *jsonSource) unexpected(want jsonscan.Expectation) error {
	flaw := s.window.Unexpected(s.pos, want, s.closer(), s.passed.Offset)
	return s.flaw(flaw.At, flaw.Reason)
}

func (s *jsonSource) fault(reason string) error {
	return &InputError{s.place(s.start) + s.trail.suffix(), reason}
}
