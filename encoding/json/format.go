package json

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/jsonscan"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return jsonscan.Valid(data) }

// Compact appends src to dst without the white space between its tokens.
// If src is not JSON, it appends nothing.
func Compact(dst *bytes.Buffer, src []byte) error {
	dst.Grow(len(src))
	out, err := jsonscan.AppendCompact(dst.AvailableBuffer(), src)
	dst.Write(out)
	return err
}

// Indent appends src to dst with each element on a line of its own. Every line but the first
// starts with prefix, and then indent once for each level. White space after the value is kept.
// If src is not JSON, it appends nothing.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	dst.Grow(2 * len(src))
	out, err := jsonscan.AppendIndent(dst.AvailableBuffer(), src, prefix, indent, false)
	dst.Write(out)
	return err
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 as \u escapes,
// which makes JSON safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(jsonscan.AppendEscaped(dst.AvailableBuffer(), src, jsonscan.HTML|jsonscan.Separators))
}
