package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

const whitespace = " \t\r\n"

// A fault is the place where a text stops being usable JSON, and why.
type fault struct {
	offset int
	cause  string
}

// in returns the fault as an error in the file:line:column form that editors follow.
func (f *fault) in(name string, text []byte) error {
	line, column := position(text, f.offset)
	return fmt.Errorf("%s:%d:%d: %s", name, line, column, f.cause)
}

// diagnose explains the error of a Decoder on the value at text[start:].
func diagnose(text []byte, start int, err error) *fault {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &fault{len(bytes.TrimRight(text, whitespace)), "the input ends in the middle of a value"}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		number := strings.TrimPrefix(mismatch.Value, "number ")
		offset := start + max(0, bytes.Index(text[start:], []byte(number)))
		return &fault{offset, fmt.Sprintf("the number %.40s is too large for a float64", number)}
	}
	// A Decoder's offsets are not exact after its first value. Unmarshal's are.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[start:], new(json.RawMessage)))
	if !ok {
		return &fault{start, err.Error()}
	}
	offset := start + max(0, int(syntax.Offset)-1)
	for offset > start && !utf8.RuneStart(text[offset]) {
		offset--
	}
	cause := syntax.Error()
	if r, _ := utf8.DecodeRune(text[offset:]); r >= utf8.RuneSelf {
		cause = fmt.Sprintf("unexpected character %#U", r) // Go 1.26 would name only its first byte
	}
	if hint := hintAt(text, offset); hint != "" {
		cause += " (" + hint + ")"
	}
	return &fault{offset, cause}
}

// hintAt recognises habits from JavaScript, Python, Markdown and word processors.
func hintAt(text []byte, offset int) string {
	startsWith := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if bytes.HasPrefix(text[offset:], []byte(prefix)) {
				return true
			}
		}
		return false
	}
	switch {
	case startsWith("//", "/*", "#"):
		return "JSON has no comments"
	case startsWith("'", "‘", "“", "”"):
		return `JSON strings take plain double quotes`
	case startsWith("```"):
		return "remove the Markdown fence around the JSON"
	case startsWith("NaN", "Infinity"):
		return "JSON has no NaN or Infinity"
	case startsWith("True", "False", "None"):
		return "JSON spells these true, false and null"
	case startsWith("}", "]") && bytes.HasSuffix(bytes.TrimRight(text[:offset], whitespace), []byte(",")):
		return "JSON allows no trailing comma"
	}
	return ""
}
