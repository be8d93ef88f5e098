package xmlscan

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	// maxReference bounds the length of an entity or character reference.
	maxReference = 256
	// entityRoom bounds the memory for a document's own entities, as they are declared and expanded.
	// Each takes perEntity besides its name and its texts.
	entityRoom, perEntity = 1 << 20, 64
	// In any stretch of a document, its own entities may give expansionPerByte times the
	// stretch's length, and entityRoom more. That keeps time linear, and memory flat.
	expansionPerByte = 16
)

var (
	errBareAmpersand   = errors.New("& must be written as &amp;, unless it starts a reference that ends in ;")
	errEntitiesTooLong = fmt.Errorf("the document's own entities take more than %d bytes", entityRoom)
)

// An entity is one that the document declares.
type entity struct {
	value    []byte // as it is written
	external bool
	open     bool // it is being expanded
}

// ownEntities are those that the document declares. The text of each joins Options.Entities at its first use.
type ownEntities struct {
	declared  map[string]*entity
	roomTaken int
	owed      int64 // text that they have given, and that the input has not yet made up for
	lastUse   int64 // the offset of the last reference to one
	inHeld    int64 // text that they have given in the held element
}

// declareEntity notes an entity, unless it is known: the caller's comes first, and then the first declaration.
func (s *Scanner) declareEntity(name string, value []byte, external bool) {
	_, given := s.Entities[name]
	if given || s.own.declared[name] != nil {
		return
	}
	if s.own.declared == nil {
		s.own.declared = map[string]*entity{}
		callers := s.Entities
		s.Entities = map[string]string{}
		maps.Copy(s.Entities, callers)
	}
	s.own.declared[name] = &entity{value: value, external: external}
	s.own.roomTaken += perEntity + len(name) + len(value)
	if s.own.roomTaken > entityRoom {
		s.fail(s.pos, errEntitiesTooLong.Error())
	}
}

// reference appends the meaning of the reference at i to scratch, and returns its length.
func (s *Scanner) reference(i int) (int, *flaw) {
	name := referenceName(s.in.Buf[i:s.in.End])
	text, err := s.appendReferent(s.scratch, name)
	if err == nil && s.own.declared[string(name)] != nil {
		err = s.chargeExpansion(s.in.Base+int64(i), len(text)-len(s.scratch))
	}
	if err != nil {
		return 0, &flaw{i, err.Error()}
	}
	s.scratch = text
	return len("&;") + len(name), nil
}

// referenceName returns what is between the & that text starts with and its ;, or nothing.
func referenceName(text []byte) []byte {
	for end := 1; end < min(len(text), maxReference+1); end++ {
		if c := text[end]; c == ';' {
			return text[1:end]
		} else if classes[c] == 0 && c != '#' {
			break
		}
	}
	return nil
}

func (s *Scanner) appendReferent(out, name []byte) ([]byte, error) {
	switch string(name) {
	case "":
		return nil, errBareAmpersand
	case "lt":
		return append(out, '<'), nil
	case "gt":
		return append(out, '>'), nil
	case "amp":
		return append(out, '&'), nil
	case "quot":
		return append(out, '"'), nil
	case "apos":
		return append(out, '\''), nil
	}
	if name[0] == '#' {
		r := numbered(name[1:])
		if !isCharacter(r) {
			return nil, fmt.Errorf("&%.80s; is not a character that XML allows", name)
		}
		return utf8.AppendRune(out, r), nil
	}
	text, known := s.Entities[string(name)]
	if known {
		return append(out, text...), nil
	}
	text, err := s.expand(string(name))
	return append(out, text...), err
}

// numbered returns the code in a character reference, or 0.
func numbered(digits []byte) rune {
	base := 10
	if rest, ok := bytes.CutPrefix(digits, []byte("x")); ok {
		base, digits = 16, rest
	}
	n, err := strconv.ParseUint(mem.AsString(digits), base, 31)
	if err != nil {
		return 0
	}
	return rune(n)
}

// expand works out the text of one of the document's own entities, and remembers it.
func (s *Scanner) expand(name string) (string, error) {
	e := s.own.declared[name]
	switch {
	case e == nil && s.fragment:
		return "", fmt.Errorf("the entity &%.80s; is not one of XML's own five", name)
	case e == nil:
		return "", fmt.Errorf("the entity &%.80s; is not declared in the document (see WithEntities)", name)
	case e.external:
		return "", fmt.Errorf("the entity &%.80s; is external, and nothing is fetched (see WithEntities)", name)
	case e.open:
		return "", fmt.Errorf("the entity &%.80s; refers to itself", name)
	}
	e.open = true
	defer func() { e.open = false }()

	// XML reads a value twice: its character references first, and the result as content.
	content, err := s.replaceReferences(e.value, "&#")
	if err != nil {
		return "", err
	}
	if bytes.Contains(content, []byte("<")) {
		return "", fmt.Errorf("the entity &%.80s; holds markup, and only text is supported", name)
	}
	if !utf8.Valid(content) || bytes.ContainsFunc(content, func(r rune) bool { return !isCharacter(r) }) {
		return "", fmt.Errorf("the entity &%.80s; holds bytes that are not characters of XML", name)
	}
	text, err := s.replaceReferences(content, "&")
	if err != nil {
		return "", err
	}
	s.Entities[name] = string(text)
	return string(text), nil
}

// replaceReferences returns text with the meaning of each reference that begins with opener in its place.
func (s *Scanner) replaceReferences(text []byte, opener string) (out []byte, err error) {
	for {
		i := bytes.Index(text, []byte(opener))
		if i < 0 {
			return append(out, text...), nil
		}
		name, before := referenceName(text[i:]), len(out)
		out, err = s.appendReferent(append(out, text[:i]...), name)
		if err != nil {
			return nil, err
		}
		s.own.roomTaken += len(out) - before
		if s.own.roomTaken > entityRoom {
			return nil, errEntitiesTooLong
		}
		text = text[i+len("&;")+len(name):]
	}
}

// chargeExpansion counts the text that the reference at an offset has given.
func (s *Scanner) chargeExpansion(offset int64, size int) error {
	own := &s.own
	if offset <= own.lastUse {
		return nil // a tag is being parsed again
	}
	owed := max(own.owed-expansionPerByte*(offset-own.lastUse), 0) + int64(size)
	if owed > entityRoom {
		return fmt.Errorf("the document's own entities make it more than %d times as long", expansionPerByte)
	}
	own.owed, own.lastUse = owed, offset
	if s.holding {
		own.inHeld += int64(size)
		if !s.fits(s.held, offset) {
			return s.err
		}
	}
	return nil
}
