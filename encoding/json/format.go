package json

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool {
	if r := rollout.Load(); r != nil && r.takes(nil, true) {
		verdict := func(valid func([]byte) bool) func() ([]byte, error) {
			return func() ([]byte, error) { return strconv.AppendBool(nil, valid(data)), nil }
		}
		text, _ := r.produce("Valid", nil, verdict(jsonscan.Valid), verdict(json.Valid))
		return string(text) == "true"
	}
	return jsonscan.Valid(data)
}

// Valid reports whether data is one JSON value within c's limits, and with neither
// duplicate keys nor invalid UTF-8 if c rejects those.
func (c Config) Valid(data []byte) bool {
	if c.decoding.Restricts() {
		return jsondec.Check(data, c.decoding) == nil
	}
	return Valid(data)
}

// Compact appends src to dst without the white space between its tokens.
// If src is not JSON, it appends nothing.
func Compact(dst *bytes.Buffer, src []byte) error {
	return reformat("Compact", dst, len(src),
		func(b []byte) ([]byte, error) { return jsonscan.AppendCompact(b, src) },
		func(b *bytes.Buffer) error { return json.Compact(b, src) })
}

// Indent appends src to dst with each element on a line of its own. Every line but the first
// starts with prefix, and then indent once for each level. White space after the value is kept.
// If src is not JSON, it appends nothing.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return reformat("Indent", dst, 2*len(src),
		func(b []byte) ([]byte, error) { return jsonscan.AppendIndent(b, src, prefix, indent, false) },
		func(b *bytes.Buffer) error { return json.Indent(b, src, prefix, indent) })
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 as \u escapes,
// which makes JSON safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	_ = reformat("HTMLEscape", dst, len(src), // neither function fails
		func(b []byte) ([]byte, error) {
			return jsonscan.AppendEscaped(b, src, jsonscan.HTML|jsonscan.Separators), nil
		},
		func(b *bytes.Buffer) error { json.HTMLEscape(b, src); return nil })
}

// reformat appends about size bytes to dst, by own or by its twin in encoding/json.
func reformat(call string, dst *bytes.Buffer, size int, own func([]byte) ([]byte, error), standard func(*bytes.Buffer) error) (err error) {
	var out []byte
	if r := rollout.Load(); r != nil && r.takes(nil, true) {
		out, err = r.produce(call, nil, func() ([]byte, error) { return own(nil) }, func() ([]byte, error) {
			var b bytes.Buffer
			err := standard(&b)
			return b.Bytes(), err
		})
	} else {
		dst.Grow(size)
		out, err = own(dst.AvailableBuffer())
	}
	dst.Write(out)
	return err
}
