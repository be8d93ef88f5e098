package payload

import (
	"slices"
	"strings"
	"unicode"
)

// simplify finds the objects that are maps, and those that are their own ancestors' type.
// These are guesses, but no merge loses anything: at worst it makes a type looser.
func (in *inference) simplify() {
	const rounds = 4 // each merge pools evidence for others
	for range rounds {
		in.walks++
		w := simplifier{walk: in.walks, unrolled: in.unrolled}
		if w.visit(in.root); !w.changed {
			return
		}
	}
}

// shrink gets the shapes down to half the budget, at the cost of depth if nothing else will do.
func (in *inference) shrink() {
	in.simplify()
	in.walks++
	reached := map[*place]bool{in.root.find(): true}
	for queue := []*place{in.root}; len(queue) > 0; queue = queue[1:] {
		s := queue[0].shape()
		if s.visit == in.walks {
			continue
		}
		children := s.children()
		if len(children) > 0 && len(reached)+len(children) > in.budget/2 && len(reached) > 1 {
			queue[0].mark(sawTooMuch)
			in.coarse = true
			continue
		}
		s.visit = in.walks
		for _, child := range children {
			reached[child], queue = true, append(queue, child)
		}
	}
	for _, p := range in.open {
		if !reached[p.find()] { // or it would go on growing out of sight
			p.mark(sawTooMuch)
		}
	}
	in.shapes = len(reached)
}

func (s *shape) children() (children []*place) {
	for _, m := range s.members {
		children = append(children, m.value.find())
	}
	if s.element != nil {
		children = append(children, s.element.find())
	}
	return children
}

// An ancestor is a struct on the way down, and the key by which the way leaves it.
type ancestor struct {
	shape *shape
	key   string
}

type simplifier struct {
	walk     int
	unrolled bool
	above    []ancestor
	changed  bool
}

func (w *simplifier) visit(p *place) {
	const reach = 8 // how many structs a cycle may have
	s := p.shape()
	if s.visit == w.walk {
		return
	}
	s.visit = w.walk
	if s.isStruct() && s.looksLikeMap() {
		makeMap(s)
		s, w.changed = s.find(), true
	}
	for _, a := range slices.Backward(w.above[max(len(w.above)-reach, 0):]) {
		if outer := a.shape.find(); !w.unrolled && outer != s && s.recurs(outer, a.key) {
			merge(outer, s)
			w.changed = true
			return
		}
	}
	for _, m := range s.members {
		w.above = append(w.above, ancestor{s, m.key})
		w.visit(m.value)
		w.above = w.above[:len(w.above)-1]
	}
	if s.element != nil {
		w.visit(s.element)
	}
}

// recurs reports whether s, which lies under the given key of outer, seems to be of outer's type.
func (s *shape) recurs(outer *shape, key string) bool {
	if !s.isStruct() || !outer.isStruct() {
		return false
	}
	shared, most := s.sharedKeys(outer), max(len(s.members), len(outer.members))
	if s.byKey[key] != nil {
		within := shared >= 2 && shared == min(len(s.members), len(outer.members))
		return (within || 2*shared > most) && agree(s, outer)
	}
	// With only one level to go by, it takes more than an id and a name.
	return shared >= 4 && 4*shared >= 3*most && agree(s, outer)
}

func (s *shape) sharedKeys(other *shape) (n int) {
	for _, m := range s.members {
		if other.byKey[m.key] != nil {
			n++
		}
	}
	return n
}

// agree reports whether merging a and b would make nothing raw, as far as a short look can tell.
func agree(a, b *shape) bool {
	const most = 200
	pairs := [][2]*shape{{a, b}}
	for i := 0; i < len(pairs) && i < most; i++ {
		a, b := pairs[i][0], pairs[i][1]
		if a == b || a.traits.isRaw() || b.traits.isRaw() {
			continue
		}
		if (a.traits | b.traits).isRaw() {
			return false
		}
		if len(a.members) == 1 && b.isStruct() && a.sharedKeys(b) == 0 {
			return false // wrappers, as in {"data":{"data":{"id":1}}}
		}
		if a.element != nil && b.element != nil {
			pairs = append(pairs, [2]*shape{a.element.shape(), b.element.shape()})
		}
		for _, m := range a.members {
			if other := b.byKey[m.key]; other != nil && len(pairs) < most {
				pairs = append(pairs, [2]*shape{other.value.shape(), m.value.shape()})
			}
		}
	}
	return true
}

// looksLikeMap reports whether the keys of s are data, and not the names of fields.
func (s *shape) looksLikeMap() bool {
	var ids, numbered, uses int64
	var all traits
	stem := strings.TrimRight(s.members[0].key, "0123456789")
	for _, m := range s.members {
		if isID(m.key) {
			ids++
		}
		if strings.TrimRight(m.key, "0123456789") == stem {
			numbered++
		}
		uses += m.present
		all |= m.value.shape().traits
	}
	keys := int64(len(s.members))
	switch {
	case ids == keys:
		return true
	case all.isRaw():
		return false
	case s.objects >= 2 && 4*uses > 3*keys*s.objects: // nearly every object has them all
		return false
	case 2*ids > keys, keys > 100, keys >= 8 && numbered == keys:
		return true
	case keys >= 8 && s.objects >= 4 && 2*uses < 3*keys: // they hardly ever come again
		return true
	case keys >= 32 && 8*uses <= keys*s.objects: // each object has its own few
		return true
	}
	return keys >= 8 && s.holdsLikeStructs()
}

// holdsLikeStructs reports whether all the members are structs with much the same keys.
func (s *shape) holdsLikeStructs() bool {
	first := s.members[0].value.shape()
	return !slices.ContainsFunc(s.members, func(m *member) bool {
		v := m.value.shape()
		return 2*v.sharedKeys(first) <= max(len(v.members), len(first.members)) || !agree(first, v)
	})
}

// isID matches numbers, dates, hashes, UUIDs, addresses and paths, but not sha256 or p99.
func isID(key string) bool {
	digits, letters := 0, 0
	for _, r := range key {
		if unicode.IsDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	return digits > 0 && letters == 0 || digits >= 5 || strings.IndexByte(key, '@') > 0 || key[0] == '/' || strings.Contains(key, "://")
}
