package msgpacktype

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
)

var rules = format.MessagePack.Rules

func describeStruct(t reflect.Type) Type {
	s := schema.Resolve(t, rules)
	if s.Err != nil {
		return Type{Err: s.Err}
	}
	if inner, ok := wrapped(t); ok {
		return Type{Kind: Wrapper, Elem: inner.Type, Offset: int(inner.Offset)}
	}
	if why := loss(t, s.Fields); why != "" {
		return Type{Err: unsupported(t, why+`; add marshaling methods, or tag the field msgpack:"-"`)}
	}
	if why := cmp.Or(unhonoured(t, s.Fields), crossedName(t, s.Fields)); why != "" {
		return Type{Err: unsupported(t, why)}
	}
	marker := markerOptions(t)
	for i := range s.Fields {
		f := &s.Fields[i]
		f.OmitEmpty = f.OmitEmpty || slices.Contains(marker, "omitempty")
	}
	d := Type{Kind: Struct, Fields: s.Fields}
	d.AsArray = slices.ContainsFunc(marker, func(option string) bool { return option == "as_array" || option == "asArray" || option == "toarray" })
	d.Aliases, d.Disputed = aliasesOf(t, s.Fields)
	return d
}

func tagOf(f reflect.StructField) string {
	text, _ := rules.TagOf(f.Tag)
	return text
}

// ownTagOf is tagOf, but passes over a json tag.
func ownTagOf(f reflect.StructField) string {
	text, key := rules.TagOf(f.Tag)
	if key == rules.Fallback {
		return ""
	}
	return text
}

func optionsOf(tag string) []string { return strings.Split(tag, ",")[1:] }

// isPromoted reports whether f is embedded, with no tag that names it or leaves it out.
func isPromoted(f reflect.StructField) bool {
	name, _, _ := strings.Cut(tagOf(f), ",")
	options := optionsOf(ownTagOf(f))
	inline := name == "" || slices.Contains(options, "inline") || slices.Contains(options, "flatten")
	return f.Anonymous && inline && !slices.Contains(options, "noinline")
}

// holdsData reports whether anything would be missed if f weren't written.
func holdsData(f reflect.StructField) bool {
	return f.Type.Size() > 0 && f.Name != "_" && ownTagOf(f) != "-" && !isMarker(f) && !isLock(f.Type)
}

func isLock(t reflect.Type) bool {
	t = schema.Indirect(t)
	return t.PkgPath() == "sync" && t.Name() != "Map"
}

// hasOwnForm reports whether t is written or read other than by its kind, in any format.
func hasOwnForm(t reflect.Type) bool { return offered(t)&^Msgp != 0 || hasJSONForm(t) }

func hasJSONForm(t reflect.Type) bool {
	return schema.Has(t, schema.JSONMarshaler) || schema.Appends(t, true)
}

// wrapped returns the field of a struct that only embeds one type for the sake of its methods.
func wrapped(t reflect.Type) (inner reflect.StructField, ok bool) {
	for f := range t.Fields() {
		if holdsData(f) || f.IsExported() && f.Type.Size() == 0 {
			if ok {
				return inner, false
			}
			inner, ok = f, true
		}
	}
	return inner, ok && isPromoted(inner) && (offered(schema.Indirect(inner.Type)) != 0 || isOurs(schema.Indirect(inner.Type)))
}

func isOurs(t reflect.Type) bool {
	return special[t] != Unsupported || schema.IsOptional(t) || schema.IsMasked(t)
}

// loss says how writing the fields of t would lose data that its author can't have meant to hide.
func loss(t reflect.Type, fields []schema.Field) string {
	if isLock(t) {
		return ""
	}
	// The type's own JSON method can reach into the structs that it embeds.
	writesJSON := hasJSONForm(t) && schema.Declares(t, findMarshalJSON) || schema.Appends(t, true)
	seen := map[reflect.Type]bool{}
	var walk func(s reflect.Type, strict bool) string
	walk = func(s reflect.Type, strict bool) string {
		seen[s] = true
		for f := range s.Fields() {
			inner, why := schema.Indirect(f.Type), ""
			switch {
			case !holdsData(f):
			case isPromoted(f) && uncallableMethod(inner) != "" && offered(inner)&Msgp != Msgp:
				why = fmt.Sprintf("the form that the method %s gives the embedded %v would be lost", uncallableMethod(inner), inner)
			case isPromoted(f) && inner.Kind() == reflect.Struct:
				if !seen[inner] {
					why = walk(inner, strict && len(fields) == 0 || hasOwnForm(inner))
				}
			case !f.IsExported() && (!f.Anonymous || inner.Kind() != reflect.Struct):
				if strict && (tagOf(f) != "-" || hasOwnForm(s)) || writesJSON && f.PkgPath == t.PkgPath() {
					why = fmt.Sprintf("the unexported field %s of %v would be lost", f.Name, s)
				}
			case tagOf(f) == "-" && (writesJSON || hasJSONForm(s)):
				why = fmt.Sprintf("the field %s of %v, which MarshalJSON may write, would be lost", f.Name, s)
			}
			if why != "" {
				return why
			}
		}
		return ""
	}
	return walk(t, len(fields) == 0 || writesJSON)
}

func findMarshalJSON(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalJSON") }

// isMarker reports whether f is there for its tag, which is about the whole struct. The names are
// those of vmihailenco/msgpack and of ugorji/go/codec.
func isMarker(f reflect.StructField) bool { return f.Name == "_msgpack" || f.Name == "_struct" }

// markerOptions returns the options of t's markers. That of an embedded struct says nothing about the struct around it.
func markerOptions(t reflect.Type) (options []string) {
	for f := range t.Fields() {
		if isMarker(f) {
			options = append(options, optionsOf(tagOf(f))...)
		}
	}
	return options
}

// unhonoured says which option of another library t has that would make a difference there, and makes none here.
func unhonoured(t reflect.Type, fields []schema.Field) string {
	for _, option := range markerOptions(t) {
		if option == "int" || option == "uint" || option == "float" {
			return fmt.Sprintf("the option %q of its marker asks for keys that are numbers", option)
		}
	}
	for _, f := range fields {
		declared := t.FieldByIndex(f.Index)
		for _, option := range optionsOf(ownTagOf(declared)) {
			if option == "intern" || option == "extension" || strings.HasPrefix(option, "limit=") {
				return fmt.Sprintf("the option %q of its field %s is for another library; remove it", option, declared.Name)
			}
		}
	}
	return ""
}
