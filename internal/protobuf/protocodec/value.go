package protocodec

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// The fields of google.protobuf.Value, which are one oneof.
const (
	tagNull   = 1<<3 | wireVarint
	tagNumber = 2<<3 | wireFixed64
	tagString = 3<<3 | wireBytes
	tagBool   = 4<<3 | wireVarint
	tagStruct = 5<<3 | wireBytes
	tagList   = 6<<3 | wireBytes

	// tagItem is the one field of a Struct, which is a map, and of a ListValue, which is repeated.
	tagItem = 1<<3 | wireBytes
)

// structFields is the plan of the field of a Struct.
var structFields *field

func init() {
	reflected := func(v any) protoschema.Type { return protoschema.Reflected{Type: reflect.TypeOf(v).Elem()} }
	structFields = newField(&protoschema.Field{
		Tag: protoschema.Tag{Number: 1}, Type: reflected(new(map[string]any)), Shape: protoschema.Map,
		Key:   protoschema.Element{Kind: protoschema.String, Type: reflected(new(string))},
		Value: protoschema.Element{Kind: protoschema.Value, Type: reflected(new(any))},
	}, 0)
}

// value writes a Value and its length.
func (e *encoder) value(dst unsafe.Pointer, v any) unsafe.Pointer {
	dst = e.room(dst)
	mark, tag := e.written(dst), tagString
	switch x := v.(type) {
	case string:
		dst = e.text(dst, x)
	case float64:
		return putByte(putByte(put64(dst, math.Float64bits(x)), byte(tagNumber)), 9)
	case bool:
		return putByte(putByte(putByte(dst, *(*byte)(unsafe.Pointer(&x))), byte(tagBool)), 2)
	case nil:
		return putByte(putByte(putByte(dst, 0), byte(tagNull)), 2)
	case int:
		return e.wholeNumber(dst, float64(x), isExact(uint64(max(x, -x))), v)
	case map[string]any:
		tag, dst = tagStruct, e.structValue(dst, x, mem.Unbox(v).Data)
	case []any:
		tag, dst = tagList, e.listValue(dst, len(x), unsafe.Pointer(unsafe.SliceData(x)), func(i int) any { return x[i] })
	default:
		return e.otherValue(dst, reflect.ValueOf(v))
	}
	return e.closeValue(dst, tag, mark)
}

// closeValue writes the tag of a Value's field, and the Value's length. It passes on a nil dst.
func (e *encoder) closeValue(dst unsafe.Pointer, tag uint64, mark int) unsafe.Pointer {
	if dst == nil {
		return nil
	}
	return e.putLength(putByte(dst, byte(tag)), mark)
}

// isExact reports whether a float64 can hold an integer of this magnitude.
func isExact(magnitude uint64) bool { return magnitude>>53 < magnitude&-magnitude || magnitude == 0 }

func (e *encoder) wholeNumber(dst unsafe.Pointer, x float64, exact bool, v any) unsafe.Pointer {
	if !exact {
		return e.fail(fmt.Errorf("a Value keeps numbers as float64, which would round this %T", v))
	}
	return putByte(putByte(put64(dst, math.Float64bits(x)), byte(tagNumber)), 9)
}

// structValue writes a Struct and its length. identity is the map that m is, or is a copy of.
func (e *encoder) structValue(dst unsafe.Pointer, m map[string]any, identity unsafe.Pointer) unsafe.Pointer {
	mark := e.written(dst)
	switch {
	case !e.enter(identity, 0):
		return nil
	case e.sorted:
		dst = e.entries(dst, e.inCell(mem.Unbox(m).Data), structFields)
	default:
		dst = e.valueEntries(dst, m, structFields)
	}
	if e.depth--; dst == nil {
		return nil
	}
	return e.putLength(dst, mark)
}

// listValue writes a ListValue and its length. Its n items lie at identity, which is nil if that isn't known.
func (e *encoder) listValue(dst unsafe.Pointer, n int, identity unsafe.Pointer, item func(int) any) unsafe.Pointer {
	mark := e.written(dst)
	if !e.enter(identity, uintptr(n)) {
		return nil
	}
	for n--; n >= 0; n-- {
		if dst = e.value(dst, item(n)); dst == nil {
			return nil
		}
		dst = putByte(dst, byte(tagItem))
	}
	e.depth--
	return e.putLength(dst, mark)
}

// otherValue writes a Value of a type that decoding never gives.
func (e *encoder) otherValue(dst unsafe.Pointer, v reflect.Value) unsafe.Pointer {
	for hops := 0; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; hops++ {
		if v = v.Elem(); hops == MaxDepth {
			return e.fail(errCycle)
		}
	}
	if !v.IsValid() {
		return e.value(dst, nil)
	}
	t, mark := v.Type(), e.written(dst)
	switch class := schema.ClassOf(t); {
	case t == compat.Number:
		return e.numberText(dst, v.String())
	case t == compat.RawMessage:
		// Whether it is meant as bytes or as the JSON in them, the other choice would mislead.
	case class == schema.Bool:
		return e.value(dst, v.Bool())
	case class == schema.Int:
		return e.wholeNumber(dst, float64(v.Int()), isExact(uint64(max(v.Int(), -v.Int()))), v.Interface())
	case class == schema.Uint:
		return e.wholeNumber(dst, float64(v.Uint()), isExact(v.Uint()), v.Interface())
	case class == schema.Float:
		return e.value(dst, v.Float())
	case class == schema.String:
		return e.value(dst, v.String())
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return e.value(dst, base64.StdEncoding.EncodeToString(v.Bytes()))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		var identity unsafe.Pointer
		if t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Array { // which a slice of its first array could pass for
			identity = v.UnsafePointer()
		}
		return e.closeValue(e.listValue(dst, v.Len(), identity, func(i int) any { return v.Index(i).Interface() }), tagList, mark)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		m := make(map[string]any, v.Len())
		for key, value := range v.Seq2() {
			m[key.String()] = value.Interface()
		}
		return e.closeValue(e.structValue(dst, m, v.UnsafePointer()), tagStruct, mark)
	}
	return e.fail(fmt.Errorf("a Value holds null, bools, numbers, strings, lists and maps with string keys, and not %v", t))
}

func (e *encoder) numberText(dst unsafe.Pointer, text string) unsafe.Pointer {
	text = cmp.Or(text, "0") // as in JSON
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !json.Valid([]byte(text)) {
		return e.fail(fmt.Errorf("the json.Number %.50q is not a number of JSON that a float64 can hold", text))
	}
	exact := strings.ContainsAny(text, ".eE") || strconv.FormatFloat(x, 'f', 0, 64) == text
	return e.wholeNumber(dst, x, exact, json.Number(text))
}

var (
	stringWord = mem.Unbox("").Type
	floatWord  = mem.Unbox(0.0).Type
	itemSlab   = mem.ElementOf(reflect.TypeFor[any](), false)
)

// value merges the Value from i to end into v.
func (d *decoder) value(i, end int, v any) (any, bool) {
	// Nearly every Value is one record, and most are short.
	if n := end - i; n >= 2 {
		switch tag, x := uint64(mem.Load8(d.base, i)), mem.Load8(d.base, i+1); {
		case tag == tagNumber && n == 9:
			return d.boxedNumber(mem.Load64(d.base, i+1)), true
		case x >= 0x80:
		case tag == tagString && int(x) == n-2:
			return d.boxedText(i+2, n-2)
		case tag == tagBool && n == 2:
			return x != 0, true
		}
	}
	return d.anyValue(i, end, v)
}

func (d *decoder) boxedNumber(bits uint64) any { return mem.Box(floatWord, d.memory.BoxedWord(bits)) }

func (d *decoder) anyValue(i, end int, v any) (_ any, ok bool) {
	for i < end {
		tag, x, next := d.record(i, end)
		if next < 0 {
			return nil, d.malformed(i, end)
		}
		switch ok = true; tag {
		case tagNull:
			v = nil
		case tagNumber:
			v = d.boxedNumber(x)
		case tagString:
			v, ok = d.boxedText(next-int(x), int(x))
		case tagBool:
			v = x != 0
		case tagStruct:
			m, _ := v.(map[string]any)
			v, ok = d.structValue(next-int(x), next, m)
		case tagList:
			list, _ := v.([]any)
			v, ok = d.listValue(next-int(x), next, list)
		default:
			next = d.skip(i, end)
			ok = next >= 0
		}
		if !ok {
			return nil, false
		}
		i = next
	}
	return v, true
}

func (d *decoder) boxedText(i, n int) (any, bool) {
	if n == 0 {
		return "", true
	}
	if d.isShort(i, uint64(n)) && highBits(d.base, i, uint64(n)) == 0 {
		return mem.Box(stringWord, d.memory.BoxedPadded(unsafe.Add(d.base, i), n)), true
	}
	s := mem.String(d.base, i, n)
	if !utf8.ValidString(s) {
		return nil, d.invalidUTF8(i, n)
	}
	return mem.Box(stringWord, d.memory.BoxedString(s)), true
}

func (d *decoder) structValue(i, end int, m map[string]any) (map[string]any, bool) {
	if !d.enter(i) {
		return nil, false
	}
	for i < end {
		if n := d.run(i, end, tagItem); n == 0 {
			i = d.skip(i, end)
		} else if !d.spend(i, n) {
			return nil, false
		} else if i, n = d.valueEntries(i, end, n, &m); n > 0 {
			i = d.remainingEntries(i, end, n, unsafe.Pointer(new(m)), structFields)
		}
		if i < 0 {
			return nil, false
		}
	}
	if d.levels++; m == nil {
		m = map[string]any{}
	}
	return m, true
}

func (d *decoder) listValue(i, end int, list []any) ([]any, bool) {
	if !d.enter(i) {
		return nil, false
	}
	for i < end {
		n := d.run(i, end, tagItem)
		switch {
		case n == 0:
			if i = d.skip(i, end); i < 0 {
				return nil, false
			}
		case !d.spend(i, n):
			return nil, false
		case len(list) == 0:
			list = unsafe.Slice((*any)(d.slabs.Take(itemSlab, n)), n)[:0]
		}
		for list = slices.Grow(list, n); n > 0; n-- {
			_, size, next := d.record(i, end)
			item, ok := d.value(next-int(size), next, nil)
			if !ok {
				d.path = append(d.path, strconv.Itoa(len(list)))
				return nil, false
			}
			list, i = append(list, item), next
		}
	}
	if d.levels++; list == nil {
		list = []any{}
	}
	return list, true
}
