package jsontest

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

var timeType = reflect.TypeFor[time.Time]()

// Show prints all that a program can see of v, apart from addresses and slice
// capacity. Comparing its output differs from reflect.DeepEqual where it
// matters to a codec: NaN equals NaN, 0 differs from -0, and pointers as map
// keys are compared by what they point to. It does not accept cyclic values.
func Show(v any) string { return ShowValue(reflect.ValueOf(&v).Elem()) }

// ShowValue is Show for a reflect.Value.
func ShowValue(v reflect.Value) string { return string(appendValue(nil, v)) }

func appendValue(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Func, reflect.Chan:
		if v.IsNil() {
			return append(b, "nil"...)
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return appendValue(append(b, '&'), v.Elem())
	case reflect.Interface:
		b = append(append(b, v.Elem().Type().String()...), '(')
		return append(appendValue(b, v.Elem()), ')')
	case reflect.Struct:
		return appendStruct(b, v)
	case reflect.Map:
		return appendMap(b, v)
	case reflect.Slice, reflect.Array:
		return appendList(b, v)
	case reflect.String:
		return strconv.AppendQuote(b, v.String())
	case reflect.Func, reflect.Chan:
		return append(b, v.Kind().String()...)
	case reflect.Bool:
		return strconv.AppendBool(b, v.Bool())
	case reflect.Float32, reflect.Float64:
		return strconv.AppendFloat(b, v.Float(), 'g', -1, v.Type().Bits())
	}
	// Printing v itself would call its String method, which may lose detail.
	switch {
	case v.CanInt():
		return strconv.AppendInt(b, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(b, v.Uint(), 10)
	}
	return fmt.Append(b, v)
}

func appendStruct(b []byte, v reflect.Value) []byte {
	if v.Type() == timeType && v.CanInterface() {
		t, _ := reflect.TypeAssert[time.Time](v)
		return fmt.Appendf(b, "time(%v in %q)", t, t.Location())
	}
	b = append(b, '{')
	for i := range v.NumField() {
		if i > 0 {
			b = append(b, ' ')
		}
		b = append(append(b, v.Type().Field(i).Name...), ':')
		b = appendValue(b, v.Field(i))
	}
	return append(b, '}')
}

func appendMap(b []byte, v reflect.Value) []byte {
	var entries []string
	for key, elem := range v.Seq2() {
		entries = append(entries, ShowValue(key)+":"+ShowValue(elem))
	}
	slices.Sort(entries)
	return fmt.Appendf(b, "map[%s]", strings.Join(entries, " "))
}

func appendList(b []byte, v reflect.Value) []byte {
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		return strconv.AppendQuote(append(b, 'b'), string(v.Bytes()))
	}
	b = append(b, '[')
	for i := range v.Len() {
		if i > 0 {
			b = append(b, ' ')
		}
		b = appendValue(b, v.Index(i))
	}
	return append(b, ']')
}

var sentinels = []error{io.EOF, io.ErrUnexpectedEOF, ErrIO, ErrMethod, strconv.ErrRange, strconv.ErrSyntax}

// ShowError prints all that a program can see of err: its message and, for each
// error in its chain, which sentinel it is or its exported type and fields.
func ShowError(err error) string {
	if err == nil {
		return "no error"
	}
	text := err.Error()
	for ; err != nil; err = errors.Unwrap(err) {
		v := reflect.Indirect(reflect.ValueOf(err))
		switch {
		case slices.Contains(sentinels, err):
			text += fmt.Sprintf(" <sentinel %q>", err)
		case token.IsExported(v.Type().Name()):
			text += fmt.Sprintf(" <%T%s>", err, errorFields(v))
		default:
			text += " <private>"
		}
	}
	return text
}

func errorFields(v reflect.Value) string {
	if v.Kind() != reflect.Struct {
		return ""
	}
	var b []byte
	for field, value := range v.Fields() {
		if !field.IsExported() {
			continue
		}
		shown := value.Interface()
		// The value in an UnsupportedValueError may be cyclic.
		if inner, ok := shown.(reflect.Value); ok {
			shown = inner.Kind()
		}
		b = fmt.Appendf(b, " %s=%v", field.Name, shown)
	}
	return string(b)
}

// Excerpts cuts two texts down to the part around their first difference.
func Excerpts(a, b string) (string, string) {
	const before, length = 100, 400
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	if same > before && max(len(a), len(b)) > length {
		skipped := fmt.Sprintf("(%d equal bytes)...", same-before)
		a, b = skipped+a[same-before:], skipped+b[same-before:]
	}
	return Clip(a, length), Clip(b, length)
}

// Clip shortens s to about n bytes.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return fmt.Sprintf("%s...(%d more bytes)", s[:n], len(s)-n)
}
