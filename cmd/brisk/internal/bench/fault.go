package bench

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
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
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		number := strings.TrimPrefix(mismatch.Value, "number ")
		offset := start + max(0, bytes.Index(text[start:], []byte(number)))
		return &fault{offset, fmt.Sprintf("the number %.40s is too large for a float64", number)}
	}
	value := bytes.TrimRight(text[start:], whitespace)
	explained := json.Explain(err, value, new(json.RawMessage))
	return &fault{start + int(max(0, explained.Offset)), explained.Reason}
}
