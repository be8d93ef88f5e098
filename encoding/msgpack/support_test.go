package msgpack_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

var (
	seedCount = flag.Uint64("seeds", 360, "random cases for each property")
	update    = flag.Bool("update", false, "write the golden files that are missing")

	sorted = msgpack.Config{}.WithSortedKeys(true)
	arrays = sorted.WithStructsAsArrays(true)
)

func seeds() uint64 {
	if testing.Short() {
		return *seedCount / 30
	}
	return *seedCount
}

// wire reads bytes in hex, between which 'text' stands for a short str.
func wire(notation string) (data []byte) {
	for i, part := range strings.Split(notation, "'") {
		if i%2 == 1 {
			data = append(append(data, 0xa0+byte(len(part))), part...)
			continue
		}
		raw, err := hex.DecodeString(strings.ReplaceAll(part, " ", ""))
		if err != nil {
			panic(err)
		}
		data = append(data, raw...)
	}
	return data
}

func marshal(t testing.TB, c msgpack.Config, v any) []byte {
	t.Helper()
	data, err := c.Marshal(v)
	if err != nil {
		t.Fatalf("Marshal(%T): %v", v, err)
	}
	return data
}

// padding makes a message long enough to be read in place.
var padding = append(wire("c5 1000"), make([]byte, 0x1000)...)

// decode decodes data into a new value of type typ, on each path that input can take: copied,
// in place, and at the end, where no short cut applies. It fails the test unless they agree.
func decode(t testing.TB, c msgpack.Config, data []byte, typ reflect.Type) (any, error) {
	t.Helper()
	v, input := reflect.New(typ), bytes.Clone(data)
	err := c.Unmarshal(input, v.Interface())
	if !bytes.Equal(input, data) {
		t.Fatalf("the input % x was changed", data)
	}
	clear(input)
	if msgpack.Unmarshal(data, new(msgpack.RawMessage)) != nil {
		return v.Elem().Interface(), err
	}
	outer := reflect.StructOf([]reflect.StructField{
		{Name: "Before", Type: reflect.TypeFor[[]byte]()}, {Name: "V", Type: typ}, {Name: "After", Type: reflect.TypeFor[[]byte]()},
	})
	for _, after := range [][]byte{nil, padding} {
		w := reflect.New(outer)
		input = bytes.Join([][]byte{{0x92 + byte(min(len(after), 1))}, padding, data, after}, nil)
		otherErr := c.Unmarshal(input, w.Interface())
		clear(input)
		if reason(err) != reason(otherErr) || err == nil && !same(v.Elem().Interface(), w.Elem().Field(1).Interface()) {
			t.Fatalf("% x into %v: got %v, %v, but in a long message %v, %v", data, typ, v.Elem(), err, w.Elem().Field(1), otherErr)
		}
	}
	return v.Elem().Interface(), err
}

// same is reflect.DeepEqual, except that NaN equals itself.
func same(a, b any) bool { return reflect.DeepEqual(a, b) || show(a) == show(b) }

// show prints v with its dynamic types, through pointers, and with maps in order.
func show(v any) string {
	var parts []string
	switch r := reflect.ValueOf(v); r.Kind() {
	case reflect.Pointer:
		if !r.IsNil() {
			return "&" + show(r.Elem().Interface())
		}
	case reflect.Map:
		for key, elem := range r.Seq2() {
			parts = append(parts, show(key.Interface())+":"+show(elem.Interface()))
		}
		slices.Sort(parts)
	case reflect.Slice, reflect.Array:
		for _, elem := range r.Seq2() {
			parts = append(parts, show(elem.Interface()))
		}
	case reflect.Struct:
		for field, elem := range r.Fields() {
			if !field.IsExported() {
				return fmt.Sprintf("%#v", v)
			}
			parts = append(parts, show(elem.Interface()))
		}
	}
	if parts == nil {
		return fmt.Sprintf("%T(%#v)", v, v)
	}
	return fmt.Sprintf("%T%v", v, parts)
}

func reason(err error) string {
	if e, ok := errors.AsType[*msgpack.DecodeError](err); ok {
		return e.Reason
	} else if err != nil {
		return "not a DecodeError"
	}
	return ""
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// A pair is a value and its bytes.
type pair struct {
	value any
	bytes string
}

func checkEncoding(t *testing.T, c msgpack.Config, pairs []pair) {
	t.Helper()
	for _, p := range pairs {
		pointer := reflect.New(reflect.TypeOf(p.value))
		pointer.Elem().Set(reflect.ValueOf(p.value))
		for _, v := range []any{p.value, pointer.Interface(), p.value} { // the first call of a type takes another path
			if got, err := c.Marshal(v); err != nil || !bytes.Equal(got, wire(p.bytes)) {
				t.Errorf("%T %v: got % x, %v; want %s", v, p.value, got, err, p.bytes)
			}
		}
	}
}

func checkDecoding(t *testing.T, c msgpack.Config, pairs []pair) {
	t.Helper()
	for _, p := range pairs {
		if got, err := decode(t, c, wire(p.bytes), reflect.TypeOf(p.value)); err != nil || !reflect.DeepEqual(got, p.value) {
			t.Errorf("%s: got %#v, %v; want %#v", p.bytes, got, err, p.value)
		}
	}
}

func checkBothWays(t *testing.T, c msgpack.Config, pairs []pair) {
	t.Helper()
	checkEncoding(t, c, pairs)
	checkDecoding(t, c, pairs)
}
