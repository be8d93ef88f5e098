package mergepatch

import (
	"reflect"
	"slices"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A field is one of a struct, or of a struct that it embeds and JSON looks into.
type field struct {
	index  []int
	name   string // in JSON. A hidden field has none, nor has one that collects unknown members.
	hidden bool   // JSON's rules leave it out, though a method may write it
	dashed bool   // it has the tag json:"-"
}

var fieldLists mem.Memo[[]field]

func fieldsOf(t reflect.Type) []field {
	return fieldLists.Load(t, func(t reflect.Type) []field {
		s := schema.Resolve(t, schema.JSON)
		var shown []field
		for _, f := range s.Fields {
			shown = append(shown, field{index: f.Index, name: f.Name})
		}
		for _, f := range s.CatchAll {
			shown = append(shown, field{index: f.Index})
		}
		return appendHidden(slices.Clone(shown), shown, t, nil)
	})
}

// appendHidden appends those fields of t, which lies at the index outer, that are not shown.
func appendHidden(list, shown []field, t reflect.Type, outer []int) []field {
	for i := range t.NumField() {
		sf, index := t.Field(i), append(slices.Clip(outer), i)
		within := slices.IndexFunc(shown, func(f field) bool {
			return len(f.index) >= len(index) && slices.Equal(f.index[:len(index)], index)
		})
		switch {
		case sf.Type == reflect.TypeFor[sync.Mutex](), sf.Type == reflect.TypeFor[sync.RWMutex]():
			// The caller may hold it, and nobody would unlock the copy.
		case within < 0:
			list = append(list, field{index: index, hidden: true, dashed: sf.Tag.Get("json") == "-"})
		case len(shown[within].index) > len(index):
			list = appendHidden(list, shown, schema.Indirect(sf.Type), index)
		}
	}
	return list
}

// in returns f of the struct v, or no valid value if it lies behind a nil pointer.
func (f *field) in(v reflect.Value) reflect.Value {
	part, err := v.FieldByIndexErr(f.index)
	if err != nil {
		return reflect.Value{}
	}
	return mem.Settable(part)
}

// makeRoom sets the nil pointers on the way to f.
func (f *field) makeRoom(v reflect.Value) {
	for _, i := range f.index[:len(f.index)-1] {
		v = mem.Settable(v.Field(i))
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v)
	}
}

// held returns what the pointer, interface or Optional v holds, or no valid value.
func held(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Struct {
		return mem.Settable(v.Elem())
	}
	if schema.Presence(v.Field(0).Uint()) != schema.Present {
		return reflect.Value{}
	}
	return mem.Settable(v.Field(1))
}

func isHolder(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface || schema.IsOptional(v.Type())
}

// keysByName returns the keys of the map v, which may be no valid value, by their names in JSON.
func keysByName(v reflect.Value) map[string]reflect.Value {
	keys := map[string]reflect.Value{}
	if v.IsValid() {
		for _, key := range v.MapKeys() {
			keys[schema.MemberName(key)] = key
		}
	}
	return keys
}

// entry returns a copy of what the map v has for key, or no valid value.
func entry(v, key reflect.Value) reflect.Value {
	if !key.IsValid() {
		return key
	}
	return mem.Settable(v.MapIndex(key))
}

func isZero(v reflect.Value) bool { return !v.IsValid() || v.IsZero() }

func equal(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() {
		return isZero(a) && isZero(b)
	}
	return reflect.DeepEqual(a.Addr().Interface(), b.Addr().Interface())
}

// A visited has the pointers, maps and slices that have been followed. Methods can hide a cycle from JSON.
type visited map[reference]bool

type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func (seen visited) isRepeat(v reflect.Value) bool {
	at := reference{typ: v.Type()}
	switch v.Kind() {
	case reflect.Pointer:
		at.address = v.Pointer()
	case reflect.Map, reflect.Slice:
		at.address, at.length = v.Pointer(), v.Len()
	}
	if at.address == 0 {
		return false
	}
	isRepeat := seen[at]
	seen[at] = true
	return isRepeat
}
