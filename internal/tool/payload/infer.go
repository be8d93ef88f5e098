package payload

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/schema"
	"github.com/brisk-go/brisk/internal/tokens"
)

const (
	// maxShapes bounds the memory of the first pass.
	maxShapes = 40_000
	// maxKey is the length of the longest key that names a field.
	maxKey = 128
	// maxKeySet is among how many of an object's keys a repeat is looked for. No struct has as many.
	maxKeySet = 4 * maxFields
)

var hashSeed = maphash.MakeSeed()

// An inference is the first pass.
type inference struct {
	root        *shape
	messages    int64
	nullMessage bool
	shapes      int // at least as many as can be reached
	each        bool
	budget      int
	walks       int
	duplicates  int64 // keys that their object already had
	duplicate   string
	coarse      bool // detail was dropped to stay within the budget
}

func infer(set *sampleSet, budget int) (*inference, error) {
	in := &inference{root: new(shape), budget: budget, each: set.each}
	err := set.pass(func(c *cursor) {
		in.messages++
		in.nullMessage = in.nullMessage || c.Kind == tokens.Null
		in.value(c, in.root)
	})
	if err != nil {
		return nil, err
	}
	in.simplify()
	return in, nil
}

// notes tell the user of what may come as a surprise.
func (in *inference) notes() []string {
	notes := []string{}
	if in.duplicates > 0 {
		notes = append(notes, "an object has the key "+in.duplicate+" more than once ("+count(in.duplicates, "such repeat")+
			" in all); a decoder keeps only the last value")
	}
	if root := in.root.find(); in.messages == 1 && !in.each && root.traits.has(sawArray) && root.element != nil && root.element.find().objects > 1 {
		notes = append(notes, "the input is one array, which counts as one message; --each makes a message of each element")
	}
	if in.coarse {
		notes = append(notes, "the samples have too many different paths to tell apart, so the deepest are taken as raw JSON")
	}
	return notes
}

// value adds the value at c to s.
func (in *inference) value(c *cursor, s *shape) {
	if in.shapes > in.budget {
		in.shrink()
	}
	switch s = s.find(); c.Kind {
	case tokens.BeginArray:
		s.mark(sawArray)
		for c.more() {
			in.element(c, s.find())
		}
	case tokens.BeginObject:
		s.mark(sawObject)
		in.object(c, s)
	case tokens.Number:
		s.addNumber(c.Text)
	default:
		s.mark(scalarTraits(c, !s.traits.has(sawNonTime)))
	}
}

func (in *inference) newShape() *shape {
	in.shapes++
	return new(shape)
}

func (in *inference) object(c *cursor, s *shape) {
	s.objects++
	var keys keySet
	for c.more() {
		if s = s.find(); c.Kind == tokens.Verbatim {
			s.mark(sawSurrogate)
		}
		var m *member
		if !s.traits.isRaw() {
			m = in.member(s, c.Text, keys.add(c.Text))
		}
		switch s = s.find(); {
		case !c.next():
		case m != nil:
			m.null = m.null || c.Kind == tokens.Null
			in.value(c, m.value)
		default:
			in.element(c, s)
		}
	}
}

// element adds the value at c to the elements of s.
func (in *inference) element(c *cursor, s *shape) {
	if s.traits.isRaw() {
		c.skip()
		return
	}
	if s.element == nil {
		s.element = in.newShape()
	}
	s.nullElement = s.nullElement || c.Kind == tokens.Null
	in.value(c, s.element)
}

// member counts a key. It returns nil if s is a map, or has now become one.
func (in *inference) member(s *shape, key string, repeated bool) *member {
	if repeated {
		if in.duplicates++; in.duplicates == 1 {
			in.duplicate = quoteKey(key)
		}
	}
	m := s.byKey[key]
	if m == nil && !s.isMap() {
		if len(key) > maxKey || !schema.CanName(key) {
			s.oddKey = quoteKey(key)
		} else if len(s.members) < maxFields {
			m = &member{key: strings.Clone(key), value: in.newShape()}
			s.add(m)
		}
		if m == nil {
			makeMap(s)
		}
	}
	switch {
	case m == nil:
	case repeated:
		m.repeated = true
	default:
		m.present++
	}
	return m
}

// quoteKey makes any key fit for a terminal or a comment.
func quoteKey(key string) string { return strconv.Quote(tokens.Excerpt(key)) }

// A keySet holds the hashes of an object's first keys.
type keySet struct {
	few  [24]uint64
	n    int
	many map[uint64]bool
}

// add reports whether key was there already.
func (k *keySet) add(key string) bool {
	hash := maphash.String(hashSeed, key)
	switch {
	case slices.Contains(k.few[:k.n], hash) || k.many[hash]:
		return true
	case k.n < len(k.few):
		k.few[k.n] = hash
		k.n++
	case k.many == nil:
		k.many = map[uint64]bool{hash: true}
	case len(k.many) < maxKeySet:
		k.many[hash] = true
	}
	return false
}
