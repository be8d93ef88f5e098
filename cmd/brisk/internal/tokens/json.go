package tokens

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A JSONReader reads JSON values, one after another. It follows brackets and commas itself, so
// that its window need hold only one scalar.
type JSONReader struct {
	src      io.Reader
	err      error // of src
	verbatim bool  // see NewJSONReader
	window   jsonscan.Text
	passed   jsonscan.Position // of the window's start
	start    int               // of the last token
	pos      int
	trail    Trail
	bare     bool // the last token is a number or a literal at the top
}

// NewJSONReader reads src, which is UTF-8. A string with half a surrogate pair is an error,
// or with verbatim a Verbatim token.
func NewJSONReader(src io.Reader, verbatim bool) *JSONReader {
	s := &JSONReader{src: src, verbatim: verbatim}
	s.window.Clear()
	s.window.Slide(0, bufferSize)
	return s
}

// fill reads more, keeping the text from pos on. It returns nil if it is the first to find the end.
func (s *JSONReader) fill() error {
	w := &s.window
	if s.err != nil {
		return s.err
	}
	if len(w.Spare()) == 0 {
		held, room := w.Len-s.pos, 0
		if held > MaxToken {
			return s.flaw(s.pos, TooLong)
		} else if held > w.Room()/2 {
			room = min(2*w.Room(), MaxToken+bufferSize)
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
func (s *JSONReader) peek() (c byte, err error) {
	for {
		if c, s.pos = s.window.Peek(s.pos); s.pos < s.window.Len || s.err == io.EOF {
			return c, nil
		}
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

func (s *JSONReader) closer() byte {
	if l := s.trail.Top(); l == nil {
		return 0
	} else if l.Object {
		return '}'
	}
	return ']'
}

// Next reads a token. The error is io.EOF only after a whole value, or before any.
func (s *JSONReader) Next(t *Token) error {
	l := s.trail.Top()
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
	if l.Object && !l.WantsKey() {
		separator, want = ':', jsonscan.WantColon
	} else if c == s.closer() {
		if *t = (Token{Kind: EndArray}); l.Object {
			t.Kind = EndObject
		}
		s.start, s.pos = s.pos, s.pos+1
		s.trail.Add(t)
		return nil
	}
	if l.Begun > 0 {
		if c != separator {
			return s.unexpected(want)
		}
		s.pos++
		if c, err = s.peek(); err != nil {
			return err
		}
	}
	if l.WantsKey() && c != '"' {
		return s.unexpected(jsonscan.WantKey)
	}
	return s.value(t)
}

// toNextValue passes what lies between values. Files that were joined bring their byte order marks.
func (s *JSONReader) toNextValue() error {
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
func (s *JSONReader) value(t *Token) error {
	w := &s.window
	c := w.At(s.pos)
	s.start, s.bare = s.pos, false
	if c|0x20 == '{' {
		if len(s.trail) == MaxDepth {
			return s.unexpected(jsonscan.WantValue)
		}
		if *t = (Token{Kind: BeginArray}); c == '{' {
			t.Kind = BeginObject
		}
		s.pos++
		s.trail.Add(t)
		return nil
	}
	if c == '"' {
		if end := w.Stop(s.pos + 1); w.At(end) == '"' {
			*t, s.pos = Token{Kind: String, Text: w.String(s.pos+1, end)}, end+1
			s.trail.Add(t)
			return nil
		}
	}
	if err := s.scalar(); err != nil {
		return err
	}
	*t = Token{Kind: Number, Text: w.String(s.start, s.pos)}
	switch c {
	case '"':
		return s.unescape(t)
	case 'n':
		t.Kind = Null
	case 't', 'f':
		t.Kind = Bool
	}
	s.bare = len(s.trail) == 0
	s.trail.Add(t)
	return nil
}

// scalar passes the scalar at pos. Unless that is a string, the window then holds any byte after it.
func (s *JSONReader) scalar() error {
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
func (s *JSONReader) unescape(t *Token) error {
	quoted, reason := t.Text, ""
	t.Kind = String
	if t.Text, _ = s.window.Borrow(s.start); strings.Contains(t.Text, "\ufffd") { // which may stand for a loss
		if !utf8.ValidString(quoted) {
			reason = "the string is not UTF-8; the file may be in Latin-1 or Windows-1252"
		} else if half := loneSurrogate(quoted); half != "" && s.verbatim {
			t.Kind, t.Text = Verbatim, quoted
		} else if half != "" {
			reason = "the string has " + half + ", half of a surrogate pair, which UTF-8 can't hold"
		}
	}
	if s.trail.Add(t); reason != "" {
		return s.Fault(reason)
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

// Raw returns the last token as the input spells it. It lasts until the next token.
func (s *JSONReader) Raw() string { return s.window.String(s.start, s.pos) }

// Offset returns where the last token starts. Only the distances within one value are exact.
func (s *JSONReader) Offset() int64 { return s.passed.Offset + int64(s.start) }

func (s *JSONReader) flaw(i int, reason string) *Error {
	at := s.passed.After(s.window.Bytes(0, i))
	return &Error{Line: int64(at.Line) + 1, Column: int64(at.Column) + 1, Reason: reason}
}

func (s *JSONReader) unexpected(want jsonscan.Expectation) error {
	flaw := s.window.Unexpected(s.pos, want, s.closer(), s.passed.Offset)
	return s.flaw(flaw.At, flaw.Reason)
}

// Fault returns an error that says where the last token is.
func (s *JSONReader) Fault(reason string) error {
	err := s.flaw(s.start, reason)
	err.Place = strings.TrimPrefix(s.trail.Suffix(), ", ")
	return err
}
