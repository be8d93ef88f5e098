package bench

import (
	"fmt"
	"reflect"
	"regexp"
	"time"
)

const (
	maxStructFields = 256  // an object with more keys is a map
	maxTotalFields  = 4096 // in a whole type; objects beyond it are left to any
	// maxSparseness is how many fields a struct may have for each that a typical object sets.
	// It bounds the memory of a decoded value by the size of its JSON.
	maxSparseness = 16
)

var (
	anyType = reflect.TypeFor[any]()

	// fieldKey matches the keys that a programmer would put in a struct tag.
	fieldKey = regexp.MustCompile(`^[\pL_$@][\pL\p{Nd}_$@:. -]{0,63}$`)
	// idKey matches keys with four digits or more: serial numbers, dates, hashes and UUIDs.
	idKey = regexp.MustCompile(`(\d.*){4}`)
)

// inferType returns the type that a service would declare for the messages. All of them decode into it.
func inferType(messages [][]byte) (reflect.Type, error) {
	var root shape
	for _, message := range messages {
		if err := root.observe(message); err != nil {
			return nil, err
		}
	}
	builder := typeBuilder{fieldsLeft: maxTotalFields}
	return builder.typeOf(&root), nil
}

type typeBuilder struct{ fieldsLeft int }

func (b *typeBuilder) typeOf(s *shape) reflect.Type {
	var t reflect.Type
	switch s.kinds {
	case boolKind:
		t = reflect.TypeFor[bool]()
	case integerKind:
		t = reflect.TypeFor[int64]()
	case floatKind, floatKind | integerKind:
		t = reflect.TypeFor[float64]()
	case timeKind:
		t = reflect.TypeFor[time.Time]()
	case stringKind, stringKind | timeKind:
		t = reflect.TypeFor[string]()
	case arrayKind:
		return reflect.SliceOf(b.typeOf(s.arrayElement()))
	case objectKind:
		if !s.isRecord() {
			return b.mapOf(s)
		}
		if len(s.keys) > b.fieldsLeft {
			return anyType
		}
		t = b.structOf(s)
	default:
		return anyType
	}
	if s.nullable {
		return reflect.PointerTo(t)
	}
	return t
}

func (b *typeBuilder) mapOf(s *shape) reflect.Type {
	var element shape
	for _, key := range s.keys {
		element.merge(s.members[key])
	}
	return reflect.MapOf(reflect.TypeFor[string](), b.typeOf(&element))
}

func (b *typeBuilder) structOf(s *shape) reflect.Type {
	b.fieldsLeft -= len(s.keys)
	fields := make([]reflect.StructField, len(s.keys))
	for i, key := range s.keys {
		member := s.members[key]
		t, tag := b.typeOf(member), key
		if optional := member.values < s.objects; optional {
			tag += ",omitempty"
			if t.Kind() == reflect.Struct {
				t = reflect.PointerTo(t)
			}
		}
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i),
			Type: t,
			Tag:  reflect.StructTag(`json:"` + tag + `"`),
		}
	}
	return reflect.StructOf(fields)
}

// isRecord reports whether the keys of s are names of fields rather than data.
func (s *shape) isRecord() bool {
	if len(s.keys) == 0 || len(s.keys) > maxStructFields {
		return false
	}
	ids, uses := 0, 0
	for _, key := range s.keys {
		if !fieldKey.MatchString(key) {
			return false
		}
		if idKey.MatchString(key) {
			ids++
		}
		uses += s.members[key].values
	}
	return 2*ids <= len(s.keys) && len(s.keys) <= maxSparseness*uses/s.objects
}
