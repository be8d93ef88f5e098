package prototest

import (
	"fmt"
	"math"
	"reflect"
)

// Diff returns the path of the first difference between a and b, or "".
// It tells -0 from 0, but neither one NaN from another nor nil from empty.
func Diff(a, b any) string { return diff(reflect.ValueOf(a), reflect.ValueOf(b)) }

func diff(a, b reflect.Value) string {
	if a.IsValid() != b.IsValid() || a.IsValid() && a.Type() != b.Type() {
		return fmt.Sprintf(": %v and %v", a, b)
	}
	same := true
	switch a.Kind() {
	case reflect.Invalid:
	case reflect.Pointer, reflect.Interface:
		return diff(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if d := diff(a.Field(i), b.Field(i)); d != "" {
				return "." + a.Type().Field(i).Name + d
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		if same = a.Len() == b.Len(); same {
			return diffElements(a, b)
		}
	case reflect.Float32, reflect.Float64:
		x, y := a.Float(), b.Float()
		same = math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
	default:
		same = a.Equal(b)
	}
	if same {
		return ""
	}
	return fmt.Sprintf(": %#v and %#v", a, b)
}

func diffElements(a, b reflect.Value) string {
	for key, elem := range a.Seq2() {
		var other reflect.Value
		if a.Kind() == reflect.Map {
			other = b.MapIndex(key)
		} else {
			other = b.Index(int(key.Int()))
		}
		if d := diff(elem, other); d != "" {
			return fmt.Sprintf("[%#v]%s", key, d)
		}
	}
	return ""
}
