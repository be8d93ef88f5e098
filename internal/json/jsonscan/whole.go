package jsonscan

import (
	"bytes"
	"errors"
	"strings"
	"sync"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

var texts = sync.Pool{New: func() any { return new(Text) }}

// borrowText indexes data in a pooled Text, for returnText to take back.
func borrowText(data []byte) *Text {
	t := texts.Get().(*Text)
	t.LoadValue(data, false)
	return t
}

func returnText(t *Text) {
	t.Release()
	texts.Put(t)
}

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool {
	t := borrowText(data)
	ok := t.Valid(0)
	returnText(t)
	return ok
}

// AppendCompact appends src without the white space between its tokens.
func AppendCompact(dst, src []byte) ([]byte, error) {
	t := borrowText(src)
	defer returnText(t)
	if !t.Valid(0) {
		return dst, Confirmed(compat.Compact(new(bytes.Buffer), src))
	}
	return t.AppendCompact(dst, 0), nil
}

// AppendIndent appends src with each element on a line of its own. If src is trusted,
// which the encoder's output is, only its depth is checked.
func AppendIndent(dst, src []byte, prefix, indent string, trusted bool) ([]byte, error) {
	t := borrowText(src)
	defer returnText(t)
	if trusted || t.Valid(0) {
		if out, ok := t.AppendIndent(dst, prefix, indent); ok {
			return out, nil
		}
	}
	return dst, Confirmed(compat.Indent(new(bytes.Buffer), src, "", ""))
}

// NewFragment returns data as the encoder would write it for a marshaler, if it is one JSON value.
func NewFragment(data []byte) (f schema.Fragment, ok bool) {
	t := borrowText(data)
	defer returnText(t)
	f.Deep = !t.Valid(MaxDepth - schema.FragmentDepth)
	if f.Deep && !t.Valid(0) {
		return f, false
	}
	raw := t.AppendCompact(make([]byte, 0, len(data)), Always())
	f.Raw = string(raw)
	f.Unsafe = len(AppendEscaped(raw[:0], mem.AsBytes(f.Raw), HTML|Separators)) > len(f.Raw)
	return f, true
}

// Unquote returns the value of s, which starts with a quote, if it is one JSON string.
func Unquote(s string) (string, bool) {
	t := texts.Get().(*Text)
	defer returnText(t)
	t.Load(mem.AsBytes(s), true)
	value, end := t.Borrow(0)
	return strings.Clone(value), end == len(s)
}

// SyntaxError returns the error for data that is not one JSON value.
// A SyntaxError has private fields, so the standard library has to make it.
func SyntaxError(data []byte) error { return Confirmed(compat.Unmarshal(data, new(struct{}))) }

var errDisagreement = errors.New("json: brisk rejects input that encoding/json accepts; please report this")

// Confirmed returns the standard library's error for something that brisk has rejected.
// Should there be none, the rejection must still not pass for success.
func Confirmed(err error) error {
	if err == nil {
		return errDisagreement
	}
	return err
}
