package xmlstream_test

import (
	"encoding"
	"encoding/xml"
	"reflect"
	"slices"
	"strings"
	"time"
)

// The differential tests leave out the elements on which xmlstream may depart from encoding/xml on
// purpose. This file finds those from the type and the element alone, and errs on the side of leaving out.

// mayDepart reports whether e, read into a t, has inline markup, blank numbers, or names that compete for a field.
func mayDepart(t reflect.Type, e tree) bool {
	t = unwrapped(t)
	switch pointer := reflect.PointerTo(t); {
	case pointer.Implements(reflect.TypeFor[xml.Unmarshaler]()) || t == reflect.TypeFor[xml.Name]() || t.Kind() == reflect.Interface:
		return false
	case t.Kind() != reflect.Struct || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return slices.ContainsFunc(e.Children, func(c tree) bool { return isMarkup(t, c) }) || isLenient(t, e.Text)
	}
	var elements, attrs []tagged
	var other, text reflect.Type
	for _, f := range reflect.VisibleFields(t) {
		tag := f.Tag.Get("xml")
		name, option, _ := strings.Cut(tag[strings.IndexByte(tag, ' ')+1:], ",")
		path := strings.Split(name, ">")
		if path[0] == "" {
			path[0] = f.Name
		}
		switch field := (tagged{f.Type, path, strings.Contains(tag, " ")}); {
		case f.Anonymous || f.Name == "XMLName":
		case option == "any":
			other = f.Type
		case option == "chardata" || option == "cdata":
			text = unwrapped(f.Type)
		case strings.HasPrefix(option, "attr"):
			attrs = append(attrs, field)
		case name == "" && f.Type.Kind() == reflect.Pointer && f.Type.Elem().Kind() == reflect.Struct:
			elements = append(elements, tagged{f.Type, []string{strings.ToLower(f.Name)}, true}) // named by its XMLName
		default:
			elements = append(elements, field)
		}
	}
	for _, a := range e.Attrs {
		takers := named(attrs, a.Name.Local)
		namesakes := slices.ContainsFunc(e.Attrs, func(b xml.Attr) bool { return b.Name.Local == a.Name.Local && b != a })
		if len(takers) > 0 && (namesakes && !isList(takers[0].Type) || len(takers) > 1 && a.Name.Space != "" || isLenient(takers[0].Type, a.Value)) {
			return true
		}
	}
	for _, child := range e.Children {
		taken := slices.ContainsFunc(named(elements, child.XMLName.Local), func(f tagged) bool { return !f.qualified })
		if other != nil && mayDepart(other, child) || other == nil && text != nil && !taken && isMarkup(text, child) {
			return true
		}
	}
	return childrenMayDepart(elements, e.Children)
}

type tagged struct {
	reflect.Type
	path      []string
	qualified bool
}

func named(fields []tagged, name string) []tagged {
	return slices.DeleteFunc(slices.Clone(fields), func(f tagged) bool { return f.path[0] != name })
}

func childrenMayDepart(fields []tagged, children []tree) bool {
	for _, f := range fields {
		found := children
		for i, step := range f.path {
			if i > 0 {
				found = childrenOf(found)
			}
			found = slices.DeleteFunc(slices.Clone(found), func(e tree) bool { return e.XMLName.Local != step })
			if len(found) > 1 && !isList(f.Type) && !f.qualified {
				return true
			}
		}
		if slices.ContainsFunc(found, func(e tree) bool { return mayDepart(f.Type, e) }) {
			return true
		}
	}
	return false
}

func childrenOf(elements []tree) (all []tree) {
	for _, e := range elements {
		all = append(all, e.Children...)
	}
	return all
}

// isMarkup reports whether child adds to the text for a t, or may split a text that must be whole.
func isMarkup(t reflect.Type, child tree) bool {
	return hasText(child) || t.Kind() != reflect.String && t.Kind() != reflect.Slice
}

func hasText(e tree) bool { return e.Text != "" || slices.ContainsFunc(e.Children, hasText) }

func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8
}

func unwrapped(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || isList(t) && t != reflect.TypeFor[tokens]() {
		t = t.Elem()
	}
	return t
}

// isLenient reports whether text is a blank number, or a time that is not in RFC 3339.
func isLenient(t reflect.Type, text string) bool {
	if t = unwrapped(t); t == reflect.TypeFor[time.Time]() {
		return new(time.Time).UnmarshalText([]byte(text)) != nil
	}
	return t.Kind() <= reflect.Float64 && text != "" && strings.TrimSpace(text) == ""
}
