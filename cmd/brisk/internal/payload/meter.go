package payload

import (
	"hash/maphash"
	"strconv"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// deepLevel is the number of open arrays and objects beyond which nesting counts as deep.
const deepLevel = 8

// A tally is what the second pass finds about one field, or about the messages themselves.
type tally struct {
	values, zeros int64
	bytes         int64 // without white space, and without those of the fields within

	omittable, omittableBytes int64 // the zeros that a tag would leave out

	precision                  int   // that is suggested for its floats
	floats                     int64 // with a precision to suggest
	floatBytes, roundedBytes   int64
	repeats, repeatedPartBytes int64
}

// A meter measures messages as their types would be encoded. It bills each token to a tally.
type meter struct {
	*cursor
	sizer
	repeats       *repeatFinder // nil on the pass for a mask
	objects       map[*goType]int64
	duplicateKeys bool // the first pass saw some

	root            tally
	messages        int64
	given, largest  int64 // with the white space within messages
	compact         int64
	encoded         Sizes
	keyBytes        int64
	depth, maxDepth int
	deepBytes       int64
	deepest         *tally
	afterValue      bool // so a comma comes next, or a closing bracket
}

func (m *meter) message(c *cursor, t ref, only mask) {
	m.cursor, m.afterValue = c, false
	start := c.reader.Offset()
	s := m.value(t.goType, slot{1, t.wrapping() != bare}, only, &m.root)
	if c.err != nil {
		return
	}
	if t.kind == structType { // any other type needs a message around it
		s.Protobuf = messageBody(s.Protobuf)
	}
	size := c.reader.Offset() + int64(len(c.reader.Raw())) - start
	m.messages++
	m.given, m.largest, m.encoded = m.given+size, max(m.largest, size), m.encoded.plus(s)
	if m.repeats != nil {
		m.repeats.endMessage(size)
	}
}

// messageBody takes the length and a tag of one byte off a record.
func messageBody(record int64) int64 {
	for length := int64(1); record > 0; length++ {
		if body := record - 1 - length; varintSize(body) == length {
			return body
		}
	}
	return 0
}

// bill counts the token, with the comma before it and the colon after it.
func (m *meter) bill(to *tally) {
	if m.err != nil {
		return
	}
	raw := m.reader.Raw()
	size, comma := int64(len(raw)), int64(0)
	if m.afterValue && !m.Kind.Ends() {
		comma = 1
	}
	if m.Key {
		size++
		m.keyBytes += size
	}
	m.afterValue = !m.Key && !m.Kind.Begins()
	if m.Kind.Ends() {
		m.depth--
	}
	if m.depth > deepLevel {
		m.deepBytes += size + comma
	}
	if m.Kind.Begins() {
		if m.depth++; m.depth > m.maxDepth {
			m.maxDepth, m.deepest = m.depth, to
		}
	}
	if m.repeats != nil {
		to.bytes += size + comma
		m.repeats.add(&m.Token, raw, m.compact+comma, to)
	}
	m.compact += size + comma
}

// value measures the value at the cursor, and moves to its last token.
func (m *meter) value(t *goType, at slot, only mask, to *tally) Sizes {
	m.bill(to)
	switch {
	case m.err != nil:
		return Sizes{}
	case t.kind == rawType:
		return m.raw(at, to)
	case m.Kind == tokens.Null:
		s := Sizes{JSON: int64(len("null")), Msgpack: 1}
		if t.kind == anyType && at.always {
			s.Protobuf = at.delimited(2) // a google.protobuf.Value
		}
		return s
	case m.Kind == tokens.BeginObject && t.kind == structType:
		return m.structure(t, at, only, to)
	case m.Kind == tokens.BeginObject && t.kind == mapType:
		return m.table(t, at, only, to)
	case m.Kind == tokens.BeginArray && t.kind == sliceType:
		return m.list(t, at, only, to)
	}
	s, ok := m.scalar(m.cursor, t.kind, at)
	if !ok {
		m.changed()
	} else if t.precision >= 0 && m.repeats != nil {
		f, _ := strconv.ParseFloat(m.Text, 64) // the census has seen that it is in range
		to.floats, to.precision = to.floats+1, t.precision
		to.floatBytes += int64(len(m.Text))
		to.roundedBytes += m.float(f, t.precision)
	}
	return s
}

func (m *meter) changed() { m.err = m.reader.Fault("the file changed while it was read") }

// raw measures a json.RawMessage, whose first token is billed.
func (m *meter) raw(at slot, to *tally) Sizes {
	start, growth := m.compact-int64(len(m.reader.Raw())), htmlGrowth(m.reader.Raw())
	for depth := m.Kind.Nesting(); depth > 0 && m.next(); depth += m.Kind.Nesting() {
		m.bill(to)
		growth += htmlGrowth(m.reader.Raw())
	}
	n := m.compact - start
	return Sizes{n + growth, m.withHeader(msgpackwire.Bin8, n), at.delimited(n)}
}

// enclose adds the brackets, commas and header of n elements or members.
func (m *meter) enclose(s Sizes, n int64) Sizes {
	header := m.wrote(msgpackwire.PutCount(m.start(), msgpackwire.FixArray, int(n))) // a map's is as long
	return s.plus(Sizes{JSON: 2 + max(n-1, 0), Msgpack: header})
}

// key measures the key at the cursor, and moves to its value.
func (m *meter) key(at slot, to *tally) Sizes {
	m.bill(to)
	s := m.text(m.cursor, at)
	s.JSON += int64(len(":"))
	m.next()
	return s
}

// A memberSum adds up an object's members, of which only the last with each key is encoded.
type memberSum struct {
	Sizes
	n       int64
	earlier map[uint64]Sizes // by the key's hash; nil if no key of the samples is repeated
}

func (m *meter) newMemberSum() (sum memberSum) {
	if m.duplicateKeys {
		sum.earlier = map[uint64]Sizes{}
	}
	return sum
}

func (sum *memberSum) add(key uint64, s Sizes) {
	old, repeated := sum.earlier[key]
	if sum.Sizes = sum.plus(s).minus(old); !repeated {
		sum.n++
	}
	if repeated || sum.earlier != nil && len(sum.earlier) < maxKeySet {
		sum.earlier[key] = s
	}
}

func (m *meter) structure(t *goType, at slot, only mask, to *tally) Sizes {
	m.objects[t]++
	sum := m.newMemberSum()
	for m.more() {
		f := t.byKey[m.Text]
		if f == nil {
			m.changed()
			break
		}
		inner, selected := only[f]
		if s := m.field(f, inner); selected || only == nil {
			sum.add(uint64(f.number), s)
		}
	}
	m.bill(to)
	sum.Protobuf = at.delimited(sum.Protobuf)
	return m.enclose(sum.Sizes, sum.n)
}

func (m *meter) field(f *field, only mask) Sizes {
	name := m.key(slot{}, &f.tally)
	if m.err != nil {
		return Sizes{}
	}
	name.Protobuf = 0
	start, zero := m.compact, m.isZero(f.typ.kind)
	at := slot{varintSize(f.number << 3), f.wrapping() != bare}
	if f.typ.kind == anyType { // a null Optional is left out
		at.always = false
	}
	begins, null := m.Kind.Begins(), m.Kind == tokens.Null
	s := m.value(f.typ.goType, at, only, &f.tally)
	if size := m.compact - start; m.repeats != nil {
		if f.tally.values++; zero || begins && size == int64(len("[]")) {
			f.tally.zeros++
			if null || f.omitsZero() {
				f.tally.omittable++
				f.tally.omittableBytes += name.JSON + size + int64(len(","))
			}
		}
	}
	return s.plus(name)
}

// isZero reports whether the token is null, or the zero of its type.
func (m *meter) isZero(kind typeKind) bool {
	switch m.Kind {
	case tokens.Number:
		return isZeroNumber(m.Text)
	case tokens.String:
		return m.Text == "" || kind == timeType && m.Text == "0001-01-01T00:00:00Z"
	}
	return m.Kind == tokens.Null || m.Kind == tokens.Bool && m.Text == "false"
}

func (m *meter) table(t *goType, at slot, only mask, to *tally) Sizes {
	sum := m.newMemberSum()
	for m.more() {
		hash := maphash.String(hashSeed, m.Text)
		s := m.key(slot{1, true}, to)
		s = s.plus(m.element(t.element, 1, only, to))
		s.Protobuf = slot{at.tag, true}.delimited(s.Protobuf)
		sum.add(hash, s)
	}
	m.bill(to)
	return m.enclose(sum.Sizes, sum.n)
}

func (m *meter) list(t *goType, at slot, only mask, to *tally) (sum Sizes) {
	e, tag := t.element, at.tag
	packed := e.kind >= boolType && e.kind <= floatType && !e.nullable
	if packed {
		tag = 0
	}
	var n int64
	for ; m.more(); n++ {
		sum = sum.plus(m.element(e, tag, only, to))
	}
	if m.bill(to); packed {
		sum.Protobuf = slot{tag: at.tag}.delimited(sum.Protobuf)
	}
	return m.enclose(sum, n)
}

// element measures a value of a slice or a map. Where Protobuf has no such element, it is taken
// to be the first field of a message.
func (m *meter) element(t ref, tag int64, only mask, to *tally) Sizes {
	at, pointer := slot{tag, true}, t.wrapping() == inPointer
	if t.isCollection() || pointer && (t.kind != structType || m.Kind == tokens.Null) {
		s := m.value(t.goType, slot{1, pointer}, only, to)
		s.Protobuf = at.delimited(s.Protobuf)
		return s
	}
	return m.value(t.goType, at, only, to)
}
