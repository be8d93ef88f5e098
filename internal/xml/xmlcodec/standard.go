package xmlcodec

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strconv"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A standard is the xml.Decoder that UnmarshalXML methods are given. It reads their element's own
// text, since a decoder that is fed tokens would leave inner XML empty.
//
// It learns the prefixes that an element takes from outside by made-up start tags. Those stay open
// for the next elements, so that a namespace's name is not parsed again for each.
type standard struct {
	decoder *xml.Decoder // between elements, or nil
	input   bytes.Reader
	scopes  []scope
	known   map[int64]bool    // the offsets of the bindings in scopes
	needed  []xmlscan.Binding // by the present element, and not known
	told    int64             // the bytes of all the names that any decoder has been told
}

// A scope is a made-up element that is open.
type scope struct {
	bindings []xmlscan.Binding
	// innermost is the first to go out of scope, of its bindings and those of the scopes around it.
	innermost xmlscan.Binding
}

const (
	maxScopes = 100
	// A decoder that has failed is of no more use, and the next must be told the names again. So
	// that time stays linear, the names may come to this many times the input, and a little more.
	toldPerByte, toldFreely = 16, 1 << 20
)

// callUnmarshalXML checks the element that has just started, and then has target decode it.
func (d *decoder) callUnmarshalXML(target any) bool {
	at, s := d.here(), &d.standard
	if s.decoder == nil {
		s.decoder, s.known = xml.NewDecoder(&s.input), map[int64]bool{}
	}
	s.leaveScopes(d.Scanner)
	for kind := xmlscan.Start; d.Depth() >= at.depth; {
		if kind == xmlscan.Start {
			s.need(d.Scanner, d.Name.Prefix(), at.offset)
			for i := range d.Attrs {
				s.need(d.Scanner, d.Attrs[i].Prefix(), at.offset)
			}
		}
		if kind = d.NextTag(); kind == xmlscan.Done {
			return false
		}
	}
	if s.told > toldPerByte*d.Offset()+toldFreely {
		d.Stop(at.offset, "the names of the namespaces are too long for so many short elements", nil)
		return false
	}
	element := d.Raw(at.offset, d.Offset())
	err := s.enterScope()
	if err == nil {
		s.decoder.Entity, s.decoder.DefaultSpace = d.Entities, d.DefaultSpace()
		s.input.Reset(element)
		err = s.decoder.Decode(target)
	}
	s.input.Reset(nil)
	if err != nil || len(element) > mem.SmallBuffer || len(s.scopes) > maxScopes {
		*s = standard{told: s.told} // a decoder keeps the room that its longest text has needed
	}
	return err == nil || d.reject(at, err.Error(), err)
}

// need notes the binding of a prefix, if it is from before the element at start and not yet known.
func (s *standard) need(scanner *xmlscan.Scanner, prefix []byte, start int64) {
	if len(prefix) == 0 {
		return
	}
	if b := scanner.Bound(prefix); b != nil && b.Offset < start && !s.known[b.Offset] {
		s.known[b.Offset] = true
		s.needed = append(s.needed, *b)
		s.told += int64(len(b.Space))
	}
}

// enterScope opens a scope for the needed bindings, if there are any.
func (s *standard) enterScope() error {
	if len(s.needed) == 0 {
		return nil
	}
	entered := scope{bindings: s.needed}
	if len(s.scopes) > 0 {
		entered.innermost = s.scopes[len(s.scopes)-1].innermost
	}
	// Each name goes in as an entity, which spares escaping it.
	tag, names := []byte("<scope"), map[string]string{}
	for i, b := range s.needed {
		entity := "n" + strconv.Itoa(i)
		tag, names[entity] = append(tag, " xmlns:"+b.Prefix+`="&`+entity+`;"`...), b.Space
		if b.Offset > entered.innermost.Offset {
			entered.innermost = b
		}
	}
	s.scopes, s.needed = append(s.scopes, entered), nil
	s.decoder.Entity = names
	s.input.Reset(append(tag, '>'))
	_, err := s.decoder.Token()
	return err
}

// leaveScopes closes those that have a binding which is out of scope at the scanner's place.
func (s *standard) leaveScopes(scanner *xmlscan.Scanner) {
	for n := len(s.scopes); n > 0 && !scanner.InScope(s.scopes[n-1].innermost); n-- {
		for _, b := range s.scopes[n-1].bindings {
			delete(s.known, b.Offset)
		}
		s.scopes = slices.Delete(s.scopes, n-1, n)
		s.input.Reset([]byte("</scope>"))
		_, _ = s.decoder.Token() // a decoder that has failed says so again in Decode
	}
}
