package xmlcodec

import (
	"cmp"
	"encoding/xml"
	"reflect"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// encoding/xml knows no format tag, Optional or registered text. Before it gets a value that has them,
// the value is restated: each struct on the way to one is copied to a made-up struct, with text in its place.

// mayBeFormatted reports whether a t can hold a field with a format tag, an Optional or a registered type.
func mayBeFormatted(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch {
	case t.Kind() == reflect.Interface || schema.IsOptional(t) || schema.RegisteredText(t) != nil:
		return true
	case schema.ElemOf(t) != nil:
		return mayBeFormatted(t.Elem(), seen)
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if isVisible(f) && (strings.Contains(string(f.Tag), "brisk:") || mayBeFormatted(f.Type, seen)) {
				return true
			}
		}
	}
	return false
}

// encodeRestated has encoding/xml write the value that pointer points to.
func (d *document) encodeRestated(pointer any) error {
	var r restater
	restated, changed := r.value(reflect.ValueOf(pointer), schema.Form{}, atTop)
	switch {
	case r.err != nil:
		return r.err
	case changed:
		return d.standard.Encode(restated)
	}
	return d.standard.Encode(pointer)
}

// atTop is the role of a value that is no field, and so is named by its type.
const atTop role = 0

// A nilElement stands for an Optional that is null.
type nilElement struct {
	Space string `xml:"xmlns:xsi,attr"`
	Nil   bool   `xml:"xsi:nil,attr"`
}

type restater struct{ err error }

// value returns what to write in place of v, if that is anything else. nil writes nothing.
func (r *restater) value(v reflect.Value, form schema.Form, as role) (_ any, changed bool) {
	switch t := v.Type(); {
	case schema.IsOptional(t):
		return r.optional(v, form, as), true
	case form.Kind != schema.Usual && schema.ElemOf(t) == nil:
		return string(appendFormatted(nil, &form, v)), true
	case schema.RegisteredText(t) != nil:
		return registeredText(v, as), true
	case form.Kind == schema.Usual && !rootOf(t).formatted || encodesItself(v):
		return nil, false
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return r.value(v.Elem(), form, as)
		}
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			restated, itemChanged := r.value(v.Index(i), form, as)
			if !itemChanged {
				restated = asItIs(v.Index(i))
			}
			list[i], changed = restated, changed || itemChanged
		}
		return list, changed
	case reflect.Struct:
		if as == atTop || as&asElement != 0 {
			return r.structure(v, as)
		}
	}
	return nil, false
}

// A textElement stands for a value that is no field, and has a registered form.
type textElement struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
}

func registeredText(v reflect.Value, as role) any {
	clone := mem.CopyOf(v).Addr()
	text, _ := schema.RegisteredText(v.Type()).Write(clone.UnsafePointer(), nil) // which has no error
	if as == atTop {
		return textElement{xml.Name{Local: v.Type().Name()}, string(text)}
	}
	return string(text)
}

// asItIs returns v, or its address so that the methods of its pointer count.
func asItIs(v reflect.Value) any {
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		v = v.Addr()
	}
	return v.Interface()
}

func (r *restater) optional(v reflect.Value, form schema.Form, as role) any {
	switch state := schema.Presence(v.Field(0).Uint()); {
	case state == schema.Null && as&asElement != 0:
		return nilElement{instanceSpace, true}
	case state != schema.Present:
		return nil
	}
	inner := mem.CopyOf(v.MethodByName("Get").Call(nil)[0])
	restated, changed := r.value(inner, form, as)
	if changed {
		return restated
	}
	return asItIs(inner)
}

// structure makes a flat struct with the fields that v writes.
func (r *restater) structure(v reflect.Value, as role) (_ any, changed bool) {
	l := cachedLayout(v.Type())
	if l.err != nil {
		r.err = l.err
		return nil, false
	}
	var fields []reflect.StructField
	var values []reflect.Value
	for i, f := range l.fields {
		value, err := v.FieldByIndexErr(f.Index)
		if err != nil || !value.CanInterface() {
			continue // behind a nil pointer, or not exported
		}
		restated, fieldChanged := r.value(value, l.forms[i], f.role)
		changed = changed || fieldChanged
		if fieldChanged && (restated == nil || f.omitEmpty && isEmpty(value)) {
			continue
		}
		if fieldChanged {
			value = reflect.ValueOf(restated)
		}
		fields, values = append(fields, f.standIn(i, value.Type())), append(values, value)
	}
	if !changed {
		return nil, false
	}
	if l.name != nil || as == atTop {
		fields = append(fields, reflect.StructField{Name: nameField, Type: nameType})
		values = append(values, reflect.ValueOf(l.nameOf(v, as)))
	}
	made := reflect.New(reflect.StructOf(fields))
	for i, value := range values {
		made.Elem().Field(i).Set(value)
	}
	return made.Interface(), true
}

// isEmpty is the test of omitempty.
func isEmpty(v reflect.Value) bool {
	if k := v.Kind(); k == reflect.Slice || k == reflect.Array {
		return v.Len() == 0
	}
	return v.Kind() != reflect.Struct && v.IsZero()
}

// standIn returns a field that is written as f is. Its number keeps apart the fields of embedded structs.
func (f *field) standIn(number int, t reflect.Type) reflect.StructField {
	sf := reflect.StructField{Name: "Field_" + strconv.Itoa(number), Type: t, Tag: f.Tag}
	switch f.role {
	case asElement | asAny:
		sf.Name = f.Name // which may name the element
	case asElement, asAttr:
		tag := strings.TrimSpace(f.space + " " + strings.Join(f.path, ">"))
		if f.role == asAttr {
			tag += ",attr"
		}
		if f.omitEmpty {
			tag += ",omitempty"
		}
		sf.Tag = reflect.StructTag("xml:" + strconv.Quote(tag))
	}
	return sf
}

// A formattedLayout is a layout with the format of each field.
type formattedLayout struct {
	layout
	forms []schema.Form
	err   error
}

var layouts mem.TypeCache[formattedLayout]

func cachedLayout(t reflect.Type) *formattedLayout {
	return layouts.Load(reflect.Zero(reflect.PointerTo(t)).Interface(), func(reflect.Type) (l formattedLayout) {
		l.layout, l.err = layoutOf(t)
		for _, f := range l.fields {
			options, err := schema.ParseOptions(t, f.StructField)
			l.forms, l.err = append(l.forms, options.Form), cmp.Or(l.err, err)
		}
		return l
	})
}

// nameOf returns the name that the struct v gives its element. If it is empty, the field's counts.
func (l *layout) nameOf(v reflect.Value, as role) (name xml.Name) {
	if l.name != nil {
		name = xml.Name{Space: l.name.space, Local: l.name.name()}
	}
	if sf, ok := v.Type().FieldByName(nameField); ok && name.Local == "" && sf.Type == nameType {
		if own, err := v.FieldByIndexErr(sf.Index); err == nil {
			name, _ = reflect.TypeAssert[xml.Name](own)
		}
	}
	if name.Local == "" && as == atTop {
		name.Local, _, _ = strings.Cut(v.Type().Name(), "[")
	}
	return name
}
