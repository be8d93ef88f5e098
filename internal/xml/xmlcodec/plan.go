// Package xmlcodec turns the elements of an XML document into Go values, and writes values as elements.
//
// Decoding follows a plan, and encoding a form, that is compiled from a type. Each is only ever given
// the address of a value of its type, and its offsets come from reflection: that keeps it safe.
package xmlcodec

import (
	"encoding/xml"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

var (
	nameType        = reflect.TypeFor[xml.Name]()
	attrType        = reflect.TypeFor[xml.Attr]()
	unmarshaler     = reflect.TypeFor[xml.Unmarshaler]()
	attrUnmarshaler = reflect.TypeFor[xml.UnmarshalerAttr]()
)

type op uint8

const (
	opString op = iota
	opBytes
	opInt
	opUint
	opFloat
	opBool
	opTime
	opFormatted // a time or a duration with a format tag; in writing, a float too
	opTextMethod

	opPointer
	opSlice
	opOptional
	opStruct
	opName       // xml.Name
	opAttr       // xml.Attr
	opMethod     // UnmarshalXML
	opAttrMethod // UnmarshalXMLAttr
	opIgnore
	opUnsupported
)

func (o op) takesText() bool { return o <= opTextMethod }

func (o op) wraps() bool { return opPointer <= o && o <= opOptional }

// A plan decodes one type in one role: asElement, asAttr or asText.
type plan struct {
	op     op
	typ    mem.Type
	size   int
	elem   *plan
	format schema.Form       // for opFormatted
	offset int               // of the value, for opOptional
	read   schema.TextReader // for opTextMethod
	*structPlan
	err error // for opUnsupported. As in encoding/xml, it matters only once the input has such a value.
}

// A root is what is known about the type of a caller's values.
type root struct {
	*plan
	exposed bool    // a user's method may keep an address in the value
	faults  []error // what no input could be decoded into

	form      *form    // or nil, if encoding/xml must write the values
	name      xml.Name // of a value that has none of its own
	nests     bool     // a value may be cyclic
	formatted bool     // a value may hold what encoding/xml would write in another way
}

var roots mem.TypeCache[root]

func rootOf(t reflect.Type) *root {
	return roots.Load(reflect.Zero(reflect.PointerTo(t)).Interface(), func(reflect.Type) root {
		c := compiler{plans: map[planKey]*plan{}}
		c.plan = c.compile(t, asElement, schema.Form{}, t.String())
		c.form, c.name = formOf(t)
		c.nests = mayNest(t, map[reflect.Type]bool{})
		c.formatted = mayBeFormatted(t, map[reflect.Type]bool{})
		return c.root
	})
}

// Prewarm builds the plan for t, and returns the faults of its fields.
func Prewarm(t reflect.Type) []error { return rootOf(t).faults }

type planKey struct {
	t      reflect.Type
	role   role
	format schema.Form
}

type compiler struct {
	root
	plans map[planKey]*plan
}

// compile returns the plan for t. where names the field that has it.
func (c *compiler) compile(t reflect.Type, r role, format schema.Form, where string) *plan {
	key := planKey{t, r, format}
	if p := c.plans[key]; p != nil {
		return p
	}
	p := &plan{op: opFor(t, r), typ: mem.TypeOf(t), size: int(t.Size())}
	c.plans[key] = p
	switch p.op {
	case opPointer, opSlice:
		p.elem = c.compile(t.Elem(), r, format, where)
	case opOptional:
		var elem reflect.Type
		elem, p.offset, _ = schema.OptionalOf(t)
		p.elem = c.compile(elem, r, format, where)
	case opTime, opInt:
		if format.Kind != schema.Usual {
			p.op, p.format = opFormatted, format
		}
	case opStruct:
		if err := c.compileStruct(p, where); err != nil {
			c.refuse(p, where, err)
		}
	case opMethod, opAttrMethod:
		c.exposed = true
	case opTextMethod:
		c.exposed, p.read = true, schema.TextReaderOf(p.typ)
	case opUnsupported:
		c.refuse(p, where, &xml.UnsupportedTypeError{Type: t})
		delete(c.plans, key) // so that each such field is named
	}
	return p
}

func (c *compiler) refuse(p *plan, where string, why error) {
	p.op, p.err = opUnsupported, fmt.Errorf("xmlstream: %s: %w", where, why)
	c.faults = append(c.faults, p.err)
}

// methodsFor lists the methods that read a value in each role, in the order of their precedence.
var methodsFor = map[role][]schema.Method[op]{
	asElement: {{As: opMethod, Set: unmarshaler}, {As: opTextMethod, Set: schema.TextUnmarshaler}},
	asAttr:    {{As: opAttrMethod, Set: attrUnmarshaler}, {As: opTextMethod, Set: schema.TextUnmarshaler}},
	asText:    {{As: opTextMethod, Set: schema.TextUnmarshaler}},
}

func opFor(t reflect.Type, r role) op {
	method, hasMethod := schema.ChooseMethod(t, schema.OnAddress, methodsFor[r]...)
	switch {
	case t == schema.Time:
		return opTime
	case schema.IsOptional(t):
		return opOptional
	case schema.RegisteredText(t) != nil:
		return opTextMethod
	case hasMethod:
		return method
	case r == asElement && t == nameType:
		return opName
	case r == asAttr && t == attrType:
		return opAttr
	case endless(t, schema.TextUnmarshaler):
		return opUnsupported
	}
	return opByKind(t, r)
}

var scalarOps = [...]op{schema.Bool: opBool, schema.Int: opInt, schema.Uint: opUint, schema.Float: opFloat, schema.String: opString}

func opByKind(t reflect.Type, r role) op {
	switch class, k := schema.ClassOf(t), t.Kind(); {
	case class != schema.Other:
		return scalarOps[class]
	case isBytes(t):
		return opBytes
	case k == reflect.Pointer:
		return opPointer
	case k == reflect.Slice && r != asText:
		return opSlice
	case k == reflect.Struct && r == asElement:
		return opStruct
	case k == reflect.Interface && r == asElement:
		return opIgnore
	}
	return opUnsupported
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// maxWrappers is more pointers and slices than stand around any type but one like type T []T.
const maxWrappers = 100

// endless reports whether t is pointers and slices all the way down, with no method to end the descent.
func endless(t, methods reflect.Type) bool {
	for range maxWrappers {
		if k := t.Kind(); k != reflect.Pointer && k != reflect.Slice || schema.Has(t, methods) {
			return false
		}
		t = t.Elem()
	}
	return true
}
