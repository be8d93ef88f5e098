package xmlscan

import (
	"bytes"
	"fmt"
)

// doctype reads a document type declaration. It notes the entities, and checks only enough to find the end.
func (s *Scanner) doctype() {
	for inSubset := false; s.err == nil && s.need(1); {
		switch c := s.in.Buf[s.pos]; {
		case s.section != nil:
			s.piece(s.section)
		case c == '>' && !inSubset:
			s.pos++
			return
		case c == '<' && !inSubset:
			s.fail(s.pos, "expected > at the end of the DOCTYPE")
		case c == '"' || c == '\'':
			s.literal(nil)
		case c == '[' || c == ']':
			inSubset = c == '['
			s.pos++
		case s.take("<!--"):
			s.section = &inComment
		case s.take("<?"):
			s.section = &inInstruction
		case s.take("<!ENTITY"):
			s.entityDeclaration()
		default:
			s.passByte(nil)
		}
	}
}

// entityDeclaration reads the name of an entity, and its value if that comes next. So it leaves
// parameter entities and external ones to its caller, which passes over them.
func (s *Scanner) entityDeclaration() {
	var name, value []byte
	s.passSpace()
	for s.need(1) && s.err == nil && classes[s.in.Buf[s.pos]] != 0 {
		s.passByte(&name)
	}
	s.passSpace()
	if len(name) == 0 || s.err != nil {
		return
	}
	next := s.in.Buf[s.pos]
	external := next != '"' && next != '\''
	if !external {
		s.literal(&value)
	}
	s.declareEntity(string(name), value, external)
}

func (s *Scanner) passSpace() {
	for s.need(1) && s.skipSpace(s.pos) > s.pos {
		s.pos = s.skipSpace(s.pos)
	}
}

// literal reads text in quotes, and keeps it in *kept unless that is nil.
func (s *Scanner) literal(kept *[]byte) {
	quote := s.in.Buf[s.pos]
	s.pos++
	for s.err == nil && s.need(1) && s.in.Buf[s.pos] != quote {
		s.passByte(kept)
	}
	if s.err != nil {
		return
	}
	s.pos++
	if kept != nil {
		*kept = bytes.ReplaceAll(*kept, []byte("\r\n"), []byte("\n"))
		*kept = bytes.ReplaceAll(*kept, []byte("\r"), []byte("\n"))
	}
}

// passByte reads one byte, and appends it to *kept unless that is nil.
func (s *Scanner) passByte(kept *[]byte) {
	if s.err != nil {
		return
	}
	c := s.in.Buf[s.pos]
	switch {
	case c < ' ' && !isCharacter(rune(c)):
		s.fail(s.pos, fmt.Sprintf("the character %U is not allowed in XML", c))
	case kept != nil && len(*kept) > entityRoom:
		s.fail(s.pos, errEntitiesTooLong.Error())
	case kept != nil:
		*kept = append(*kept, c)
	}
	s.pos++
}
