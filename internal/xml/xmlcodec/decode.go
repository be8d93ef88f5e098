package xmlcodec

import (
	"encoding/xml"
	"fmt"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A decoder fills values from the element that its scanner holds. Its methods report false
// once the scanner has failed or fault is set.
type decoder struct {
	*xmlscan.Scanner
	memory   mem.Allocator
	standard standard

	fault error // why the value can't be made

	content  []byte // scratch for the text of an element without fields
	text     []byte // a stack of the text of the structs being decoded
	comments []byte // likewise
	saving   int    // how many of those structs want their inner XML
}

// A site is where a value stands in the input.
type site struct {
	offset int64
	depth  int
	attr   *xmlscan.Attr
}

func (d *decoder) here() site { return site{offset: d.TagOffset, depth: d.Depth()} }

func (d *decoder) reject(at site, reason string, err error) bool {
	e := d.ErrorAt(at.offset, at.depth, reason, err)
	if at.attr != nil {
		e.Path += fmt.Sprintf("/@%.200s", at.attr.Full)
	}
	d.fault = e
	return false
}

// element decodes the element that has just started into the value at p.
func (d *decoder) element(t *plan, p unsafe.Pointer) bool {
	for ; t.op == opPointer || t.op == opSlice; t = t.elem {
		p = d.enter(t, p)
	}
	switch t.op {
	case opStruct:
		return d.structure(t.structPlan, p)
	case opMethod:
		return d.callUnmarshalXML(t.typ.Pointer(p))
	case opName:
		*(*xml.Name)(p) = d.name()
		fallthrough
	case opIgnore:
		return d.Leave(d.Depth())
	case opUnsupported:
		d.fault = t.err
		return false
	}
	at := d.here()
	text, ok := d.Content(&d.content)
	return ok && d.store(t, p, text, &at)
}

// enter returns what the pointer at p points to, or a new element of the slice at p.
func (d *decoder) enter(t *plan, p unsafe.Pointer) unsafe.Pointer {
	if t.op == opPointer {
		return follow(p, &t.elem.typ)
	}
	s := (*mem.Slice)(p)
	if s.Len == s.Cap {
		d.grow(t, p)
	}
	s.Len++
	return unsafe.Add(s.Data, (s.Len-1)*t.elem.size)
}

// grow makes room in the slice at p. By default it leaves no more to spare than encoding/xml does.
func (d *decoder) grow(t *plan, p unsafe.Pointer) {
	const firstBytes = 64 // short lists are common, and each growth costs as much as these
	n := 1
	if d.memory.Shares() {
		n = max(1, firstBytes/max(t.elem.size, 1))
	}
	if t.elem.op == opString {
		*(*[]string)(p) = slices.Grow(*(*[]string)(p), n) // which is quicker than reflection
	} else {
		t.typ.At(p).Grow(n)
	}
}

func (d *decoder) name() xml.Name { return xml.Name{Space: d.Space(), Local: d.clone(d.Name.Local())} }

func (d *decoder) clone(text []byte) string {
	if len(text) > 0 && cap(text) >= mem.ShortString {
		return d.memory.Padded(mem.BytesData(text), len(text))
	}
	return d.memory.String(mem.AsString(text))
}

func (d *decoder) structure(s *structPlan, p unsafe.Pointer) bool {
	if s.wantName != "" && !d.checkName(s) {
		return false
	}
	if s.name != nil {
		*(*xml.Name)(s.name.in(p)) = d.name()
	}
	if len(d.Attrs) > 0 && !d.attributes(s, p) {
		return false
	}
	for _, m := range s.reached {
		m.in(p)
	}
	if s.text != nil || s.comment != nil || s.innerXML != nil {
		return d.mixed(s, p)
	}
	return d.children(&s.children, s.otherChild, p)
}

func (d *decoder) checkName(s *structPlan) bool {
	switch {
	case s.wantName != string(d.Name.Local()):
		return d.reject(d.here(), fmt.Sprintf("expected <%s>, not <%.80s>", s.wantName, d.Name.Local()), nil)
	case s.wantSpace != "" && s.wantSpace != d.Space():
		return d.reject(d.here(), fmt.Sprintf("expected <%s> in the namespace %q, not in %.200q", s.wantName, s.wantSpace, d.Space()), nil)
	}
	return true
}

// children decodes the rest of an element whose text is of no interest.
func (d *decoder) children(fields *table, other *member, p unsafe.Pointer) bool {
	for next := 0; ; {
		if kind := d.NextTag(); kind != xmlscan.Start {
			return kind == xmlscan.End
		}
		if !d.child(fields, &next, other, p) {
			return false
		}
	}
}

// child gives the element that has just started to its field, or else to other, or else skips it.
func (d *decoder) child(fields *table, next *int, other *member, p unsafe.Pointer) bool {
	if e := fields.find(d.Name.Local(), next); e != nil {
		for _, t := range e.takers {
			if t.space != "" && t.space != d.Space() {
				continue
			} else if t.member == nil {
				return d.children(&e.inner, nil, p)
			}
			return d.element(t.member.plan, t.member.in(p))
		}
	}
	if other != nil {
		return d.element(other.plan, other.in(p))
	}
	return d.Leave(d.Depth())
}

// mixed decodes the rest of an element whose struct wants text, comments or inner XML.
func (d *decoder) mixed(s *structPlan, p unsafe.Pointer) bool {
	at, start, empty := d.here(), d.Offset(), d.IsEmpty()
	text, comments := len(d.text), len(d.comments)
	if s.innerXML != nil {
		d.saving++
	}
	for next, kind := 0, d.Next(); kind != xmlscan.End; kind = d.Next() {
		switch {
		case kind == xmlscan.Done || kind == xmlscan.Start && !d.child(&s.children, &next, s.otherChild, p):
			return false
		case kind == xmlscan.Text && s.text != nil:
			d.text = append(d.text, d.Piece...)
		case kind == xmlscan.Comment && s.comment != nil:
			d.comments = append(d.comments, d.Piece...)
		}
	}
	if m := s.text; m != nil && !d.storeThrough(m.plan, m.in(p), d.text[text:], &at) {
		return false
	}
	if m := s.comment; m != nil {
		d.storeRaw(m, p, d.comments[comments:], len(d.comments) == comments)
	}
	if m := s.innerXML; m != nil {
		d.saving--
		d.storeRaw(m, p, d.Raw(start, d.TagOffset), empty && d.saving == 0)
	}
	d.text, d.comments = d.text[:text], d.comments[:comments]
	return true
}

// storeRaw sets a comment or inner XML. asNil says whether encoding/xml leaves a []byte nil.
func (d *decoder) storeRaw(m *member, p unsafe.Pointer, text []byte, asNil bool) {
	if m.op == opBytes && asNil {
		*(*[]byte)(m.in(p)) = nil
	} else if m.op != opIgnore {
		d.store(m.plan, m.in(p), text, nil)
	}
}

func (d *decoder) attributes(s *structPlan, p unsafe.Pointer) bool {
	for _, m := range s.reachedByAttrs {
		m.in(p)
	}
	next := 0
	for i := range d.Attrs {
		a, taken := &d.Attrs[i], false
		at := site{a.Offset, d.Depth(), a}
		if e := s.attrs.find(a.Local(), &next); e != nil {
			for _, t := range e.takers { // unlike an element, an attribute goes to all that fit
				if t.space != "" && t.space != d.SpaceOf(&a.Name) {
					continue
				}
				if taken = true; !d.storeThrough(t.member.plan, t.member.in(p), a.Value, &at) {
					return false
				}
			}
		}
		if m := s.otherAttr; m != nil && !taken && !d.storeThrough(m.plan, m.in(p), a.Value, &at) {
			return false
		}
	}
	return true
}
