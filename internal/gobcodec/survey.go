package gobcodec

import (
	"cmp"
	"encoding"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A shape says which parts of a type's values have to be looked at before they are encoded.
type shape struct {
	open   bool // a value may hold an interface, or another of its own type
	height int  // how deep a value nests, if the shape isn't open
	parts  []part
}

// receiver is the shape of a list's element that encodes itself and may be nil,
// which encoding/gob would call the method on.
var receiver = &shape{open: true}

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
	return schema.Offers(t, schema.OnValue|schema.OnAddress, gobEncoder, binaryMarshaler)
}

func isReceiver(t reflect.Type) bool {
	return (t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface) && encodesItself(t)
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
	case (k == reflect.Slice || k == reflect.Array) && isReceiver(t.Elem()):
		s.parts, s.height = []part{{0, receiver}}, 1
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
	if s := subjects.Find(mem.Unbox(t).Data); s != nil { // a reflect.Type points to the type word
		return s
	}
	return subjects.Load(reflect.Zero(t).Interface(), func(t reflect.Type) subject {
		return subject{shapeOf(t, map[reflect.Type]*shape{}), new([32]atomic.Pointer[variant])}
	})
}

var (
	errCyclic = errors.New("gobstream: the value is cyclic, or nests more than 10,000 deep")
	errNil    = errors.New("gobstream: nil can't be encoded")
)

// lastPointer follows v to the last of its pointers. encoding/gob panics on one that is nil,
// and on two in front of a type that encodes itself.
func lastPointer(v reflect.Value) (reflect.Value, error) {
	for range maxDepth {
		switch {
		case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
			return v, errNil
		case v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Pointer:
			return v, nil
		}
		v = v.Elem()
	}
	return v, errCyclic
}

// survey returns the types that v's interfaces hold and that need a definition.
// It refuses a value that encoding/gob would overflow the stack with, panic on or garble.
func (s *subject) survey(v reflect.Value) ([]reflect.Type, error) {
	if !s.shape.open {
		return nil, nil
	}
	var held heldTypes
	if err := held.walk(s.shape, v, 0); err != nil {
		return nil, err
	}
	slices.SortFunc(held, func(a, b reflect.Type) int { return cmp.Compare(a.String(), b.String()) })
	return held, nil
}

type heldTypes []reflect.Type

// walk looks through v, which is inside depth others.
func (h *heldTypes) walk(s *shape, v reflect.Value, depth int) error {
	if s == receiver {
		if v.IsNil() {
			return errNil
		}
		return nil
	}
	for n := 0; s.open && v.Kind() == reflect.Pointer; n++ {
		if v.IsNil() {
			return nil
		} else if n > maxDepth {
			return errCyclic
		}
		s, v = s.parts[0].shape, v.Elem()
	}
	switch k := v.Kind(); {
	case (k == reflect.Interface || k == reflect.Slice || k == reflect.Map) && v.IsNil():
	case depth+s.height > maxDepth:
		return errCyclic
	case !s.open:
	case k == reflect.Interface:
		return h.walkHeld(v.Elem(), depth+1)
	case k == reflect.Map:
		return h.walkMap(s, v, depth+1)
	case k == reflect.Struct:
		for _, p := range s.parts {
			if err := h.walk(p.shape, v.Field(p.index), depth+1); err != nil {
				return err
			}
		}
	default:
		for i := range v.Len() {
			if err := h.walk(s.parts[0].shape, v.Index(i), depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *heldTypes) walkHeld(v reflect.Value, depth int) error {
	t := v.Type()
	switch k := t.Kind(); {
	case depth > maxDepth:
		return errCyclic
	case (k <= reflect.Complex128 || k == reflect.String) && t.PkgPath() == "":
		return nil
	case k == reflect.Pointer && v.Elem().Kind() == reflect.Pointer:
		if last, err := lastPointer(v); err != nil {
			return err
		} else if encodesItself(last.Type()) {
			return fmt.Errorf("gobstream: %s can't be encoded in an interface; use %s", t, last.Type())
		}
	}
	if !slices.Contains(*h, t) {
		*h = append(*h, t)
	}
	return h.walk(subjectOf(t).shape, v, depth)
}

func (h *heldTypes) walkMap(s *shape, m reflect.Value, depth int) error {
	for _, p := range s.parts {
		t, take := m.Type().Elem(), reflect.Value.SetIterValue
		if p.index == 0 {
			t, take = m.Type().Key(), reflect.Value.SetIterKey
		}
		for v, members := reflect.New(t).Elem(), m.MapRange(); members.Next(); {
			take(v, members)
			if err := h.walk(p.shape, v, depth); err != nil {
				return err
			}
		}
	}
	return nil
}
