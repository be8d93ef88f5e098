package payload

// traits is a set of the things seen at one place.
type traits uint16

const (
	sawBool traits = 1 << iota
	sawNumber
	sawString
	sawArray
	sawObject
	sawSurrogate // half a pair, which a Go string would lose
	sawTooMuch   // more shapes than the budget allows

	sawZero     // false, 0, "" or the zero time
	sawNonTime  // a string that a time.Time would not write back
	sawNearTime // such a string that starts with a date and an hour
	sawText     // a string that a time.Time can't hold at all
	sawNegative // an integer below zero
	sawUnsigned // one above int64, within uint64
	sawHuge     // one beyond both
	sawFraction // a number not spelled as an integer
	sawInexact  // one that a float64 would change

	allKinds = sawBool | sawNumber | sawString | sawArray | sawObject
)

func (t traits) has(some traits) bool { return t&some != 0 }

// isRaw reports whether no Go type but json.RawMessage holds all the values.
func (t traits) isRaw() bool {
	kinds := t & allKinds
	return kinds&(kinds-1) != 0 || t.has(sawSurrogate|sawTooMuch)
}

// maxFields is how many keys a struct may have.
const maxFields = 1000

// A place is where values stand: at the top, under a key, or as elements. Several may share a
// shape, so what is true of one alone is kept here: a null at the end of a list doesn't make its
// head a pointer, nor does a number there make all of it raw.
//
// Places and shapes are merged as they turn out to be one, even in the middle of a message, so
// any pointer to either must go through find.
type place struct {
	into  *place // what it has been merged into
	null  bool
	holds *shape
}

func newPlace() *place { return &place{holds: new(shape)} }

func (p *place) find() *place {
	for ; p.into != nil; p = p.into {
		if next := p.into.into; next != nil {
			p.into = next
		}
	}
	return p
}

func (p *place) shape() *shape { return p.find().holds.find() }

// mark adds traits, and returns the shape. If that makes p raw, it gets a shape of its own.
func (p *place) mark(t traits) *shape {
	s := p.shape()
	if !s.traits.isRaw() && (s.traits | t).isRaw() {
		s = &shape{traits: s.traits}
		p.find().holds = s
	}
	s.traits |= t
	return s
}

// A shape sums up the values at one or more places. A raw one has only traits.
type shape struct {
	into    *shape
	traits  traits
	objects int64
	members []*member // of objects, in the order first seen, unless they are maps
	byKey   map[string]*member
	element *place // of arrays, or of objects that are maps
	oddKey  string // why objects can't be structs, if a key is the cause
	digits  *digitCensus
	visit   int // the last walk that came here
}

// A member is a key of a shape's objects.
type member struct {
	key      string
	present  int64 // in how many objects
	repeated bool  // within one
	value    *place
}

func (s *shape) find() *shape {
	for s.into != nil {
		if s.into.into != nil {
			s.into = s.into.into
		}
		s = s.into
	}
	return s
}

func (s *shape) isMap() bool { return s.traits.has(sawObject) && s.element != nil }

// isStruct is false for objects that have all been empty.
func (s *shape) isStruct() bool { return len(s.members) > 0 }

func (s *shape) add(m *member) {
	if s.byKey == nil {
		s.byKey = map[string]*member{}
	}
	s.members, s.byKey[m.key] = append(s.members, m), m
}

// A merger is a queue of pairs of places to make one. With cycles, recursion would meet a shape
// that is half merged.
type merger [][2]*place

// merge makes two shapes of one kind one.
func merge(a, b *shape) {
	var q merger
	q.absorb(a, b)
	q.run()
}

// makeMap merges the members of s into one element.
func makeMap(s *shape) {
	var q merger
	q.dissolve(s)
	q.run()
}

func (q *merger) run() {
	for len(*q) > 0 {
		a, b := (*q)[0][0].find(), (*q)[0][1].find()
		if *q = (*q)[1:]; a == b {
			continue
		}
		other := b.shape()
		a.null = a.null || b.null
		*b = place{into: a}
		if s := a.mark(other.traits); s != other && !s.traits.isRaw() {
			q.absorb(s, other)
		}
	}
}

func (q *merger) absorb(a, b *shape) {
	other := *b
	*b = shape{into: a}
	a.objects += other.objects
	a.traits |= other.traits
	a.digits = a.digits.merged(other.digits)
	if a.oddKey == "" {
		a.oddKey = other.oddKey
	}
	if a.element == nil {
		a.element = other.element
	} else if other.element != nil {
		*q = append(*q, [2]*place{a.element, other.element})
	}
	for _, m := range other.members {
		if known := a.byKey[m.key]; known != nil {
			known.present += m.present
			known.repeated = known.repeated || m.repeated
			*q = append(*q, [2]*place{known.value, m.value})
		} else {
			a.add(m)
		}
	}
	if a.isMap() || len(a.members) > maxFields {
		q.dissolve(a)
	}
}

func (q *merger) dissolve(s *shape) {
	if s.element == nil {
		s.element = newPlace()
	}
	for _, m := range s.members {
		*q = append(*q, [2]*place{s.element, m.value})
	}
	s.members, s.byKey = nil, nil
}
