package jsonscan

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// A Flaw is what is wrong with a text, and where.
type Flaw struct {
	At     int
	Reason string // in plain words
	Err    error  // what a program can test for, if anything
}

// Scanned returns the offset up to which the last scan, which failed, found the text valid.
func (t *Text) Scanned() int { return t.halt.at }

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\xef\xbb\xbf"

// Diagnose explains why the last scan failed. It began in outer arrays and objects, of which
// closer ends the innermost. The text's first byte is the input's byte number base.
func (t *Text) Diagnose(outer int, closer byte, base int64) Flaw {
	h := t.halt
	if h.depth > outer {
		closer = t.closers[h.depth-1]
	}
	return t.diagnose(h, closer, base)
}

// An Expectation is what a caller that reads brackets and commas itself has failed to find.
type Expectation = state

// The expectations.
const (
	WantValue     = atValue
	WantKey       = atKey
	WantColon     = atColon
	WantSeparator = afterValue
)

// Unexpected explains the byte at i, in the array or object that closer ends, or at the top if that is 0.
func (t *Text) Unexpected(i int, want Expectation, closer byte, base int64) Flaw {
	return t.diagnose(halt{at: i, fault: i, state: want}, closer, base)
}

// diagnose tries the causes from the most telling to the least.
func (t *Text) diagnose(h halt, closer byte, base int64) Flaw {
	f := Flaw{At: h.at, Err: io.ErrUnexpectedEOF}
	if h.fault == t.Len {
		f.At, f.Reason = t.Len, "the input ends too early"
		if (h.state == atValue || h.state == inNumber) && closer == 0 && h.at == t.Len {
			f.Reason = "the input is empty"
		}
		return f
	}
	f.Err = t.syntaxError(h, closer, base)
	if format := otherFormat(t.String(0, t.Len)); format != "" && base == 0 {
		f.At, f.Reason = 0, format
		return f
	}
	rest := t.String(h.at, t.Len)
	switch c := rest[0]; {
	case h.state == inString || h.state == inKey:
		f.Reason = stringFlaw(c)
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), c == '#':
		f.Reason = "a comment, which JSON doesn't allow"
	case strings.HasPrefix(rest, ByteOrderMark):
		f.Reason = "a byte order mark (BOM)"
	case c == closer && (h.state == atKey || h.state == atValue && c == ']'):
		f.Reason = "a trailing comma"
		if before := bytes.TrimRight(t.Bytes(0, h.at), " \t\r\n"); bytes.HasSuffix(before, []byte(",")) {
			f.At = len(before) - 1
		}
	case h.state == atColon:
		f.Reason = "expected a colon after the name, found " + firstCharacter(rest)
	case h.state == afterValue:
		f.Reason = separatorFlaw(rest, closer, h.at > 0 && t.At(h.at-1) == '0')
	case c == '\'' || strings.HasPrefix(rest, "“") || strings.HasPrefix(rest, "‘"):
		f.Reason = "a string in " + firstCharacter(rest) + ` quotes, where JSON needs plain double ones`
	case h.state == atKey || h.state == atFirstKey:
		f.Reason = "expected a name in double quotes, found " + firstCharacter(rest)
	case IsOpener(c):
		f.Reason = fmt.Sprintf("arrays and objects nest deeper than %d", MaxDepth)
	default:
		f.Reason = valueFlaw(rest)
	}
	return f
}

// otherFormat recognises what people send in place of JSON by its first bytes.
func otherFormat(text string) string {
	switch {
	case strings.HasPrefix(text, ByteOrderMark):
		return "the input starts with a byte order mark (BOM)"
	case strings.HasPrefix(text, "\xff\xfe\x00\x00"), strings.HasPrefix(text, "\x00\x00\xfe\xff"):
		return "the input is UTF-32, not UTF-8"
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"),
		len(text) > 1 && (text[0] == 0) != (text[1] == 0) && (len(text) < 4 || text[0] == text[2] || text[1] == text[3]):
		return "the input is UTF-16, not UTF-8"
	case strings.HasPrefix(text, "\x1f\x8b"):
		return "the input is compressed with gzip"
	case strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "<"):
		return "the input is HTML or XML"
	case strings.HasPrefix(text, "```"):
		return "the input is in a Markdown fence"
	}
	return ""
}

// stringFlaw explains the byte c, which a string can't have.
func stringFlaw(c byte) string {
	switch c {
	case '\\':
		return `a backslash that starts no valid escape; write one as \\`
	case '\n', '\r':
		return `a line break inside a string; close the string, or write \n`
	}
	return fmt.Sprintf(`a control character inside a string; write it as \u%04x`, c)
}

// separatorFlaw explains rest, which follows a value.
func separatorFlaw(rest string, closer byte, afterZero bool) string {
	switch {
	case afterZero && rest[0]-'0' < 10:
		return "a number with a leading zero"
	case closer == 0:
		return "more data after the value, starting with " + firstCharacter(rest)
	}
	return fmt.Sprintf("expected a comma or '%c', found %s", closer, firstCharacter(rest))
}

// valueFlaw explains rest, where a value should start.
func valueFlaw(rest string) string {
	word := rest[:min(len(rest), 16)]
	if end := strings.IndexFunc(word, func(r rune) bool { return r != '-' && uint32(r|0x20-'a') >= 26 }); end >= 0 {
		word = word[:end]
	}
	switch strings.ToLower(strings.TrimPrefix(word, "-")) {
	case "nan", "inf", "infinity":
		return word + ", which is no number in JSON"
	case "true", "false", "null", "none", "nil", "undefined":
		return word + ", where JSON has only true, false and null"
	}
	if c := rest[0]; c == '-' || c == '+' || c == '.' || c-'0' < 10 {
		return "a malformed number"
	}
	return "expected a value, found " + firstCharacter(rest)
}

// firstCharacter quotes the start of s, which is not empty.
func firstCharacter(s string) string {
	if r, size := utf8.DecodeRuneInString(s); r != utf8.RuneError || size > 1 {
		return fmt.Sprintf("%q", r)
	}
	return fmt.Sprintf("the byte %#x", s[0])
}

// syntaxError has the standard library fail on the same bytes, after text that leads it to the same state.
func (t *Text) syntaxError(h halt, closer byte, base int64) error {
	lead := [...]string{atFirstValue: "[", atKey: `{"":0,`, atFirstKey: "{", atColon: `{""`, inString: `"`, inKey: `"`, inNumber: ""}[h.state]
	switch c := t.At(h.at); {
	case h.state == afterValue:
		lead = map[byte]string{']': `[""`, '}': `{"":""`, 0: `""`}[closer]
	case h.state == atValue && IsOpener(c):
		lead = strings.Repeat("[", MaxDepth)
	}
	err := SyntaxError(append([]byte(lead), t.Bytes(h.at, min(h.fault+utf8.UTFMax, t.Len))...))
	if _, offset := compat.AsSyntaxError(err); offset != nil {
		*offset += base + int64(h.at-len(lead))
	}
	return err
}
