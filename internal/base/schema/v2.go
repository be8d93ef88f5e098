package schema

import (
	"reflect"
	"strings"
)

// This file has what both directions must know of encoding/json/v2's view of a type.

// ResolveV2 returns the fields of the struct type t as encoding/json/v2 finds them, if that accepts their tags.
// It returns nil if t has a corner that the engines leave to the standard library.
func ResolveV2(t reflect.Type) *Struct {
	s := Resolve(t, Rules{Key: "json", V2: true})
	if s.Format || len(s.CatchAll) > 1 {
		return nil
	}
	for _, f := range s.CatchAll {
		if len(f.Via) > 0 || f.Type.Kind() == reflect.Pointer {
			return nil
		}
	}
	s.Err = nil // the key brisk means nothing here
	for i := range s.Fields {
		f := &s.Fields[i]
		f.Options = Options{}
		if f.Sealed || f.String && !isPlainNumber(f.Type) || IsOptional(f.Type) {
			return nil
		}
		for _, link := range f.Via {
			if link.Sealed {
				return nil
			}
		}
	}
	return s
}

// isPlainNumber reports whether t is a number without methods, or points to one.
func isPlainNumber(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	class := ClassOf(t)
	return (class == Int || class == Uint || class == Float) && !HasCodecMethods(t) && t != Duration
}

// IsPlainKey reports whether a map's key of type t is a string or an integer, with no rules of its own.
func IsPlainKey(t reflect.Type) bool {
	class := ClassOf(t)
	return (class == String || class == Int || class == Uint) && !HasCodecMethods(t) && t != Duration
}

// IsBase64InV2 reports whether t is a slice or an array of the predeclared byte.
func IsBase64InV2(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem() == reflect.TypeFor[byte]()
}

// AppendLoose is AppendFolded for encoding/json/v2, which also passes over dashes and underscores.
func AppendLoose(dst []byte, name string) []byte {
	for {
		i := strings.IndexAny(name, "-_")
		if i < 0 {
			return AppendFolded(dst, name)
		}
		dst, name = AppendFolded(dst, name[:i]), name[i+1:]
	}
}

// LooseNames returns the indices of the fields that match other spellings of their names, by the form that
// AppendLoose gives. byDefault says whether a field with no case option is among them.
func (s *Struct) LooseNames(byDefault bool) map[string][]int {
	names := map[string][]int{}
	for i, f := range s.Fields {
		if f.CaseIgnore || byDefault && !f.CaseStrict {
			name := string(AppendLoose(nil, f.Name))
			names[name] = append(names[name], i)
		}
	}
	return names
}
