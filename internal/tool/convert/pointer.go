package convert

import (
	"errors"
	"strings"
)

// A Pointer holds the steps of a JSON Pointer. The zero Pointer is the whole value.
type Pointer []string

var pointerUnescapes = strings.NewReplacer("~1", "/", "~0", "~")

// Set parses text into p.
func (p *Pointer) Set(text string) error {
	if *p = nil; text != "" && text[0] != '/' {
		return errors.New("a JSON Pointer starts with a slash, as in /data/items")
	}
	for _, step := range strings.Split(text, "/")[1:] {
		*p = append(*p, pointerUnescapes.Replace(step))
	}
	return nil
}

// A selector yields, of each value of its source, the part at a pointer.
type selector struct {
	source
	pointer Pointer
	trail   trail // outside that part
	depth   int   // inside it
	found   bool  // in this value
}

func (s *selector) next(t *token) error {
	for {
		if err := s.source.next(t); err != nil {
			return err
		}
		if s.depth > 0 {
			s.depth += t.kind.nesting()
			return nil
		}
		above := len(s.trail)
		s.trail.add(t)
		if above == len(s.pointer) && !t.key && !t.kind.ends() && s.arrived() {
			if s.found {
				return s.fault("--pointer names two values, since a key is repeated")
			}
			s.trail, s.depth, s.found = s.trail[:above], t.kind.nesting(), true
			return nil
		}
		if len(s.trail) == 0 {
			if !s.found {
				return s.fault("the value that ends here has nothing at --pointer")
			}
			s.found = false
		}
	}
}

func (s *selector) arrived() bool {
	for i, step := range s.pointer {
		if s.trail[i].step() != step {
			return false
		}
	}
	return true
}
