package json

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return jsonroute.Valid(data) }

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
func Compact(dst *bytes.Buffer, src []byte) error { return jsonroute.Compact(dst, src) }

// Indent appends src to dst with each element on a line of its own. Every line but the first
// starts with prefix, and then indent once for each level. White space after the value is kept.
// If src is not JSON, it appends nothing.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return jsonroute.Indent(dst, src, prefix, indent)
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 as \u escapes,
// which makes JSON safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) { jsonroute.HTMLEscape(dst, src) }
