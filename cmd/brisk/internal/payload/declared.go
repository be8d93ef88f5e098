package payload

import (
	"bytes"
	"fmt"
	"reflect"
	"time"
)

const (
	// maxDeclaredDepth is the nesting below which values are left to any. The cost of building a
	// type with reflect is quadratic in its depth.
	maxDeclaredDepth = 24
	// maxDeclaredFields is for a whole type. Objects beyond it are left to any.
	maxDeclaredFields = 4096
	// maxSparseness is how many fields a struct may have for each that a typical object sets.
	// It bounds the memory of a decoded value by the size of its JSON.
	maxSparseness = 16
)

// DeclaredType returns the type that a service would declare for the messages in text, which all decode
// into it. Unlike those of [Go] it need not write them back exactly, so it has float64, time.Time
// and any where those have json.Number, string and json.RawMessage. Errors call the text name.
func DeclaredType(name string, text []byte) (reflect.Type, error) {
	set := sampleSet{inputs: []*input{{name: name, stream: bytes.NewReader(text)}}}
	in := &inference{root: newPlace(), budget: maxShapes, unrolled: true}
	if err := set.pass(func(c *cursor) { in.value(c, in.root) }); err != nil {
		return nil, err
	}
	in.simplify()
	d := declarer{fieldsLeft: maxDeclaredFields}
	return d.typeAt(in.root, 0), nil
}

type declarer struct{ fieldsLeft int }

var scalarTypes = map[typeKind]reflect.Type{
	boolType: reflect.TypeFor[bool](), intType: reflect.TypeFor[int64](), uintType: reflect.TypeFor[uint64](),
	floatType: reflect.TypeFor[float64](), numberType: reflect.TypeFor[float64](),
	stringType: reflect.TypeFor[string](), timeType: reflect.TypeFor[time.Time](),
}

// typeAt takes nil for the elements of collections that were all empty.
func (d *declarer) typeAt(p *place, depth int) reflect.Type {
	if p == nil || depth == maxDeclaredDepth {
		return reflect.TypeFor[any]()
	}
	if s := p.shape(); s.isStruct() && s.isSparse() {
		makeMap(s)
	}
	s := p.shape()
	kind, _ := kindOf(s)
	var t reflect.Type
	switch {
	case kind == sliceType:
		return reflect.SliceOf(d.typeAt(s.element, depth+1))
	case kind == mapType:
		return reflect.MapOf(scalarTypes[stringType], d.typeAt(s.element, depth+1))
	case kind == structType && len(s.members) <= d.fieldsLeft:
		t = d.structOf(s, depth)
	case kind == stringType && !s.traits.has(sawText):
		t = scalarTypes[timeType]
	case s.traits.has(sawSurrogate) && !s.traits.has(allKinds&^sawString):
		t = scalarTypes[stringType]
	default:
		t = scalarTypes[kind]
	}
	if t == nil {
		return reflect.TypeFor[any]()
	} else if p.find().null {
		return reflect.PointerTo(t)
	}
	return t
}

func (d *declarer) structOf(s *shape, depth int) reflect.Type {
	d.fieldsLeft -= len(s.members)
	fields := make([]reflect.StructField, len(s.members))
	for i, m := range s.members {
		t, tag := d.typeAt(m.value, depth+1), m.key
		if optional := m.present < s.objects; optional {
			if tag += ",omitempty"; t.Kind() == reflect.Struct {
				t = reflect.PointerTo(t)
			}
		} else if tag == "-" {
			tag += ","
		}
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: t, Tag: reflect.StructTag(`json:"` + tag + `"`)}
	}
	return reflect.StructOf(fields)
}

func (s *shape) isSparse() bool {
	var uses int64
	for _, m := range s.members {
		uses += m.present
	}
	return int64(len(s.members))*s.objects > maxSparseness*uses
}
