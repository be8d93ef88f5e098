package schema

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Direction is encoding or decoding.
type Direction bool

// The directions.
const (
	Encoding Direction = false
	Decoding Direction = true
)

// MaxSurveyDepth is the depth beyond which a value is TooDeep.
const MaxSurveyDepth = 1000

// Survey returns the traits of v's type, and of the values that its interfaces hold. It reads only
// what an encoder would, since the rest may be under a lock that it doesn't hold.
func Survey(v any) Traits {
	var s surveyor
	s.visitBoxed(reflect.ValueOf(v), 0)
	return s.all
}

type surveyor struct{ all Traits }

// visitBoxed is visit for the value of an interface, which may be a case of a union.
func (s *surveyor) visitBoxed(v reflect.Value, depth int) {
	if v.IsValid() && CasesOf(v.Type()) != nil {
		s.all |= OptedIn
	}
	s.visit(v, depth)
}

// visit reports whether there is more to find out.
func (s *surveyor) visit(v reflect.Value, depth int) bool {
	if !v.IsValid() {
		return true
	}
	own := TraitsOf(v.Type())
	if s.all |= own; depth > MaxSurveyDepth {
		s.all |= TooDeep
	}
	if own&Dynamic != 0 && s.goesOn() && !s.hasMethod(v) {
		s.within(v, depth+1)
	}
	return s.goesOn()
}

func (s *surveyor) goesOn() bool { return s.all&(OptedIn|TooDeep) == 0 }

// hasMethod reports whether v is left to a method of its own.
func (s *surveyor) hasMethod(v reflect.Value) bool {
	t := v.Type()
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || IsOptional(t) {
		return false
	}
	return EncodesItself(t) && (v.CanAddr() || Offers(t, OnValue, jsonWriters...))
}

func (s *surveyor) within(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Interface:
		s.visitBoxed(v.Elem(), depth)
	case reflect.Pointer:
		s.visit(v.Elem(), depth)
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && s.visit(v.Index(i), depth); i++ {
		}
	case reflect.Map:
		for members := v.MapRange(); members.Next() && s.visit(members.Key(), depth) && s.visit(members.Value(), depth); {
		}
	case reflect.Struct:
		for _, index := range dynamicFields.Load(v.Type(), findDynamicFields) {
			inner, _ := v.FieldByIndexErr(index) // behind a nil pointer, it is no valid value
			s.visit(inner, depth)
		}
	}
}

var dynamicFields mem.Memo[[][]int]

// findDynamicFields returns the index sequences of the fields of t that lead to an interface.
func findDynamicFields(t reflect.Type) (all [][]int) {
	if IsOptional(t) {
		return [][]int{{1}}
	}
	s := Resolve(t, JSON)
	for _, f := range append(s.Fields, s.CatchAll...) {
		if TraitsOf(f.Type)&Dynamic != 0 {
			all = append(all, f.Index)
		}
	}
	return all
}
