package web

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A guard stands before a format that the program offers without having named it. The client picks
// the format, and mustn't get around what a type hides or refuses in JSON by picking another.
// A nil guard lets everything through.
type guard struct {
	format *format.Format
	option string // the method of Config that names it
	// method says what the format calls in place of going through a value of type t.
	method func(t reflect.Type, way schema.Direction) method
	// rows says that it calls no method of the outermost struct.
	rows           bool
	checksRequired bool

	encoding, decoding mem.Memo[*finding]
}

// A method is the sort of method that writes or reads a type.
type method int

const (
	noMethod   method = iota
	textMethod        // which several formats share
	ownMethod         // of one format
)

func textMethodOf(t reflect.Type, way schema.Direction) method {
	if way == schema.Decoding && schema.Has(t, schema.TextUnmarshaler) ||
		way == schema.Encoding && (schema.Has(t, schema.TextMarshaler) || schema.Has(t, schema.TextAppender)) {
		return textMethod
	}
	return noMethod
}

func jsonMethod(t reflect.Type, way schema.Direction) method {
	if way == schema.Decoding && (schema.Has(t, schema.JSONUnmarshaler) || schema.Has(t, compat.UnmarshalerFrom)) ||
		way == schema.Encoding && (schema.Has(t, schema.JSONMarshaler) || schema.Has(t, compat.MarshalerTo) || schema.Appends(t, true)) {
		return ownMethod
	}
	return textMethodOf(t, way)
}

// A finding is what a type alone tells a guard.
type finding struct {
	err error
	// dynamic says that the type leads to an interface, and fields which of a struct's do.
	dynamic bool
	fields  [][]int
}

// checkType returns an error if the format would get around something in t.
func (g *guard) checkType(t reflect.Type, way schema.Direction) error {
	if g == nil {
		return nil
	}
	return g.find(t, way).err
}

func (g *guard) find(t reflect.Type, way schema.Direction) *finding {
	findings := &g.encoding
	if way == schema.Decoding {
		findings = &g.decoding
	}
	return findings.Load(t, func(t reflect.Type) *finding { return g.examine(t, way) })
}

// examine is find without its memo.
func (g *guard) examine(t reflect.Type, way schema.Direction) *finding {
	s := search{guard: g, way: way}
	if why := s.bypass(t, g.rows); why != "" {
		s.err = fmt.Errorf("web: %s is not offered for %v, since %s; to offer it all the same, use Config.%s", g.format.Name, t, why, g.option)
	} else if s.dynamic && t.Kind() == reflect.Struct {
		for _, f := range schema.Resolve(t, g.format.Rules).Fields {
			inner := search{guard: g, way: way}
			if inner.bypass(f.Type, false); inner.dynamic {
				s.fields = append(s.fields, f.Index)
			}
		}
	}
	return &s.finding
}

// A search goes through the types that one leads to.
type search struct {
	*guard
	finding
	way schema.Direction
}

// bypass says what the format would get around in t, or returns "".
func (s *search) bypass(t reflect.Type, isRow bool) string {
	for part, enter := range schema.Walk(place{t, isRow}) {
		if why := s.bypassAt(part.Type, part.isRow, enter); why != "" {
			return why
		}
	}
	return ""
}

// A place is a type, and whether it is the outermost struct of a format of rows or leads to that.
type place struct {
	reflect.Type
	isRow bool
}

// bypassAt is bypass for t alone. It enters the parts of t that the format goes through.
func (s *search) bypassAt(t reflect.Type, isRow bool, enter func(...place)) string {
	if t.Kind() == reflect.Interface || schema.IsMasked(t) {
		s.dynamic = true
		return ""
	}
	inJSON, here := jsonMethod(t, s.way), noMethod
	if !isRow {
		here = s.method(t, s.way)
	}
	switch {
	case schema.IsOptional(t) || inJSON == noMethod && here == noMethod:
	case schema.IsPure(t) || inJSON == textMethod && here == textMethod:
		return ""
	case here == noMethod:
		return fmt.Sprintf("it doesn't call the method that JSON does of %v", t)
	case t.Kind() == reflect.Struct && len(schema.Resolve(t, schema.Rules{}).Fields) > 0:
		// A record's binary form is often meant for storage.
		return fmt.Sprintf("it calls a method of %v that JSON doesn't", t)
	default:
		return "" // such as a UUID or a decimal
	}
	if t.Kind() == reflect.Map {
		enter(place{Type: t.Key()})
	}
	if elem := schema.ElemOf(t); elem != nil {
		enter(place{elem, isRow})
	} else if t.Kind() == reflect.Struct {
		return s.bypassInFields(t, enter)
	}
	return ""
}

func (s *search) bypassInFields(t reflect.Type, enter func(...place)) string {
	inJSON := schema.Resolve(t, schema.JSON)
	for _, f := range schema.Resolve(t, s.format.Rules).Fields {
		declared := t.FieldByIndex(f.Index)
		if s.format.Tags == format.NumberTags && (!f.Named || f.Name == "unknown") {
			continue // it has no number
		}
		if !isAmong(t, f.Index, inJSON.Fields) && !isAmong(t, f.Index, inJSON.CatchAll) {
			return fmt.Sprintf("it has the field %s of %v, which JSON lacks", declared.Name, t)
		}
		if f.Options.Required && s.way == schema.Decoding && !s.checksRequired {
			return fmt.Sprintf("it can't require the field %s of %v", declared.Name, t)
		}
		enter(place{Type: f.Type})
	}
	return ""
}

// isAmong reports whether t's field at index is one of JSON's fields. An embedded struct may be one
// field in one format, and several in the other.
func isAmong(t reflect.Type, index []int, fields []schema.Field) bool {
	for n := range index {
		if t.FieldByIndex(index[:n+1]).Tag.Get("json") == "-" {
			return false
		}
	}
	return slices.ContainsFunc(fields, func(f schema.Field) bool {
		n := min(len(index), len(f.Index))
		return slices.Equal(index[:n], f.Index[:n])
	})
}
