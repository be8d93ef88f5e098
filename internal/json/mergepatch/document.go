// Package mergepatch applies a JSON Merge Patch (RFC 7396) to a Go value.
//
// The value is encoded, the patch merged into that text, and the result decoded into a new value. So the
// codec alone says what JSON means for a type. Since the trip loses whatever JSON doesn't carry, that is
// then put back from the old value.
package mergepatch

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Document is a JSON value with its objects taken apart. All else stays text, as a patch never looks into it.
type Document struct {
	text    []byte // nil for an object
	members []member
	// omitted marks a member that is there, but is left out of the text. See omit.
	omitted bool
}

type member struct {
	name   string
	quoted []byte
	value  *Document
}

// Parse returns nil unless data is JSON. The result refers to data.
func Parse(data []byte) *Document {
	p := parser{data: data}
	p.text.Load(data, false)
	if !p.text.Valid(0) {
		return nil
	}
	d, _ := p.value(0)
	return d
}

type parser struct {
	data []byte
	text jsonscan.Text
}

// value returns the valid value that starts at i or after white space, and its end.
func (p *parser) value(i int) (_ *Document, end int) {
	first, i := p.text.Peek(i)
	if first != '{' {
		end = p.text.EndOfValid(i)
		return &Document{text: p.data[i:end]}, end
	}
	d := new(Document)
	for i++; ; {
		c, at := p.text.Peek(i)
		switch c {
		case '}':
			return d, at + 1
		case ',':
			_, at = p.text.Peek(at + 1)
		}
		m := member{quoted: p.data[at:p.text.StringEnd(at)]}
		m.name, _ = jsonscan.Unquote(string(m.quoted))
		_, colon := p.text.Peek(at + len(m.quoted))
		m.value, i = p.value(colon + 1)
		d.members = append(d.members, m)
	}
}

func (d *Document) isObject() bool { return d != nil && d.text == nil }

// IsNull reports whether d is null.
func (d *Document) IsNull() bool { return string(d.text) == "null" }

func (d *Document) appendTo(dst []byte) []byte {
	if !d.isObject() {
		return append(dst, d.text...)
	}
	dst = append(dst, '{')
	start := len(dst)
	for _, m := range d.members {
		if m.value.omitted {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = m.value.appendTo(append(append(dst, m.quoted...), ':'))
	}
	return append(dst, '}')
}

// omit leaves out the innermost member that a JSON Pointer lies in, and reports whether there was one.
func (d *Document) omit(pointer string) bool {
	path, err := jsonscan.ParsePath(pointer)
	if err != nil || path == "" || !d.isObject() {
		return false
	}
	for path != "" && d.isObject() {
		var name string
		name, path = path.Cut()
		if d = d.byName()[name]; d == nil || d.omitted {
			return false
		}
	}
	d.omitted = true
	return true
}

// byName has the last value of each name.
func (d *Document) byName() map[string]*Document {
	values := make(map[string]*Document, len(d.members))
	for _, m := range d.members {
		values[m.name] = m.value
	}
	return values
}

// A change says where a merge has made a document differ. It is nil where the two are the same.
type change struct {
	members map[string]*change // nil if the value has been replaced whole
}

var replaced = new(change)

func (c *change) of(name string) *change {
	if c == nil || c == replaced {
		return c
	}
	return c.members[name]
}

// merge returns target, which may be nil, with patch applied. It changes neither.
// ok is false if the patch would add to an object that has been omitted.
func merge(target, patch *Document) (_ *Document, _ *change, ok bool) {
	if !patch.isObject() {
		if target != nil && bytes.Equal(target.text, patch.text) {
			return target, nil, true
		}
		return patch, replaced, true
	}
	if !target.isObject() {
		merged, _, _ := merge(new(Document), patch)
		return merged, replaced, true
	}
	if target.omitted {
		return nil, nil, false
	}
	var (
		merged  = new(Document)
		changed = map[string]*change{}
		pending = patch.byName()
	)
	apply := func(m member, to *Document) bool {
		value := pending[m.name]
		delete(pending, m.name)
		if value.IsNull() {
			if to != nil {
				changed[m.name] = replaced
			}
			return true
		}
		result, c, ok := merge(to, value)
		if c != nil {
			changed[m.name] = c
		}
		merged.members = append(merged.members, member{m.name, m.quoted, result})
		return ok
	}
	for _, m := range target.members {
		if pending[m.name] == nil {
			merged.members = append(merged.members, m)
		} else if !apply(m, m.value) {
			return nil, nil, false
		}
	}
	for _, m := range patch.members {
		if pending[m.name] != nil {
			apply(m, nil)
		}
	}
	if len(changed) == 0 {
		return target, nil, true
	}
	return merged, &change{changed}, true
}
