package jsonroute

import (
	"bytes"
	"strconv"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Valid is json.Valid.
func Valid(data []byte) bool {
	if r := rollout.Load(); r != nil && r.takes(nil, true) {
		verdict := func(valid func([]byte) bool) func() ([]byte, error) {
			return func() ([]byte, error) { return strconv.AppendBool(nil, valid(data)), nil }
		}
		text, _ := r.produce("Valid", nil, verdict(jsonscan.Valid), verdict(compat.Valid))
		return string(text) == "true"
	}
	return jsonscan.Valid(data)
}

// Compact is json.Compact.
func Compact(dst *bytes.Buffer, src []byte) error {
	return reformat("Compact", dst, len(src),
		func(b []byte) ([]byte, error) { return jsonscan.AppendCompact(b, src) },
		func(b *bytes.Buffer) error { return compat.Compact(b, src) })
}

// Indent is json.Indent.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return reformat("Indent", dst, 2*len(src),
		func(b []byte) ([]byte, error) { return jsonscan.AppendIndent(b, src, prefix, indent, false) },
		func(b *bytes.Buffer) error { return compat.Indent(b, src, prefix, indent) })
}

// HTMLEscape is json.HTMLEscape.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	_ = reformat("HTMLEscape", dst, len(src), // neither function fails
		func(b []byte) ([]byte, error) {
			return jsonscan.AppendEscaped(b, src, jsonscan.HTML|jsonscan.Separators), nil
		},
		func(b *bytes.Buffer) error { compat.HTMLEscape(b, src); return nil })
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
