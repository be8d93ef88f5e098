package jsonshadow

import (
	"reflect"
	"strconv"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// Mirrored returns a copy of v in its [Encoding] mirror, or false if v is too deep, as a cycle is.
// It reads only what an encoder would, and nothing of a value that has a method.
func Mirrored(v any) (_ any, ok bool) {
	var mirrored any
	ok = fill(reflect.ValueOf(&mirrored).Elem(), reflect.ValueOf(v), 0)
	return mirrored, ok
}

// fill copies src to the zero value dst, whose type stands for src's.
func fill(dst, src reflect.Value, depth int) (ok bool) {
	depth++
	switch kind := dst.Kind(); {
	case depth > schema.MaxSurveyDepth:
		return false
	case !src.IsValid(), src.Kind() == reflect.Pointer && src.IsNil():
	case dst.Type() == src.Type() && isOwnMirror(src.Type()) && src.CanInterface():
		dst.Set(src)
	case dst.Type() == compat.RawMessage:
	case src.Kind() == reflect.Interface:
		return fill(dst, src.Elem(), depth)
	case kind == reflect.Interface:
		held := reflect.New(Encoding.Type(src.Type())).Elem()
		ok = fill(held, src, depth)
		dst.Set(held)
		return ok
	case kind == reflect.Struct:
		return fillStruct(dst, src, depth)
	case kind == reflect.Array:
		return fillList(dst, src, depth)
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map: // its methods are for decoding
		dst.Set(src)
	case src.IsNil():
	case kind == reflect.Pointer:
		dst.Set(reflect.New(dst.Type().Elem()))
		return fill(dst.Elem(), src.Elem(), depth)
	case kind == reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), src.Len(), src.Len()))
		return fillList(dst, src, depth)
	default:
		return fillMap(dst, src, depth)
	}
	return true
}

func fillList(dst, src reflect.Value, depth int) bool {
	for i := range src.Len() {
		if !fill(dst.Index(i), src.Index(i), depth) {
			return false
		}
	}
	return true
}

func fillMap(dst, src reflect.Value, depth int) bool {
	dst.Set(reflect.MakeMapWithSize(dst.Type(), src.Len()))
	for key, value := range src.Seq2() {
		if key.Type() != dst.Type().Key() { // only a method knows its text
			key = reflect.ValueOf(strconv.Itoa(dst.Len()))
		}
		member := reflect.New(dst.Type().Elem()).Elem()
		if !fill(member, value, depth) {
			return false
		}
		dst.SetMapIndex(key, member)
	}
	return true
}

func fillStruct(dst, src reflect.Value, depth int) bool {
	for _, f := range fieldsOf(src.Type()) {
		value, err := src.FieldByIndexErr(f.Index)
		if err != nil { // it lies behind a nil pointer
			continue
		}
		place := fieldToFill(dst, f.Index)
		if place.IsValid() && !fill(place, value, depth) {
			return false
		}
	}
	return true
}

// fieldToFill follows an index sequence in the mirror v, and allocates the embedded structs on the way.
// It returns the zero Value if the mirror leaves the field out.
func fieldToFill(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		if v.Kind() != reflect.Struct || v.Type().Name() != "" || v.Type().Field(i).Tag == leftOut {
			return reflect.Value{}
		}
		v = v.Field(i)
	}
	return v
}
