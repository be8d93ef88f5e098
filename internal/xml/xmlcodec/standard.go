package xmlcodec

import (
	"bytes"
	"encoding/xml"

	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A standard is the xml.Decoder that UnmarshalXML methods are given. It reads a copy of their
// element's own text, since a decoder that is fed tokens would leave inner XML empty.
type standard struct {
	decoder  *xml.Decoder // between elements, or nil
	input    bytes.Buffer
	prefixes map[string]bool
}

// callUnmarshalXML checks the element that has just started, and then has target decode it.
func (d *decoder) callUnmarshalXML(target any) bool {
	at, s := d.here(), &d.standard
	for kind := xmlscan.Start; d.Depth() >= at.depth; {
		if kind == xmlscan.Start {
			s.notePrefix(d.Name.Prefix())
			for i := range d.Attrs {
				s.notePrefix(d.Attrs[i].Prefix())
			}
		}
		if kind = d.NextTag(); kind == xmlscan.Done {
			return false
		}
	}
	if s.decoder == nil {
		s.decoder = xml.NewDecoder(&s.input)
	}
	s.decoder.Entity = d.Entities
	s.decoder.DefaultSpace, _ = d.Bound(nil)
	if err := s.decode(target, d.Scanner, d.Raw(at.offset, d.Offset())); err != nil {
		s.decoder = nil
		return d.reject(at, err.Error(), err)
	}
	return true
}

func (s *standard) notePrefix(prefix []byte) {
	if len(prefix) > 0 && !s.prefixes[string(prefix)] {
		if s.prefixes == nil {
			s.prefixes = map[string]bool{}
		}
		s.prefixes[string(prefix)] = true
	}
}

// decode reads element inside a made-up one, which declares the prefixes that it takes from outside.
func (s *standard) decode(target any, scope *xmlscan.Scanner, element []byte) error {
	s.input.Reset()
	if len(s.prefixes) == 0 {
		s.input.Write(element)
		return s.decoder.Decode(target)
	}
	s.input.WriteString("<scope")
	for prefix := range s.prefixes {
		if space, ok := scope.Bound([]byte(prefix)); ok {
			s.input.WriteString(" xmlns:" + prefix + `="`)
			_ = xml.EscapeText(&s.input, []byte(space)) // a Buffer can't fail
			s.input.WriteByte('"')
		}
	}
	s.prefixes = nil
	s.input.WriteByte('>')
	s.input.Write(element)
	s.input.WriteString("</scope>")
	_, err := s.decoder.Token()
	if err == nil {
		err = s.decoder.Decode(target)
	}
	if err == nil {
		_, err = s.decoder.Token()
	}
	return err
}
