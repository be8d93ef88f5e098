package xmlscan

import (
	"bytes"
	"fmt"
	"slices"
)

// An Attr is an attribute, with its value decoded.
type Attr struct {
	Name
	Value []byte
	// Offset is where its name begins.
	Offset int64
}

// whole runs parse on the tag at pos. parse changes nothing that lasts unless it succeeds,
// so if it fails, it gets one more try with all of the tag in the window.
func (s *Scanner) whole(parse func(*Scanner) *flaw) bool {
	if parse(s) == nil {
		return true
	}
	if s.err != nil {
		return false
	}
	complete := s.awaitTag()
	if f := parse(s); f != nil && complete {
		s.fail(f.at, f.reason)
	} else if f != nil {
		s.cutShort()
	}
	return s.err == nil
}

// awaitTag reads until the window has the end of the tag at pos, or proof that it has none.
func (s *Scanner) awaitTag() bool {
	var quote, last byte // last isn't white space
	for n := 1; s.have(n + 1); n++ {
		switch c := s.in.Buf[s.pos+n]; {
		case c == '<' || c == '>' && quote == 0:
			return true
		case c == quote:
			quote, last = 0, 0
		case quote == 0 && last == '=' && (c == '"' || c == '\''):
			quote = c
		case c > ' ':
			last = c
		}
	}
	return false
}

func (s *Scanner) startTag() *flaw {
	i := s.scanName(s.pos+1, &s.Name)
	if i == s.pos+1 {
		if len(s.Name.Full) == 0 {
			return &flaw{s.pos, "< must be written as &lt;, unless a name follows it"}
		}
		return flawf(i, "%.80q is not a valid name", s.Name.Full)
	}
	if s.Attrs = s.Attrs[:0]; s.in.Buf[i] != '>' {
		var f *flaw
		if i, f = s.attributes(i); f != nil {
			return f
		}
	}
	empty := s.in.Buf[i] == '/'
	if empty {
		i++
	}
	if s.in.Buf[i] != '>' {
		return flawf(i, "expected an attribute, > or /> in the tag <%.80s>", s.Name.Full)
	}
	s.TagOffset, s.pos, s.empty = s.Offset(), i+1, empty
	return nil
}

// attributes reads those from i on into Attrs, and returns where they and any white space end.
func (s *Scanner) attributes(i int) (int, *flaw) {
	s.Attrs, s.scratch = s.Attrs[:0], s.scratch[:0]
	for {
		start := s.skipSpace(i)
		if classes[s.in.Buf[start]] == 0 {
			return start, s.checkUnique()
		}
		if start == i {
			return 0, &flaw{i, "attributes need white space between them"}
		}
		if s.holding && len(s.Attrs) > s.itemsLeft {
			s.TagOffset = s.Offset()
			s.count(len(s.Attrs))
			return 0, &flaw{start, "the element has too many attributes"}
		}
		s.Attrs = append(s.Attrs, Attr{Offset: s.in.Base + int64(start)})
		a := &s.Attrs[len(s.Attrs)-1]
		if i = s.scanName(start, &a.Name); i == start {
			return 0, flawf(i, "%.80q is not a valid name", a.Full)
		}
		if i = s.skipSpace(i); s.in.Buf[i] != '=' {
			return 0, flawf(i, "the attribute %.80s has no value", a.Full)
		}
		var f *flaw
		if i, f = s.value(s.skipSpace(i+1), a); f != nil {
			return 0, f
		}
	}
}

func (s *Scanner) value(i int, a *Attr) (int, *flaw) {
	quote, c := s.in.Buf[i], &inDoubleQuotes
	if quote == '\'' {
		c = &inSingleQuotes
	} else if quote != '"' {
		return 0, flawf(i, "the value of %.80s must be in straight quotes", a.Full)
	}
	start := i + 1
	if i = s.skipPlain(start, c); s.in.Buf[i] == quote {
		a.Value = s.in.Buf[start:i]
		return i + 1, nil
	}
	for from := len(s.scratch); ; i = s.skipPlain(start, c) {
		if s.scratch = append(s.scratch, s.in.Buf[start:i]...); s.in.Buf[i] == quote {
			a.Value = s.scratch[from:]
			return i + 1, nil
		}
		n, f := s.decodeSpecial(i)
		if f != nil {
			return 0, f
		}
		start = i + n
	}
}

// fewAttrs is how many attributes are compared in pairs.
const fewAttrs = 24

func (s *Scanner) checkUnique() *flaw {
	var seen map[string]bool
	if len(s.Attrs) > fewAttrs {
		seen = make(map[string]bool, len(s.Attrs))
	}
	var hashes uint64 // a bit for each name so far, which spares most names the comparisons
	for i := range s.Attrs {
		a, again := &s.Attrs[i], false
		hash := uint64(1) << ((a.Full[0] + 3*a.Full[len(a.Full)-1] + byte(len(a.Full))) % 64)
		switch {
		case seen != nil:
			again, seen[string(a.Full)] = seen[string(a.Full)], true
		case hashes&hash != 0:
			again = slices.ContainsFunc(s.Attrs[:i], func(b Attr) bool { return bytes.Equal(b.Full, a.Full) })
		}
		if again {
			return flawf(int(a.Offset-s.in.Base), "the attribute %.80s appears twice", a.Full)
		}
		hashes |= hash
	}
	return nil
}

// push opens the element whose tag has just been read.
func (s *Scanner) push() bool {
	depth := len(s.open)
	switch {
	case depth == 0 && s.sawRoot && !s.fragment:
		s.Stop(s.TagOffset, fmt.Sprintf("<%.80s> is a second root element", s.Name.Full), nil)
	case depth >= s.maxDepth:
		limit := MaxDepth
		if s.maxDepth < MaxDepth {
			limit = s.Limits.MaxDepth
		}
		s.exceed(s.TagOffset, "MaxDepth", limit, "elements nest too deep")
	case s.holding:
		s.count(1 + len(s.Attrs))
	}
	s.sawRoot = true
	s.open = append(s.open, openElement{len(s.names), len(s.Name.Full), len(s.bindings)})
	s.names = append(s.names, s.Name.Full...)
	for i := range s.Attrs {
		if a := &s.Attrs[i]; len(a.Full) >= len(xmlns) && a.Full[0] == 'x' {
			s.declare(a)
		}
	}
	return s.err == nil
}

func (s *Scanner) pop() {
	e := &s.open[len(s.open)-1]
	s.open, s.names = s.open[:len(s.open)-1], s.names[:e.name]
	if len(s.bindings) > e.bindings {
		s.unbind(e.bindings)
	}
}

func (s *Scanner) innermost() []byte { return s.names[s.open[len(s.open)-1].name:] }

// closeAtOnce reads the end tag that is due, if it is next, in the window and without white space.
func (s *Scanner) closeAtOnce() bool {
	if len(s.open) == 0 {
		return false
	}
	name, rest := s.innermost(), s.in.Buf[s.pos:s.in.End]
	n := len("</") + len(name)
	if n >= len(rest) || rest[0] != '<' || rest[1] != '/' || rest[n] != '>' || string(rest[2:n]) != string(name) {
		return false
	}
	s.TagOffset = s.Offset()
	s.pos += n + 1
	s.pop()
	return true
}

func (s *Scanner) endTag() *flaw {
	var name Name
	i := s.skipSpace(s.scanName(s.pos+len("</"), &name))
	switch {
	case len(s.open) == 0:
		return flawf(s.pos, "</%.80s> closes nothing", name.Full)
	case !bytes.Equal(name.Full, s.innermost()):
		return flawf(s.pos, "expected </%.80s>, not </%.80s>", s.innermost(), name.Full)
	case s.in.Buf[i] != '>':
		return flawf(i, "expected > after </%.80s", name.Full)
	}
	s.TagOffset, s.pos = s.Offset(), i+1
	s.pop()
	return nil
}
