package msgpackdec

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A table is the part of a plan for a map.
type table struct {
	*mem.Map
	key           *plan
	keys, values  *mem.Element
	strings, anys bool // it is a map[string]string, or a map[string]any
	exposed       bool // a method may keep the address of a member, which can't then be scratch space
	looseKeys     bool // a key has an interface, which may come to hold what can't be hashed
	memberSize    int
	batch         int // how many members are decoded before they are added
}

func tableOf(t reflect.Type) *table {
	const batchBytes, readers = 8 << 10, msgpacktype.Readers | msgpacktype.Extension
	size := int(t.Key().Size()+t.Elem().Size()) + 1
	return &table{
		Map: mem.MapOf(t), key: planOf(t.Key()),
		keys: mem.ElementOf(t.Key(), false), values: mem.ElementOf(t.Elem(), false),
		strings:   t.ConvertibleTo(reflect.TypeFor[map[string]string]()),
		anys:      t.ConvertibleTo(reflect.TypeFor[map[string]any]()),
		exposed:   msgpacktype.Exposed(t.Key(), readers) || msgpacktype.Exposed(t.Elem(), readers),
		looseKeys: hasInterface(t.Key()), memberSize: size, batch: max(1, batchBytes/size),
	}
}

func hasInterface(t reflect.Type) bool {
	for part, enter := range schema.Walk(t) {
		if part.Kind() == reflect.Interface {
			return true
		}
		enter(schema.InlineParts(part)...)
	}
	return false
}

// table adds the members of the map at start to the map at p.
func (d *decoder) table(start int, p unsafe.Pointer, t *plan) int {
	n, i := d.header(start, wire.FixMap)
	if n < 0 && d.isEmpty(start, wire.Array) {
		n, i = d.header(start, wire.FixArray)
	}
	switch {
	case i == failed:
		return failed
	case n < 0 && d.isUndefined(start, t):
		return d.value(start, p, t)
	case n < 0:
		return d.mismatch(start, t)
	case t.table.strings:
		return d.leave(d.stringMap(i, n, (*map[string]string)(p), t))
	case t.table.anys:
		m := (*map[string]any)(p)
		if *m == nil {
			*m = make(map[string]any, d.hint(n, anyMemberSize))
		}
		if n, i = d.anyMembers(i, n, *m); n == 0 || i == failed {
			return d.leave(i)
		} // the next key is no string
	case n == 0:
		t.table.Fill(p, nil, nil, 0, 0)
	}
	batch := t.table.batch
	if t.table.exposed && !d.memory.Shares() {
		batch = 1 // so that a member's address keeps no other member alive
	}
	for hint := d.hint(n, t.table.memberSize); n > 0 && i != failed; n -= batch {
		i = d.batch(i, min(n, batch), hint, p, t)
	}
	return d.leave(i)
}

// hint returns the size to make a map in. One takes about twice the room of its members.
func (d *decoder) hint(n, memberSize int) int {
	if n <= 8 { // the least that a map has room for
		return n
	}
	return d.afford(n, 2*memberSize)
}

func (d *decoder) stringMap(i, n int, p *map[string]string, t *plan) int {
	m := *p
	if m == nil {
		m = make(map[string]string, d.hint(n, t.table.memberSize))
		*p = m
	}
	for range n {
		key, middle := d.str(i)
		if middle == failed {
			if key, middle = d.otherString(i, t.elem, true); middle == failed {
				return failed
			}
		}
		value, end := d.str(middle)
		if end == failed {
			if value, end = d.otherString(middle, t.elem, false); end == failed {
				return failed
			}
		}
		m[key], i = value, end
	}
	return i
}

// otherString reads what a string takes and str doesn't.
func (d *decoder) otherString(i int, t *plan, isKey bool) (s string, end int) {
	switch token := wire.Next(d.data, i); {
	case token.Kind == wire.Nil || d.isUndefined(i, t):
		return "", token.End
	case isKey && token.IsInteger():
		return format(token), token.End
	}
	return "", d.mismatch(i, t)
}

// plainKey decodes the key of a map. PHP makes an integer of a key such as "2024", and JavaScript a string
// of one such as 2024, so each is read as the other.
func (d *decoder) plainKey(i int, p unsafe.Pointer, t *plan) (end int) {
	if i >= len(d.data) {
		return d.malformed()
	}
	switch c := d.data[i]; {
	case t.op == opString && c-wire.FixStr > wire.MaxFixStr && !wire.Next(d.data, i).IsText():
		*(*string)(p), end = d.otherString(i, t, true)
		return end
	case t.op == opInteger && (c-wire.FixStr <= wire.MaxFixStr || c == wire.Str8):
		return d.integerKey(i, p, t)
	}
	return d.element(i, p, t)
}

// integerKey reads the string at i as an integer. It must have the one usual spelling, or two keys could become one.
func (d *decoder) integerKey(i int, p unsafe.Pointer, t *plan) int {
	token := wire.Next(d.data, i)
	if token.Kind != wire.Str {
		return d.malformed()
	}
	text, number := mem.AsString(token.Payload(d.data)), wire.Token{Kind: wire.Uint}
	if signed, _ := strconv.ParseInt(text, 10, 64); signed < 0 {
		number = wire.Token{Kind: wire.Negative, Bits: uint64(signed)}
	} else {
		number.Bits, _ = strconv.ParseUint(text, 10, 64)
	}
	if format(number) != text {
		return d.mismatch(i, t)
	}
	if problem := t.setInteger(p, number); problem != "" {
		return d.refuse(i, problem, nil)
	}
	return token.End
}

// batch adds n members to the map at p. They are decoded in memory of their own types first.
func (d *decoder) batch(i, n, hint int, p unsafe.Pointer, t *plan) int {
	var keySlab, valueSlab *mem.Slab
	var keys, values unsafe.Pointer
	if t.table.exposed {
		keys, values = d.slabs.Take(t.table.keys, n), d.slabs.Take(t.table.values, n)
	} else {
		keySlab = d.slabs.Idle(t.table.keys)
		keys = d.slabs.OpenScratchFor(keySlab, n)
		valueSlab = d.slabs.Idle(t.table.values)
		values = d.slabs.OpenScratchFor(valueSlab, n)
	}
	for k, key := 0, t.table.key; k < n; k++ {
		if t.table.looseKeys {
			i = d.looseKey(i, unsafe.Add(keys, k*key.size), key)
		} else {
			i = d.plainKey(i, unsafe.Add(keys, k*key.size), key)
		}
		if i != failed {
			i = d.element(i, unsafe.Add(values, k*t.elem.size), t.elem)
		}
		if i == failed {
			return failed
		}
	}
	if t.table.Fill(p, keys, values, n, hint); keySlab != nil {
		valueSlab.Discard(n)
		keySlab.Discard(n)
	}
	return i
}

func (d *decoder) looseKey(i int, p unsafe.Pointer, t *plan) (end int) {
	if t.op == opAny {
		*(*any)(p), end = d.anyKey(i)
	} else if end = d.value(i, p, t); end != failed && !t.typ.At(p).Comparable() {
		return d.unhashable(i)
	}
	return end
}

func (d *decoder) unhashable(i int) int {
	return d.refuse(i, "a map can't have "+wire.Next(d.data, i).Kind.String()+" like this as a key", nil)
}
