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

// A shape sums up the values at one or more places. Shapes are merged as they turn out to be one,
// even in the middle of a message, so any pointer to one must go through find.
// Null is noted by the place, so that the end of a list doesn't make its head a pointer.
type shape struct {
	into        *shape // what it has been merged into
	traits      traits
	objects     int64
	members     []*member // of objects, in the order first seen, unless they are maps
	byKey       map[string]*member
	element     *shape // of arrays, or of objects that are maps
	nullElement bool
	oddKey      string // why objects can't be structs, if a key is the cause
	digits      *digitCensus
	visit       int // the last walk that came here
}

// A member is a key of a shape's objects.
type member struct {
	key      string
	present  int64 // in how many objects
	null     bool
	repeated bool // within one
	value    *shape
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

// mark adds traits. A raw shape needn't know what is within it.
func (s *shape) mark(t traits) {
	if s.traits |= t; s.traits.isRaw() {
		s.members, s.byKey, s.element = nil, nil, nil
	}
}

func (s *shape) add(m *member) {
	if s.byKey == nil {
		s.byKey = map[string]*member{}
	}
	s.members, s.byKey[m.key] = append(s.members, m), m
}

// A merger is a queue of pairs of shapes to make one. With cycles, recursion would meet a shape
// that is half merged.
type merger [][2]*shape

func merge(a, b *shape) { (&merger{{a, b}}).run() }

// makeMap merges the members of s into one element.
func makeMap(s *shape) {
	var q merger
	q.dissolve(s)
	q.run()
}

func (q *merger) run() {
	for len(*q) > 0 {
		a, b := (*q)[0][0].find(), (*q)[0][1].find()
		if *q = (*q)[1:]; a != b {
			q.absorb(a, b)
		}
	}
}

func (q *merger) absorb(a, b *shape) {
	other := *b
	*b = shape{into: a}
	a.objects += other.objects
	a.nullElement = a.nullElement || other.nullElement
	a.digits = a.digits.merged(other.digits)
	if a.oddKey == "" {
		a.oddKey = other.oddKey
	}
	if a.mark(other.traits); a.traits.isRaw() {
		return
	}
	if a.element == nil {
		a.element = other.element
	} else if other.element != nil {
		*q = append(*q, [2]*shape{a.element, other.element})
	}
	for _, m := range other.members {
		if known := a.byKey[m.key]; known != nil {
			known.present += m.present
			known.null, known.repeated = known.null || m.null, known.repeated || m.repeated
			*q = append(*q, [2]*shape{known.value, m.value})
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
		s.element = new(shape)
	}
	for _, m := range s.members {
		s.nullElement = s.nullElement || m.null
		*q = append(*q, [2]*shape{s.element, m.value})
	}
	s.members, s.byKey = nil, nil
}
