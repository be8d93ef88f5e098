package proto

import (
	"fmt"
	"go/types"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A span is the numbers that a field can hold, or the lengths that its bytes can have.
// Where a Go type holds less than its Protobuf type, a comment after the field says so.
// That tells other languages, and a later check.
type span struct {
	min int64
	max uint64
}

func (s span) holds(other span) bool { return s.min <= other.min && other.max <= s.max }

var (
	spanInt32, spanUint32 = span{math.MinInt32, math.MaxInt32}, span{0, math.MaxUint32}
	spanInt64, spanUint64 = span{math.MinInt64, math.MaxInt64}, span{0, math.MaxUint64}
)

// scalars holds the span of each kind of integer and text. Those of one family are written alike.
var scalars = map[protoreflect.Kind]struct {
	family string
	span   span
}{
	protoreflect.BoolKind: {"varint", span{0, 1}}, protoreflect.EnumKind: {"varint", spanInt32},
	protoreflect.Int32Kind: {"varint", spanInt32}, protoreflect.Uint32Kind: {"varint", spanUint32},
	protoreflect.Int64Kind: {"varint", spanInt64}, protoreflect.Uint64Kind: {"varint", spanUint64},
	protoreflect.Sint32Kind: {"zigzag", spanInt32}, protoreflect.Sint64Kind: {"zigzag", spanInt64},
	protoreflect.Sfixed32Kind: {"fixed32", spanInt32}, protoreflect.Fixed32Kind: {"fixed32", spanUint32},
	protoreflect.Sfixed64Kind: {"fixed64", spanInt64}, protoreflect.Fixed64Kind: {"fixed64", spanUint64},
	protoreflect.BytesKind: {"bytes", spanUint64},
}

var narrowSpans = map[reflect.Kind]span{
	reflect.Int8: {math.MinInt8, math.MaxInt8}, reflect.Uint8: {0, math.MaxUint8},
	reflect.Int16: {math.MinInt16, math.MaxInt16}, reflect.Uint16: {0, math.MaxUint16},
}

// spanComment returns what follows f on its line.
func spanComment(f *protoschema.Field) string {
	var parts []string
	add := func(what string, e protoschema.Element) {
		s, narrow := narrowSpans[e.Type.Kind()]
		if !narrow && e.Kind == protoschema.Enum && e.Type.Kind() >= reflect.Uint {
			s, narrow = span{0, math.MaxInt32}, true
		}
		if e.Kind == protoschema.Text {
			parts = append(parts, fmt.Sprintf("%s are the text of %v", what, e.Type))
		} else if array, ok := e.Type.(*gotype.Proto).Underlying().(*types.Array); ok {
			parts = append(parts, fmt.Sprintf("%s of %d bytes", what, array.Len()))
		} else if narrow {
			parts = append(parts, fmt.Sprintf("%s from %d to %d", what, s.min, s.max))
		}
	}
	if f.Shape == protoschema.Map {
		add("keys", f.Key)
	}
	if add("values", f.Value); len(parts) == 0 {
		return ""
	}
	return " // " + strings.Join(parts, ", ")
}

var spanText = regexp.MustCompile(`(keys|values) (from (-?\d{1,10}) to (\d{1,10})|of (\d{1,10}) bytes)`)

// commentsOn returns those of the line that declares f, and whether f is its "keys" or its "values".
func commentsOn(f protoreflect.FieldDescriptor) (what string, comments protoreflect.SourceLocation) {
	what = "values"
	if owner := mapOf(f); owner != nil {
		what, f = string(f.Name())+"s", owner
	}
	return what, f.ParentFile().SourceLocations().ByDescriptor(f)
}

// spanOf returns the span of f, and the words of the comment that has set it, if one has.
func spanOf(f protoreflect.FieldDescriptor) (s span, words string) {
	what, comments := commentsOn(f)
	for _, m := range spanText.FindAllStringSubmatch(comments.TrailingComments, -1) {
		if m[1] == what && (m[5] != "") == (f.Kind() == protoreflect.BytesKind) {
			s.min, _ = strconv.ParseInt(m[3]+m[5], 10, 64) // ten digits always fit
			s.max, _ = strconv.ParseUint(m[4]+m[5], 10, 64)
			return s, " " + m[2]
		}
	}
	return scalars[f.Kind()].span, ""
}

// reads reports whether now reads every value of before as it was meant, and whether it has more values.
// What lies within two messages or two enums is left to the caller.
func reads(now, before protoreflect.FieldDescriptor) (all, more bool) {
	family := scalars[now.Kind()].family
	was, _ := spanOf(before)
	is, _ := spanOf(now)
	switch {
	case family == "":
		return now.Kind() == before.Kind(), false
	case family == scalars[before.Kind()].family:
		return is.holds(was), is != was
	}
	hasLength := before.Kind() == protoreflect.StringKind || before.Kind() == protoreflect.MessageKind
	return hasLength && family == "bytes" && is == spanUint64, true
}
