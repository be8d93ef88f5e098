package bypass

import (
	"errors"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// CheckValue is CheckType for a value that is to be encoded, and for those that its interfaces hold.
func (g *Guard) CheckValue(v any) error {
	if g.isJSON && v != nil {
		return g.CheckType(reflect.TypeOf(v), schema.Encoding)
	}
	return g.visitAny(v, 0)
}

var errTooDeep = errors.New("brisk: the value is cyclic, or nested too deep")

// maxVisitDepth is past the codecs' own bound, each of whose levels may be an interface, a pointer and a struct.
const maxVisitDepth = 40_000

// visitAny is visit with no reflection for what interfaces usually hold.
func (g *Guard) visitAny(v any, depth int) (err error) {
	if depth++; depth > maxVisitDepth {
		return errTooDeep
	}
	switch v := v.(type) {
	case nil, string, bool, int, int64, float64:
	case []any:
		for i := 0; err == nil && i < len(v); i++ {
			err = g.visitAny(v[i], depth)
		}
	case map[string]any:
		for _, member := range v {
			if err = g.visitAny(member, depth); err != nil {
				break
			}
		}
	default:
		return g.visit(reflect.ValueOf(v), depth)
	}
	return err
}

func (g *Guard) visit(v reflect.Value, depth int) (err error) {
	if !v.IsValid() {
		return nil
	} else if depth++; depth > maxVisitDepth {
		return errTooDeep
	} else if v.Kind() == reflect.Interface && v.CanInterface() {
		return g.visitAny(v.Interface(), depth)
	} else if v.Kind() == reflect.Interface {
		return g.visit(v.Elem(), depth)
	}
	found := g.find(v.Type(), schema.Encoding)
	if found.err != nil || !found.dynamic {
		return found.err
	}
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer:
		return g.visit(v.Elem(), depth)
	case t.Kind() == reflect.Map:
		for m := v.MapRange(); err == nil && m.Next(); {
			if err = g.visit(m.Value(), depth); err == nil && t.Key().Kind() != reflect.String {
				err = g.visit(m.Key(), depth)
			}
		}
	case t.Kind() != reflect.Struct:
		for i := 0; err == nil && i < v.Len(); i++ {
			err = g.visit(v.Index(i), depth)
		}
	case schema.IsOptional(t):
		return g.visit(v.Field(1), depth)
	case schema.IsMasked(t):
		return g.visit(v.Field(0).Field(1), depth)
	default:
		for i := 0; err == nil && i < len(found.fields); i++ {
			field, _ := v.FieldByIndexErr(found.fields[i]) // behind a nil pointer, it is no valid value
			err = g.visit(field, depth)
		}
	}
	return err
}
