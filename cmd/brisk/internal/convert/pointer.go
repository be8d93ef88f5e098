package convert

import (
	"errors"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Pointer holds the steps of a JSON Pointer. The zero Pointer is the whole value.
type Pointer []string

// Set parses text into p.
func (p *Pointer) Set(text string) error {
	path, err := jsonscan.ParsePath(text)
	if err != nil {
		return errors.New("a JSON Pointer starts with a slash, as in /data/items, and spells ~ in a name as ~0 and / as ~1")
	}
	for *p = nil; path != ""; {
		var step string
		step, path = path.Cut()
		*p = append(*p, step)
	}
	return nil
}

// A selector yields, of each value of its source, the part at a pointer.
type selector struct {
	source
	pointer Pointer
	trail   tokens.Trail // outside that part
	depth   int          // inside it
	reached int          // how many values on the way there have begun, the outermost included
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
		if packed, ok := s.source.(*msgpackSource); ok && t.Key && t.Kind == tokens.Verbatim {
			packed.nameKey(t)
		}
		s.trail.Add(t)
		if above <= len(s.pointer) && !t.Key && !t.Kind.Ends() && s.follows(above) {
			if s.reached > above {
				return s.Fault("--pointer names two values, since a key is repeated")
			}
			if s.reached++; above == len(s.pointer) {
				s.trail, s.depth = s.trail[:above], t.Kind.Nesting()
				return nil
			}
		}
		if len(s.trail) == 0 {
			if s.reached <= len(s.pointer) {
				return s.Fault("the value that ends here has nothing at --pointer")
			}
			s.reached = 0
		}
	}
}

// follows reports whether the first n steps of the trail are the pointer's.
func (s *selector) follows(n int) bool {
	for i, step := range s.pointer[:n] {
		if !s.trail[i].IsAt(step) {
			return false
		}
	}
	return true
}
