package xmlcodec

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// WriteOptions are the settings of Write.
type WriteOptions struct {
	Indent    string
	RootAttrs []xml.Attr
}

// flushSize is how much output is gathered for one call of the writer.
const flushSize = 32 << 10

// A document is output on its way. Names and inner XML are written as they come,
// so the scanner reads each value that may have a bad one before it goes out.
type document struct {
	WriteOptions
	out      output
	standard *xml.Encoder // writes the outer elements, and the values that have no form
	encoder  encoder
	outer    []xml.StartElement
	checker  *xmlscan.Scanner
	written  bytes.Reader
}

// An output gathers bytes until they are flushed.
type output struct {
	bytes []byte
	spare streamio.Spare
}

func (o *output) Write(p []byte) (int, error) {
	o.bytes = append(o.spare.Grow(o.bytes, len(p)), p...)
	return len(p), nil
}

// Write writes a document with values inside the elements of a path.
func Write[T any](w io.Writer, root string, values iter.Seq2[T, error], o WriteOptions) error {
	d, err := newDocument(root, o)
	if err != nil {
		return err
	}
	t, index, cell := rootOf(reflect.TypeFor[T]()), 0, new(T)
	for *cell, err = range values {
		if err != nil {
			_ = d.flush(w) // the source's error came first
			return err
		}
		if err := d.add(t, cell); err != nil {
			return cmp.Or(d.flush(w), fmt.Errorf("xmlstream: value %d: %w", index, err))
		}
		*cell = *new(T) // the source may take long, and the value should not be kept alive meanwhile
		if index++; len(d.out.bytes) >= flushSize {
			if err := d.flush(w); err != nil {
				return err
			}
		}
	}
	if err := d.close(); err != nil {
		return fmt.Errorf("xmlstream: %w", err)
	}
	return d.flush(w)
}

func newDocument(root string, o WriteOptions) (*document, error) {
	outer, err := outerElements(root, o.RootAttrs)
	if err != nil {
		return nil, err
	}
	if strings.Trim(o.Indent, " \t\r\n") != "" {
		return nil, fmt.Errorf("xmlstream: the indent %q is not white space", o.Indent)
	}
	d := &document{WriteOptions: o, outer: outer, checker: xmlscan.NewChecker()}
	d.encoder = encoder{spare: &d.out.spare, indent: o.Indent, depth: len(d.outer), opened: true}
	// The start tags can be checked only together with their end tags, so there is a trial run.
	if err := errors.Join(d.open(), d.close(), d.check(len(xml.Header))); err != nil {
		return nil, fmt.Errorf("xmlstream: the root %q: %w", root, err)
	}
	return d, d.open()
}

// outerElements returns the start tags of the path root, with attrs on the first.
func outerElements(root string, attrs []xml.Attr) ([]xml.StartElement, error) {
	p, err := parsePath(root)
	if err != nil {
		return nil, err
	}
	outer := make([]xml.StartElement, len(p))
	inSpace := false // a default namespace is in scope
	for _, a := range attrs {
		switch {
		case a.Name.Local == "":
			return nil, fmt.Errorf("xmlstream: the root's attribute with the value %q has no name", a.Value)
		case a.Name.Space == "xmlns": // as decoding gives it. encoding/xml would take it for a namespace to declare.
			a.Name = xml.Name{Local: "xmlns:" + a.Name.Local}
		case a.Name == xml.Name{Local: "xmlns"}:
			inSpace = a.Value != ""
		}
		outer[0].Attr = append(outer[0].Attr, a)
	}
	for i, s := range p {
		if s.anyDepth || s.local == "*" {
			return nil, fmt.Errorf("xmlstream: the root %q must name each of its elements", root)
		}
		if outer[i].Name = (xml.Name{Space: s.space, Local: s.local}); !s.hasSpace {
			continue
		}
		if s.space == "" && inSpace {
			outer[i].Attr = append(outer[i].Attr, xml.Attr{Name: xml.Name{Local: "xmlns"}})
		}
		inSpace = s.space != ""
	}
	return outer, nil
}

func (d *document) open() error {
	d.out.bytes = append(d.out.bytes[:0], xml.Header...)
	d.standard = xml.NewEncoder(&d.out)
	d.standard.Indent("", d.Indent)
	for _, start := range d.outer {
		if err := d.standard.EncodeToken(start); err != nil {
			return err
		}
	}
	return d.endLine()
}

// endLine gives each value a line of its own, where indentation doesn't.
func (d *document) endLine() error {
	err := d.standard.Flush()
	if d.Indent == "" {
		d.out.bytes = append(d.out.bytes, '\n')
	}
	return err
}

// add writes all of the value that pointer points to, or none of it.
func (d *document) add(t *root, pointer any) (err error) {
	start, e := len(d.out.bytes), &d.encoder
	switch e.unchecked = t.form == nil; {
	case t.form != nil:
		e.out = d.out.bytes
		e.element(t.form, mem.Unbox(pointer).Data, &t.name, false, d.outer[len(d.outer)-1].Name.Space != "")
		d.out.bytes, e.out, e.scratch = e.out, nil, streamio.Emptied(e.scratch)
		err = e.err
	case t.nests && new(walk).tooDeep(reflect.ValueOf(pointer), 0):
		err = errCyclic
	case t.formatted:
		err = d.encodeRestated(pointer)
	default:
		err = d.standard.Encode(pointer)
	}
	if err == nil && e.unchecked {
		err = d.check(start)
	}
	if err != nil || len(d.out.bytes) == start {
		d.out.bytes = d.out.bytes[:start]
		return err
	}
	return d.endLine()
}

func (d *document) check(start int) error {
	// Text that ends in ] leaves the scanner waiting for what follows.
	d.written.Reset(append(d.out.bytes[start:], '\n'))
	err := d.checker.Check(&d.written)
	d.written.Reset(nil)
	if e, ok := err.(*xmlscan.Error); ok {
		return fmt.Errorf("its XML would not be well-formed: %s", e.Reason)
	}
	return nil
}

func (d *document) close() error {
	if e := &d.encoder; e.indent != "" && !e.opened { // the standard one hasn't seen the values
		d.out.bytes = append(d.out.bytes, "\n"+strings.Repeat(e.indent, e.depth-1)...)
	}
	for _, start := range slices.Backward(d.outer) {
		if err := d.standard.EncodeToken(start.End()); err != nil {
			return err
		}
	}
	err := d.standard.Close()
	d.out.bytes = append(d.out.bytes, '\n')
	return err
}

func (d *document) flush(w io.Writer) error {
	if len(d.out.bytes) == 0 {
		return nil
	}
	_, err := streamio.Write(w, d.out.bytes)
	d.out.bytes = d.out.spare.Shelve(d.out.bytes)
	return err
}
