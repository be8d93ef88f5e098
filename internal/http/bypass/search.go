package bypass

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A search goes through the types that one leads to.
type search struct {
	*Guard
	finding
	way  schema.Direction
	root reflect.Type // which the finding is about
}

// A place is a type, and whether it is the outermost struct of a format of rows or leads to that.
type place struct {
	reflect.Type
	isRow bool
}

const howToAllow = "; if that is meant, give that type the method AllowAllFormats()"

// bypass says what the format would get around in t, or returns "".
func (s *search) bypass(t reflect.Type, isRow bool) string {
	for part, enter := range schema.Walk(place{t, isRow}) {
		if s.Serves(part.Type) {
			continue
		}
		if s.claims(part.Type) {
			return fmt.Sprintf("it doesn't call the JSON methods of %v", part.Type) + howToAllow
		}
		if isGenerated(part.Type) && (!s.isJSON || jsonMethod(part.Type, s.way) == noMethod) {
			return fmt.Sprintf("%v is or embeds a generated Protobuf message, which needs a codec for such messages", part.Type)
		}
		if why := s.bypassAt(part, enter); why != "" {
			return why + howToAllow
		}
	}
	return ""
}

// isGenerated reports whether t is a message of protoc-gen-go, whose json tags are not its names in JSON.
// Those of gogo's generators, as in Kubernetes, are written for encoding/json.
func isGenerated(t reflect.Type) bool {
	_, ok := reflect.PointerTo(t).MethodByName("ProtoReflect")
	return ok
}

// optsOut reports whether t's own methods and tags need not hold in every format.
func optsOut(t reflect.Type) bool {
	return schema.Declares(t, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AllowAllFormats") })
}

// bypassAt is bypass for one type alone. It enters the parts that the format goes through.
func (s *search) bypassAt(at place, enter func(...place)) string {
	t := at.Type
	if t.Kind() == reflect.Interface || schema.IsMasked(t) {
		// To go through every value would slow the usual format. Decoding puts only plain types in an interface.
		s.dynamic = s.dynamic || !s.isJSON && s.way == schema.Encoding
		return ""
	}
	if !schema.IsOptional(t) {
		inJSON, here := jsonMethod(t, s.way), noMethod
		if s.isJSON {
			here = inJSON
		} else if !at.isRow {
			here = s.method(t, s.way)
		}
		if schema.IsPure(t) && (inJSON != noMethod || here != noMethod) {
			return ""
		}
		if !s.isJSON && !optsOut(t) {
			why := compareMethods(t, s.way, inJSON, here)
			if why != "" && s.judgesValues && isJudgedByValue(t, s.way) {
				s.dynamic = s.dynamic || !takesAnyBytes(t)
				s.byValue = t == s.root
				return ""
			} else if why != "" {
				return why
			}
		}
		if here != noMethod {
			return ""
		}
	}
	if t.Kind() == reflect.Map {
		enter(place{Type: t.Key()})
	}
	if elem := schema.ElemOf(t); elem != nil {
		enter(place{elem, at.isRow})
	} else if t.Kind() == reflect.Struct {
		return s.bypassInFields(t, enter)
	}
	return ""
}

func (s *search) bypassInFields(t reflect.Type, enter func(...place)) string {
	inJSON := schema.Resolve(t, schema.JSON)
	jsonFields := slices.Concat(inJSON.Fields, inJSON.CatchAll)
	for _, f := range schema.Resolve(t, s.rules).Fields {
		if !s.has(f) {
			continue
		}
		enter(place{Type: f.Type})
		if s.isJSON || optsOut(t) || optsOut(declarer(t, f.Index)) {
			continue
		}
		name := t.FieldByIndex(f.Index).Name
		switch twin := twinOf(t, f.Index, jsonFields); {
		case twin == nil:
			return fmt.Sprintf("it has the field %s of %v, which JSON lacks", name, t)
		case twin.Format || !s.appliesForms && narrows(f.Options.Form, s.way):
			return fmt.Sprintf("it doesn't apply the format tag on the field %s of %v", name, t)
		case f.Options.Required && s.way == schema.Decoding && !s.checksRequired:
			return fmt.Sprintf("it can't require the field %s of %v", name, t)
		}
	}
	return ""
}

// declarer returns t, or the struct embedded in it, that declares the field at index.
func declarer(t reflect.Type, index []int) reflect.Type {
	if len(index) == 1 {
		return t
	}
	return schema.Indirect(t.FieldByIndex(index[:len(index)-1]).Type)
}

// twinOf returns the one of JSON's fields that t's field at index is, or nil. An embedded struct may be
// one field in one format, and several in the other.
func twinOf(t reflect.Type, index []int, fields []schema.Field) *schema.Field {
	for n := range index {
		if t.FieldByIndex(index[:n+1]).Tag.Get("json") == "-" {
			return nil
		}
	}
	var twin *schema.Field
	within := 0
	for i, f := range fields {
		n := min(len(index), len(f.Index))
		if slices.Equal(index[:n], f.Index[:n]) {
			if n == len(f.Index) {
				return &fields[i]
			}
			twin = &schema.Field{} // the struct's own fields are checked in their turn
			within++
		}
	}
	if twin != nil && within < len(schema.Resolve(schema.Indirect(t.FieldByIndex(index).Type), schema.JSON).Fields) {
		return nil // JSON hides some of them behind fields of t
	}
	return twin
}

// narrows reports whether a form writes less than the whole value, or reads fewer than all values.
func narrows(form schema.Form, way schema.Direction) bool {
	const nanoseconds = 9
	switch form.Kind {
	case schema.Fixed:
		return way == schema.Encoding
	case schema.UnixTime:
		return way == schema.Encoding && form.Digits < nanoseconds
	case schema.TimeLayout: // time.Parse takes a fraction after any seconds
		return form.Layout != time.RFC3339Nano && (form.Layout != time.RFC3339 || way == schema.Encoding)
	}
	return false
}
