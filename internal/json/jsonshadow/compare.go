// Package jsonshadow finds where the results of brisk and encoding/json differ.
package jsonshadow

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Finding is the first place where two results differ.
type Finding struct {
	Reason          string
	Path, BlindPath string // the second has * for each name that may come from the payload
	Own, Standard   string // what each has there
}

// Errors compares two errors, and returns nil if they agree.
func Errors(own, standard error) *Finding {
	f := &Finding{Own: fmt.Sprint(own), Standard: fmt.Sprint(standard)}
	if reflect.TypeOf(own) != reflect.TypeOf(standard) {
		f.Reason = fmt.Sprintf("the errors are %T and %T", own, standard)
	} else if f.Reason = "the errors have different messages"; f.Own == f.Standard {
		return nil
	}
	return f
}

// Texts compares the JSON of a value of the type t, which may be nil.
func Texts(own, standard []byte, t reflect.Type) *Finding {
	if bytes.Equal(own, standard) {
		return nil
	}
	at := 0
	for at < min(len(own), len(standard)) && own[at] == standard[at] {
		at++
	}
	around := func(text []byte) string {
		const context = 40
		return string(text[max(at-context, 0):min(at+context, len(text))])
	}
	f := &Finding{Reason: fmt.Sprintf("the output differs at byte %d", at), Own: around(own), Standard: around(standard)}
	var text jsonscan.Text
	if text.Load(standard, true); text.Valid(0) {
		f.Path = text.Pointer(0, at)
		f.BlindPath = blind(jsonscan.Path(f.Path), t)
	}
	return f
}

// blind keeps the names of a path that its type alone explains: fields and indices.
func blind(path jsonscan.Path, t reflect.Type) (out string) {
	for path != "" {
		var name string
		name, path = path.Cut()
		for t != nil && t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		shown, holder := "*", t
		switch t = nil; {
		case holder == nil || schema.EncodesItself(holder):
		case holder.Kind() == reflect.Struct:
			fields := fieldsOf(holder)
			if i := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Name == name }); i >= 0 {
				shown, t = name, fields[i].Type
			}
		case holder.Kind() == reflect.Map:
			t = holder.Elem()
		case holder.Kind() == reflect.Slice || holder.Kind() == reflect.Array:
			shown, t = name, holder.Elem()
		}
		out += jsonpointer.Step(shown)
	}
	return out
}

var resolved mem.Memo[[]schema.Field]

// fieldsOf returns the members of the struct t.
func fieldsOf(t reflect.Type) []schema.Field {
	return resolved.Load(t, func(t reflect.Type) []schema.Field { return schema.Resolve(t, schema.JSON).Fields })
}

var undecodable = []reflect.Kind{reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer}

// Values compares two decoded values of one type.
func Values(own, standard reflect.Value) *Finding {
	switch kind := own.Kind(); {
	case !own.IsValid() || !standard.IsValid() || own.Type() != standard.Type():
		if !own.IsValid() && !standard.IsValid() {
			return nil
		}
	case slices.Contains(undecodable, kind) && !schema.HasCodecMethods(own.Type()):
		return nil
	case schema.ClassOf(own.Type()) == schema.Float:
		if math.Float64bits(own.Float()) == math.Float64bits(standard.Float()) {
			return nil
		}
	case schema.HasCodecMethods(own.Type()), kind != reflect.Struct && kind != reflect.Interface && schema.ElemOf(own.Type()) == nil:
		if !own.CanInterface() || reflect.DeepEqual(own.Interface(), standard.Interface()) {
			return nil
		}
	case kind == reflect.Pointer, kind == reflect.Interface:
		return Values(own.Elem(), standard.Elem())
	case kind == reflect.Struct:
		return fields(own, standard)
	case own.Len() != standard.Len() || kind != reflect.Array && own.IsNil() != standard.IsNil():
	case kind == reflect.Map:
		return members(own, standard)
	default:
		return elements(own, standard)
	}
	return &Finding{Reason: "the decoded values differ", Own: show(own), Standard: show(standard)}
}

func show(v reflect.Value) string { return fmt.Sprintf("%.200s", fmt.Sprintf("%+v", v)) }

func (f *Finding) within(name, shown string) *Finding {
	f.Path, f.BlindPath = jsonpointer.Step(name)+f.Path, jsonpointer.Step(shown)+f.BlindPath
	return f
}

func fields(own, standard reflect.Value) *Finding {
	for _, field := range fieldsOf(own.Type()) {
		// Behind a nil pointer, the field is no valid value.
		a, _ := own.FieldByIndexErr(field.Index)
		b, _ := standard.FieldByIndexErr(field.Index)
		if f := Values(a, b); f != nil {
			return f.within(field.Name, field.Name)
		}
	}
	return nil
}

func elements(own, standard reflect.Value) *Finding {
	for i := range own.Len() {
		if f := Values(own.Index(i), standard.Index(i)); f != nil {
			return f.within(strconv.Itoa(i), strconv.Itoa(i))
		}
	}
	return nil
}

func members(own, standard reflect.Value) *Finding {
	key := own.Type().Key()
	// Keys such as times and pointers may be equal in every way but ==, so only their text can pair them.
	var byText map[string]reflect.Value
	if class := schema.ClassOf(key); class == schema.Other || class == schema.Float {
		byText = map[string]reflect.Value{}
		for k, v := range standard.Seq2() {
			byText[keyText(k)] = v
		}
	}
	for k, v := range own.Seq2() {
		other := standard.MapIndex(k)
		if !other.IsValid() && byText != nil {
			other = byText[keyText(k)]
		}
		if f := Values(v, other); f != nil {
			return f.within(keyText(k), "*")
		}
	}
	return nil
}

func keyText(k reflect.Value) string { return fmt.Sprint(reflect.Indirect(k)) }
