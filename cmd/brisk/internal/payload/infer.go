package payload

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/schema"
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
	root       *place
	open       []*place // of the values that are being read
	messages   int64
	shapes     int // at least as many as can be reached
	each       bool
	unrolled   bool // no type is to be recursive, since reflect can't make one
	budget     int
	walks      int
	duplicates int64 // keys that their object already had
	duplicate  string
	coarse     bool // detail was dropped to stay within the budget
}

func infer(set *sampleSet, budget int) (*inference, error) {
	in := &inference{root: newPlace(), budget: budget, each: set.each}
	err := set.pass(func(c *cursor) {
		in.messages++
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
	if root := in.root.shape(); in.messages == 1 && !in.each && root.traits.has(sawArray) && root.element != nil && root.element.shape().objects > 1 {
		notes = append(notes, "the input is one array, which counts as one message; --each makes a message of each element")
	}
	if in.coarse {
		notes = append(notes, "the samples have too many different paths to tell apart, so the deepest are taken as raw JSON")
	}
	return notes
}

// value adds the value at c to p.
func (in *inference) value(c *cursor, p *place) {
	in.open = append(in.open, p)
	if in.shapes > in.budget {
		in.shrink()
	}
	switch c.Kind {
	case tokens.BeginArray:
		for p.mark(sawArray); c.more(); {
			in.element(c, p.shape())
		}
	case tokens.BeginObject:
		in.object(c, p)
	case tokens.Number:
		p.mark(sawNumber).addNumber(c.Text)
	case tokens.Null:
		p.find().null = true
	default:
		p.mark(scalarTraits(c, !p.shape().traits.has(sawText)))
	}
	in.open = in.open[:len(in.open)-1]
}

func (in *inference) newPlace() *place {
	in.shapes++
	return newPlace()
}

func (in *inference) object(c *cursor, p *place) {
	p.mark(sawObject).objects++
	var keys keySet
	for c.more() {
		if c.Kind == tokens.Verbatim {
			p.mark(sawSurrogate)
		}
		var m *member
		if s := p.shape(); !s.traits.isRaw() {
			m = in.member(s, c.Text, keys.add(c.Text))
		}
		switch {
		case !c.next():
		case m != nil:
			in.value(c, m.value)
		default:
			in.element(c, p.shape())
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
		s.element = in.newPlace()
	}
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
			m = &member{key: strings.Clone(key), value: in.newPlace()}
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
