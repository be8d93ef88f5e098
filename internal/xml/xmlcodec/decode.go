package xmlcodec

import (
	"encoding/xml"
	"fmt"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A decoder fills values from the element that its scanner holds. Its methods report false
// once the scanner has failed or fault is set.
type decoder struct {
	*xmlscan.Scanner
	memory   mem.Allocator
	standard standard

	fault   error  // why the value can't be made
	content []byte // scratch for the text of an element without fields
	stacks
}

// stacks hold a part for each struct that is being decoded.
type stacks struct {
	text, comments []byte
	ranks          []rank // for each field, that of what has filled it
	doubts         []doubt
	saving         int // how many of the structs want their inner XML
}

// cutBack drops what has been added since the stacks were as in old.
func (s *stacks) cutBack(old *stacks) {
	s.text, s.comments = s.text[:len(old.text)], s.comments[:len(old.comments)]
	s.ranks, s.doubts, s.saving = s.ranks[:len(old.ranks)], s.doubts[:len(old.doubts)], old.saving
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
	if len(d.Attrs) > 0 && d.isNil(t) {
		return d.null(t, p)
	}
	for ; t.op.wraps(); t = t.elem {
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
	text, split, ok := d.allText()
	if split && !t.isProse() {
		return d.rejectSplit(at, text)
	}
	return ok && d.store(t, p, text, &at)
}

// enter returns what the pointer or Optional at p holds, or a new element of the slice at p.
func (d *decoder) enter(t *plan, p unsafe.Pointer) unsafe.Pointer {
	switch t.op {
	case opPointer:
		return follow(p, &t.elem.typ)
	case opOptional:
		*(*schema.Presence)(p) = schema.Present
		return unsafe.Add(p, t.offset)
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

// A record is a struct that is being decoded.
type record struct {
	*structPlan
	p     unsafe.Pointer
	ranks int // where its part of that stack starts
}

func (d *decoder) begin(s *structPlan, p unsafe.Pointer) record {
	start := len(d.ranks)
	d.ranks = append(d.ranks, make([]rank, s.slots)...)
	return record{s, p, start}
}

// head decodes the start tag of a struct's element.
func (d *decoder) head(r *record) bool {
	if r.want.local != "" && !d.checkName(&r.want) {
		return false
	}
	if r.name != nil {
		*(*xml.Name)(r.name.in(r.p)) = d.name()
	}
	return len(d.Attrs) == 0 || d.attributes(r)
}

func (d *decoder) structure(s *structPlan, p unsafe.Pointer) bool {
	at, r, doubts := d.here(), d.begin(s, p), len(d.doubts)
	if !d.head(&r) {
		return false
	}
	for _, m := range s.reached {
		m.in(p)
	}
	var ok bool
	if s.text != nil || s.comment != nil || s.innerXML != nil {
		ok = d.mixed(&r)
	} else {
		ok = d.children(&r, &s.children, s.otherChild, native)
	}
	if ok && (len(d.doubts) > doubts || s.required != nil) {
		ok = d.settleDoubts(doubts) && d.checkRequired(&r, at)
	}
	d.ranks = d.ranks[:r.ranks]
	return ok
}

func (d *decoder) checkName(want *qualifiedName) bool {
	switch {
	case want.local != string(d.Name.Local()):
		return d.reject(d.here(), fmt.Sprintf("expected <%s>, not <%.80s>", want.local, d.Name.Local()), nil)
	case want.isQualified() && want.spaceAt(d.Scanner) != d.Space():
		return d.reject(d.here(), fmt.Sprintf("expected <%s> in the namespace %.200q, not in %.200q", want.local, want.spaceAt(d.Scanner), d.Space()), nil)
	}
	return true
}

func (d *decoder) checkRequired(r *record, at site) bool {
	for _, required := range r.required {
		if d.ranks[r.ranks+required.slot] == unfilled {
			return d.reject(at, "the required "+required.description+" is missing", nil)
		}
	}
	return true
}

// children decodes the rest of an element whose text is of no interest. Nothing in it ranks above best.
func (d *decoder) children(r *record, fields *table, other *member, best rank) bool {
	parent := parent{fields: fields, other: other, space: d.Space(), best: best}
	for {
		kind := d.NextTag()
		if kind != xmlscan.Start {
			return kind == xmlscan.End
		}
		taken, ok := d.child(r, &parent)
		if !taken {
			ok = d.Leave(d.Depth())
		}
		if !ok {
			return false
		}
	}
}

// A parent is an element whose children go to the fields of a struct: its own, or one on a field's path.
type parent struct {
	fields *table
	next   int     // the entry of fields that is likely to be next
	other  *member // takes what fields doesn't, or nil
	space  string
	best   rank
}

// child gives the element that has just started to its field, if it has one.
func (d *decoder) child(r *record, parent *parent) (taken, ok bool) {
	if e := parent.fields.find(d.Name.Local(), &parent.next); e != nil {
		space := d.Space()
		for i := range e.takers {
			t, rank := &e.takers[i], parent.best
			switch {
			case t.isQualified() && t.spaceAt(d.Scanner) != space:
				continue
			case t.isQualified() || space == parent.space:
			case !d.Name.HasPrefix():
				rank = min(rank, unprefixed)
			default:
				rank = foreign
			}
			if t.member == nil {
				return true, d.children(r, t.inner, nil, rank)
			}
			return true, d.offer(r, t.member, rank)
		}
	}
	if parent.other != nil {
		return true, d.offer(r, parent.other, native)
	}
	return false, true
}

// mixed decodes the rest of an element whose struct wants text, comments or inner XML.
func (d *decoder) mixed(r *record) bool {
	at, start, empty := d.here(), d.Offset(), d.IsEmpty()
	parent := parent{fields: &r.children, other: r.otherChild, space: d.Space(), best: native}
	text, comments := len(d.text), len(d.comments)
	if r.innerXML != nil {
		d.saving++
	}
	var words wordCount
	for kind := d.Next(); kind != xmlscan.End; kind = d.Next() {
		switch {
		case kind == xmlscan.Done:
			return false
		case kind == xmlscan.Start:
			taken, ok := d.child(r, &parent)
			switch {
			case !taken && r.text != nil:
				ok = d.appendMarkup(&d.text, &words)
			case !taken:
				ok = d.Leave(d.Depth())
			}
			if !ok {
				return false
			}
		case kind == xmlscan.Text && r.text != nil:
			d.text = append(d.text, d.Piece...)
			words.add(d.Piece, true)
		case kind == xmlscan.Comment && r.comment != nil:
			d.comments = append(d.comments, d.Piece...)
		}
	}
	if r.text != nil && !d.storeText(r, d.text[text:], words, &at) {
		return false
	}
	if m := r.comment; m != nil {
		d.storeRaw(m, r.p, d.comments[comments:], len(d.comments) == comments)
	}
	if m := r.innerXML; m != nil {
		d.saving--
		d.storeRaw(m, r.p, d.Raw(start, d.TagOffset), empty && d.saving == 0)
	}
	d.text, d.comments = d.text[:text], d.comments[:comments]
	return true
}

// storeText sets the field for a struct's text.
func (d *decoder) storeText(r *record, text []byte, words wordCount, at *site) bool {
	m := r.text
	switch {
	case words.runs > 0 && !words.own && len(r.children.entries) > 0:
		text = nil // the children that it has come from are no markup, but fields that the struct lacks
	case words.runs > 1 && !m.isProse():
		return d.rejectSplit(*at, text)
	case words.runs > 0:
		d.ranks[r.ranks+m.slot] = native
	}
	return d.storeThrough(m.plan, m.in(r.p), text, at)
}

// storeRaw sets a comment or inner XML. asNil says whether encoding/xml leaves a []byte nil.
func (d *decoder) storeRaw(m *member, p unsafe.Pointer, text []byte, asNil bool) {
	if m.op == opBytes && asNil {
		*(*[]byte)(m.in(p)) = nil
	} else if m.op != opIgnore {
		d.store(m.plan, m.in(p), text, nil)
	}
}

func (d *decoder) attributes(r *record) bool {
	for _, m := range r.reachedByAttrs {
		m.in(r.p)
	}
	next := 0
	for i := range d.Attrs {
		a := &d.Attrs[i]
		m, rank := r.otherAttr, native
		if e := r.attrs.find(a.Local(), &next); e != nil {
			if t := e.takerOf(a, d.Scanner); t != nil {
				m = t.member
				if a.HasPrefix() && !t.isQualified() {
					rank = foreign
				}
			}
		}
		if m == nil || !d.claim(r, m, rank) {
			continue
		}
		ok := d.storeThrough(m.plan, m.in(r.p), a.Value, &site{a.Offset, d.Depth(), a})
		if !ok && !d.postponeFault(r, m, rank) {
			return false
		}
	}
	return true
}
