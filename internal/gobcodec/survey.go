package gobcodec

import (
	"cmp"
	"encoding"
	"encoding/gob"
	"errors"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/mem"
)

// A shape says which parts of a type's values have to be looked at before they are encoded.
type shape struct {
	open   bool // a value may hold an interface, or another of its own type
	height int  // how deep a value nests, if the shape isn't open
	parts  []part
}

// A part is a struct's field, a map's key or element, or the element of anything else.
type part struct {
	index int
	*shape
}

var (
	gobEncoder      = reflect.TypeFor[gob.GobEncoder]()
	binaryMarshaler = reflect.TypeFor[encoding.BinaryMarshaler]()
)

func encodesItself(t reflect.Type) bool {
	return slices.ContainsFunc([]reflect.Type{t, reflect.PointerTo(t)}, func(t reflect.Type) bool {
		return t.Implements(gobEncoder) || t.Implements(binaryMarshaler)
	})
}

func shapeOf(t reflect.Type, seen map[reflect.Type]*shape) *shape {
	if s := seen[t]; s != nil {
		return s
	}
	s := &shape{open: true} // which is the answer for any type that leads back to it
	seen[t] = s
	var types []reflect.Type
	switch k := t.Kind(); {
	case encodesItself(t) || k == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
	case k == reflect.Interface:
		return s
	case k == reflect.Pointer || k == reflect.Slice || k == reflect.Array:
		types = append(types, t.Elem())
	case k == reflect.Map:
		types = append(types, t.Key(), t.Elem())
	case k == reflect.Struct:
		types = make([]reflect.Type, t.NumField())
		for f := range t.Fields() {
			if f.IsExported() {
				types[f.Index[0]] = f.Type
			}
		}
	}
	for i, t := range types {
		if t == nil {
			continue
		}
		if p := shapeOf(t, seen); p.open {
			s.parts = append(s.parts, part{i, p})
		} else {
			s.height = max(s.height, p.height)
		}
	}
	if s.open = s.parts != nil; types != nil && t.Kind() != reflect.Pointer {
		s.height++
	}
	return s
}

// A subject is what is remembered of a type that is encoded.
type subject struct {
	shape *shape
	// variants has a fixed size, since values choose what their interfaces hold.
	variants *[32]atomic.Pointer[variant]
}

var subjects mem.TypeCache[subject]

func subjectOf(t reflect.Type) *subject {
	if s := subjects.Recent(mem.Unbox(t).Data); s != nil { // a reflect.Type points to the type word
		return s
	}
	return subjects.Load(reflect.Zero(t).Interface(), func(t reflect.Type) subject {
		return subject{shapeOf(t, map[reflect.Type]*shape{}), new([32]atomic.Pointer[variant])}
	})
}

var errCyclic = errors.New("gobstream: the value is cyclic, or nests more than 10,000 deep")

// lastPointer follows v to the last of its pointers. encoding/gob panics on one that is nil,
// and on two in front of a type that encodes itself.
func lastPointer(v reflect.Value) (reflect.Value, error) {
	for range maxDepth {
		switch {
		case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
			return v, errors.New("gobstream: nil can't be encoded")
		case v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Pointer:
			return v, nil
		}
		v = v.Elem()
	}
	return v, errCyclic
}

// survey returns the types that v's interfaces hold and that need a definition.
// It refuses a value that encoding/gob would overflow the stack with.
func (s *subject) survey(v reflect.Value) ([]reflect.Type, error) {
	if !s.shape.open {
		return nil, nil
	}
	var held heldTypes
	if !held.walk(s.shape, v, 0) {
		return nil, errCyclic
	}
	slices.SortFunc(held, func(a, b reflect.Type) int { return cmp.Compare(a.String(), b.String()) })
	return held, nil
}

type heldTypes []reflect.Type

// walk reports false if v, which is inside depth others, nests too deep to be decoded.
func (h *heldTypes) walk(s *shape, v reflect.Value, depth int) bool {
	for n := 0; s.open && v.Kind() == reflect.Pointer; n++ {
		if v.IsNil() || n > maxDepth {
			return v.IsNil()
		}
		s, v = s.parts[0].shape, v.Elem()
	}
	if k := v.Kind(); (k == reflect.Interface || k == reflect.Slice || k == reflect.Map) && v.IsNil() {
		return true
	} else if depth+s.height > maxDepth || !s.open {
		return depth+s.height <= maxDepth
	}
	depth++
	switch v.Kind() {
	case reflect.Interface:
		return h.walkHeld(v.Elem(), depth)
	case reflect.Struct:
		for _, p := range s.parts {
			if !h.walk(p.shape, v.Field(p.index), depth) {
				return false
			}
		}
	case reflect.Map:
		return h.walkMap(s, v, depth)
	default:
		for i := range v.Len() {
			if !h.walk(s.parts[0].shape, v.Index(i), depth) {
				return false
			}
		}
	}
	return true
}

func (h *heldTypes) walkHeld(v reflect.Value, depth int) bool {
	t := v.Type()
	if k := t.Kind(); (k <= reflect.Complex128 || k == reflect.String) && t.PkgPath() == "" {
		return depth <= maxDepth
	}
	if !slices.Contains(*h, t) {
		*h = append(*h, t)
	}
	return h.walk(subjectOf(t).shape, v, depth)
}

func (h *heldTypes) walkMap(s *shape, m reflect.Value, depth int) bool {
	for _, p := range s.parts {
		t, take := m.Type().Elem(), reflect.Value.SetIterValue
		if p.index == 0 {
			t, take = m.Type().Key(), reflect.Value.SetIterKey
		}
		for v, members := reflect.New(t).Elem(), m.MapRange(); members.Next(); {
			if take(v, members); !h.walk(p.shape, v, depth) {
				return false
			}
		}
	}
	return true
}
