package protojson_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
)

func TestMain(m *testing.M) { pbtest.Main(m) }

// rounds returns n, or a tenth of it under -short.
func rounds(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}

// sameError fails unless got is the official error, or both are nil.
func sameError(t *testing.T, got, want error, about func() string) {
	t.Helper()
	sameText := fmt.Sprint(got) == fmt.Sprint(want) || isAboutRequired(got) && isAboutRequired(want)
	if !sameText || errors.Is(got, proto.Error) != (want != nil) {
		t.Fatalf("%s\n got the error %v\nwant the error %v", about(), got, want)
	}
}

// randomSpaces matches a string, or else a comma or colon with the space that the official package may add.
var randomSpaces = map[bool]*regexp.Regexp{
	false: regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(,) `),
	true:  regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(: ) `),
}

// withoutRandomSpaces takes the official package's output.
func withoutRandomSpaces(text []byte, o protojson.MarshalOptions) []byte {
	return randomSpaces[o.Multiline || o.Indent != ""].ReplaceAll(text, []byte("$1$2"))
}

// compareMarshal holds MarshalAppend to the official one.
func compareMarshal(t *testing.T, m proto.Message, o protojson.MarshalOptions) {
	t.Helper()
	const prefix = "before, "
	about := func() string { return fmt.Sprintf("%T with %+v", m, o) }
	want, wantErr := official.MarshalOptions(o).Marshal(m)
	got, err := o.MarshalAppend([]byte(prefix), m)
	sameError(t, err, wantErr, about)
	if want != nil {
		want = append([]byte(prefix), withoutRandomSpaces(want, o)...)
	}
	if diff := pbtest.DiffBytes(got, want); diff != "" {
		t.Fatalf("%s: %s", about(), diff)
	}
	if want != nil && protojson.HasPlan(m) && !o.Encodes(m) {
		t.Fatalf("%s: passed to the official package: %.500s", about(), want)
	}
}

// compareUnmarshal holds Unmarshal to the official one, and reports whether they accept text.
func compareUnmarshal(t *testing.T, text []byte, mt protoreflect.MessageType, o protojson.UnmarshalOptions) bool {
	t.Helper()
	about := func() string { return fmt.Sprintf("%s with %+v from %.2000q", mt.Descriptor().FullName(), o, text) }
	got, want := mt.New().Interface(), mt.New().Interface()
	wantErr := official.UnmarshalOptions(o).Unmarshal(text, want)
	input := bytes.Clone(text)
	err := o.Unmarshal(input, got)
	if !bytes.Equal(input, text) {
		t.Fatalf("%s: the input was changed", about())
	}
	clear(input) // which the message must not notice
	sameError(t, err, wantErr, about)
	if err != nil {
		return false
	}
	if diff := pbtest.Diff(got, want); diff != "" {
		t.Fatalf("%s: %s", about(), diff)
	}
	if path := nilDiffers(reflect.ValueOf(got), reflect.ValueOf(want)); path != "" {
		t.Fatalf("%s: only one has nil at %s", about(), path)
	}
	return true
}

// isAboutRequired tells the errors whose text may depend on the order of a map.
func isAboutRequired(err error) bool {
	return strings.Contains(fmt.Sprint(err), "required field")
}

// nilDiffers returns where one of two equal messages has nil and the other has something empty, or "".
// A program notices that when it writes to a map.
func nilDiffers(a, b reflect.Value) string {
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		if a.IsNil() != b.IsNil() {
			return "."
		}
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return nilDiffers(a.Elem(), b.Elem())
	case reflect.Struct:
		for field, value := range a.Fields() {
			if !field.IsExported() || field.Tag.Get("protobuf")+field.Tag.Get("protobuf_oneof") == "" {
				continue
			}
			if path := nilDiffers(value, b.FieldByIndex(field.Index)); path != "" {
				return field.Name + "/" + path
			}
		}
	case reflect.Slice:
		for i := 0; i < a.Len() && a.Type().Elem().Kind() != reflect.Uint8; i++ {
			if path := nilDiffers(a.Index(i), b.Index(i)); path != "" {
				return path
			}
		}
	case reflect.Map:
		for key, value := range a.Seq2() {
			if path := nilDiffers(value, b.MapIndex(key)); path != "" {
				return path
			}
		}
	}
	return ""
}
