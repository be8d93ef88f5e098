package convert

import (
	"errors"
	"strings"

	"github.com/brisk-go/brisk/internal/tokens"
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
	trail   tokens.Trail // outside that part
	depth   int          // inside it
	found   bool         // in this value
}

func (s *selector) Next(t *tokens.Token) error {
	for {
		if err := s.source.Next(t); err != nil {
			return err
		}
		if s.depth > 0 {
			s.depth += t.Kind.Nesting()
			return nil
		}
		above := len(s.trail)
		s.trail.Add(t)
		if above == len(s.pointer) && !t.Key && !t.Kind.Ends() && s.arrived() {
			if s.found {
				return s.Fault("--pointer names two values, since a key is repeated")
			}
			s.trail, s.depth, s.found = s.trail[:above], t.Kind.Nesting(), true
			return nil
		}
		if len(s.trail) == 0 {
			if !s.found {
				return s.Fault("the value that ends here has nothing at --pointer")
			}
			s.found = false
		}
	}
}

func (s *selector) arrived() bool {
	for i, step := range s.pointer {
		if s.trail[i].Step() != step {
			return false
		}
	}
	return true
}
