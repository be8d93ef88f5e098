package schema

import (
	"iter"
	"reflect"
	"slices"
)

// Walk yields root and the types that it leads to, depth first and each once. The loop's body says
// where a type leads, by calling enter with the parts that matter to it:
//
//	for t, enter := range schema.Walk(root) {
//		if t.Kind() == reflect.Interface {
//			return true
//		}
//		enter(schema.Parts(t)...)
//	}
//
// T may also be what stands for a type, such as its plan.
func Walk[T comparable](root T) iter.Seq2[T, func(parts ...T)] {
	return func(yield func(T, func(...T)) bool) {
		seen, waiting := map[T]bool{}, []T{root}
		enter := func(parts ...T) { waiting = append(waiting, parts...) }
		for len(waiting) > 0 {
			last := len(waiting) - 1
			t := waiting[last]
			waiting = waiting[:last]
			if seen[t] {
				continue
			}
			seen[t] = true
			if !yield(t, enter) {
				return
			}
			slices.Reverse(waiting[last:]) // so that the first part is the next
		}
	}
}

// Contents returns the key and the element of a map, or else what ElemOf does, if anything.
func Contents(t reflect.Type) []reflect.Type {
	if t.Kind() == reflect.Map {
		return []reflect.Type{t.Key(), t.Elem()}
	}
	if elem := ElemOf(t); elem != nil {
		return []reflect.Type{elem}
	}
	return nil
}

// Parts returns the types that some format may find directly within a t: its Contents, the cases of
// a union, or the fields of a struct that are exported or embedded.
func Parts(t reflect.Type) []reflect.Type {
	parts := Contents(t)
	if union := UnionOf(t); union != nil {
		for _, c := range union.Cases {
			parts = append(parts, reflect.PointerTo(Indirect(c.Type))) // an interface holds it by address
		}
	} else if parts == nil && t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.IsExported() || f.Anonymous {
				parts = append(parts, f.Type)
			}
		}
	}
	return parts
}

// InlineParts returns the types that lie directly in the memory of a t: an array's element, or every
// field of a struct.
func InlineParts(t reflect.Type) (parts []reflect.Type) {
	switch t.Kind() {
	case reflect.Array:
		parts = append(parts, t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			parts = append(parts, f.Type)
		}
	}
	return parts
}

// InlineTypes returns the types of the fields that lie in the struct's own memory, and not behind
// an embedded pointer.
func (s *Struct) InlineTypes() (types []reflect.Type) {
	for _, f := range s.Fields {
		if len(f.Via) == 0 {
			types = append(types, f.Type)
		}
	}
	return types
}
