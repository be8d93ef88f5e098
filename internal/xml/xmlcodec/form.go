package xmlcodec

import (
	"encoding/xml"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

var (
	marshaler     = reflect.TypeFor[xml.Marshaler]()
	attrMarshaler = reflect.TypeFor[xml.MarshalerAttr]()
)

// A form encodes one type, as a plan decodes it. Forms cover the usual types and tags. A value that
// has anything else, such as an interface or a MarshalXML method, goes to encoding/xml whole.
type form struct {
	op     op
	typ    mem.Type
	size   int
	elem   *form
	empty  schema.OmitTest   // or nil
	format schema.Form       // for opFormatted
	write  schema.TextWriter // for opTextMethod

	// For a struct:
	name       xml.Name // from the tag of XMLName
	nameOffset int      // of an XMLName whose value gives the name, or -1
	unnamed    bool     // it has an XMLName whose tag gives none
	attrs      []part
	content    []part
}

// A part is a field of a struct, ready for encoding.
type part struct {
	*form
	way       *member
	role      role
	omitEmpty bool
	name      xml.Name
	parents   []string
}

// at returns the address of f in the struct at p, or nil if a nil pointer is on the way.
func (f *part) at(p unsafe.Pointer) unsafe.Pointer {
	for i := range f.way.hops {
		if p = *(*unsafe.Pointer)(unsafe.Add(p, f.way.hops[i].offset)); p == nil {
			return nil
		}
	}
	return unsafe.Add(p, f.way.offset)
}

type former struct {
	forms   map[planKey]*form
	refused bool
}

// formOf returns the form of t and the name that its values have by default, or nil.
func formOf(t reflect.Type) (*form, xml.Name) {
	c := former{forms: map[planKey]*form{}}
	f := c.form(t, schema.Form{})
	core := f
	for !c.refused && core.elem != nil {
		core = core.elem
	}
	name := xml.Name{Local: core.typ.Type.Name()}
	if core.op != opTextMethod {
		name.Local, _, _ = strings.Cut(name.Local, "[")
	}
	if c.refused || core.name.Local == "" && !isName(name.Local) {
		return nil, name
	}
	return f, name
}

func isName(name string) bool {
	prefix, local, found := strings.Cut(name, ":")
	return xmlscan.IsLocalName(prefix) && (!found || xmlscan.IsLocalName(local))
}

func (c *former) require(ok bool) { c.refused = c.refused || !ok }

func (c *former) form(t reflect.Type, format schema.Form) *form {
	key := planKey{t: t, format: format}
	if f := c.forms[key]; f != nil {
		return f
	}
	f := &form{op: opByKind(t, asElement), typ: mem.TypeOf(t), size: int(t.Size()), nameOffset: -1}
	f.empty = schema.EmptyTest(f.typ)
	c.forms[key] = f
	c.require(schema.RegisteredText(t) != nil || !schema.Offers(t, schema.OnAddress, marshaler, attrMarshaler) && !schema.IsOptional(t))
	switch {
	case format.Kind != schema.Usual && schema.ElemOf(t) == nil:
		f.op, f.format = opFormatted, format
	case t == schema.Time:
		f.op = opTime
	case schema.Offers(t, schema.OnAddress, schema.TextMarshaler):
		f.op, f.write = opTextMethod, schema.TextWriterOf(f.typ, false)
	case f.op == opPointer || f.op == opSlice:
		c.require(f.op == opSlice || t.Name() == "" && t.Elem().Kind() != reflect.Pointer)
		c.require(!endless(t, schema.TextMarshaler))
		f.elem = c.form(t.Elem(), format)
	case f.op == opStruct:
		c.structure(f)
	default:
		c.require(f.op.takesText())
	}
	return f
}

func (c *former) structure(f *form) {
	t := f.typ.Type
	l, err := layoutOf(t)
	if c.require(err == nil); l.name != nil && err == nil {
		own, _ := t.FieldByName(nameField)
		c.require(len(own.Index) == 1 && isVisible(own) && embeddedStruct(own) == nil)
		f.name = xml.Name{Space: l.name.space, Local: l.name.name()}
		if f.unnamed = f.name.Local == ""; f.unnamed && own.Type == nameType {
			f.nameOffset = int(own.Offset)
		}
		c.require(f.unnamed || isName(f.name.Local))
	}
	for _, field := range l.fields {
		way, err := locate(t, field)
		options, tagErr := schema.ParseOptions(t, field.StructField)
		c.require(tagErr == nil)
		p := part{c.form(field.Type, options.Form), way, field.role, field.omitEmpty, xml.Name{Space: field.space, Local: field.name()}, field.path[:len(field.path)-1]}
		if c.require(err == nil && !slices.ContainsFunc(field.path, func(s string) bool { return !isName(s) })); c.refused {
			return
		}
		if c.require(p.isUsual()); p.role != asAttr {
			f.content = append(f.content, p)
			continue
		}
		if p.name.Space == xmlscan.XMLSpace {
			p.name = xml.Name{Local: "xml:" + p.name.Local}
		}
		c.require(p.name.Space == "" && !slices.ContainsFunc(f.attrs, func(q part) bool { return q.name == p.name }))
		f.attrs = append(f.attrs, p)
	}
}

func (f *part) isUsual() bool {
	core := f.form
	if core.op == opPointer && core.elem != nil {
		core = core.elem
	}
	plainBytes := core.typ.Type == reflect.TypeFor[[]byte]()
	switch f.role {
	case asElement, asElement | asAny:
		return true
	case asAttr:
		return core.op.takesText()
	case asText, asCDATA:
		return core.op.takesText() && (core.op != opBytes || plainBytes)
	case asInnerXML:
		return core == f.form && (plainBytes || core.typ.Type == reflect.TypeFor[string]())
	}
	return false
}
