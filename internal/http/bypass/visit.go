package bypass

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// CheckValue is CheckType for a value that is to be encoded, and for those that its interfaces hold.
func (g *Guard) CheckValue(v any) error {
	if g.isJSON && v != nil {
		return g.CheckType(reflect.TypeOf(v), schema.Encoding)
	}
	return visitor{g, schema.Encoding}.visitAny(v, 0)
}

// CheckDecoded returns a *ValueError if target, which has passed CheckTarget and has been decoded
// into, holds a value that JSON would not have read.
func (g *Guard) CheckDecoded(target any) error {
	if held, ok := target.(*any); ok && held != nil {
		target = *held
	}
	if !g.judgesValues {
		return nil
	}
	return visitor{g, schema.Decoding}.visit(reflect.ValueOf(target), 0)
}

// A ValueError is about a value that doesn't come back from its JSON. It leaves out the value, which may be a secret.
type ValueError struct {
	Pointer string // to the value, or to the map that has it
	format  string
	typ     reflect.Type
}

func (e *ValueError) Error() string {
	const text = "brisk: %s is refused for the %v at %.200q, which doesn't come back from its JSON; if that is meant, give that type the method AllowAllFormats()"
	return fmt.Sprintf(text, e.format, e.typ, e.Pointer)
}

// within adds a step to the start of a ValueError's pointer, and passes err on.
func within(err error, step func() string) error {
	const longest = 1000 // so that a deep value's pointer doesn't take quadratic time
	if e, ok := err.(*ValueError); ok {
		e.Pointer = jsonpointer.Step(step()) + e.Pointer[:min(len(e.Pointer), longest)]
	}
	return err
}

// nameOf returns the name in JSON of the field of t at index.
func nameOf(t reflect.Type, index []int) string {
	if twin := twinOf(t, index, schema.Resolve(t, schema.JSON).Fields); twin != nil {
		return twin.Name
	}
	return t.FieldByIndex(index).Name
}

// A visitor goes through a value that is to be encoded, or that has been decoded.
type visitor struct {
	*Guard
	way schema.Direction
}

var errTooDeep = errors.New("brisk: the value is cyclic, or nested too deep")

// maxVisitDepth is past the codecs' own bound, each of whose levels may be an interface, a pointer and a struct.
const maxVisitDepth = 40_000

// visitAny is visit with no reflection for what interfaces usually hold.
func (g visitor) visitAny(v any, depth int) (err error) {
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

func (g visitor) visit(v reflect.Value, depth int) (err error) {
	if !v.IsValid() {
		return nil
	} else if depth++; depth > maxVisitDepth {
		return errTooDeep
	} else if v.Kind() == reflect.Interface && v.CanInterface() {
		return g.visitAny(v.Interface(), depth)
	} else if v.Kind() == reflect.Interface {
		return g.visit(v.Elem(), depth)
	}
	found := g.find(v.Type(), g.way)
	if found.err != nil || !found.dynamic {
		return found.err
	}
	switch t := v.Type(); {
	case found.byValue:
		if !found.admits(v, g.way) {
			return &ValueError{format: g.name, typ: t}
		}
	case t.Kind() == reflect.Pointer:
		return g.visit(v.Elem(), depth)
	case t.Kind() == reflect.Map:
		for m := v.MapRange(); err == nil && m.Next(); {
			if err = g.visit(m.Value(), depth); err == nil && t.Key() != reflect.TypeFor[string]() {
				err = g.visit(m.Key(), depth)
			}
		}
		if e, ok := err.(*ValueError); ok {
			e.Pointer = ""
		}
	case t.Kind() != reflect.Struct:
		for i := 0; err == nil && i < v.Len(); i++ {
			err = within(g.visit(v.Index(i), depth), func() string { return strconv.Itoa(i) })
		}
	case schema.IsOptional(t):
		return g.visit(mem.Settable(mem.CopyOf(v).Field(1)), depth)
	case schema.IsMasked(t):
		return g.visit(mem.Settable(mem.CopyOf(v).Field(0).Field(1)), depth)
	default:
		for i := 0; err == nil && i < len(found.fields); i++ {
			field, _ := v.FieldByIndexErr(found.fields[i]) // behind a nil pointer, it is no valid value
			err = within(g.visit(field, depth), func() string { return nameOf(t, found.fields[i]) })
		}
	}
	return err
}
