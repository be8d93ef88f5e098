package jsondec

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/schema"
)

// A table is the part of a plan for a map with no function of its own.
type table struct {
	key *plan
	// fill adds the keys, and the values that lie side by side at values, to the map at p.
	// It is nil if members must be added one by one, as a user's method is involved.
	fill func(t *plan, p unsafe.Pointer, keys []mapKey, values unsafe.Pointer)
}

// A mapKey holds a string or a number, in the layout of the map's key type.
type mapKey struct {
	text   string
	number uint64
}

func (k *mapKey) address(t *plan) unsafe.Pointer {
	if t.class == schema.String {
		return unsafe.Pointer(&k.text)
	}
	return unsafe.Pointer(&k.number)
}

func opForMap(t reflect.Type) op {
	switch class := schema.ClassOf(t.Key()); {
	case t.ConvertibleTo(reflect.TypeFor[map[string]string]()):
		return opStringMap
	case t.ConvertibleTo(reflect.TypeFor[map[string]any]()):
		return opAnyMap
	case schema.Has(t.Key(), schema.TextUnmarshaler), class == schema.String, class == schema.Int, class == schema.Uint:
		return opMap
	case !compat.V2:
		return opUnsupported
	case class == schema.Float:
		return opMap
	}
	return opForeign
}

func (p *plan) compileTable() {
	key, elem := p.typ.Key(), p.typ.Elem()
	p.table = &table{key: compileKey(key)}
	p.elem = compile(elem, memberMode(elem))
	if p.table.key.op.callsUser() || exposed(elem) || elem.Size() == 0 {
		return
	}
	p.slab, p.table.fill = slabOf(elem), fillByReflection
	for _, typed := range typedFills {
		if p.typ.ConvertibleTo(typed.typ) {
			p.table.fill = typed.fill
		}
	}
}

func compileKey(t reflect.Type) *plan {
	if !schema.Has(t, schema.TextUnmarshaler) {
		return compile(t, noMethods)
	}
	// Go 1.26 chooses a key by its UnmarshalText, but then prefers UnmarshalJSON.
	if !compat.V2 && schema.Has(t, schema.JSONUnmarshaler) {
		return compile(t, asUnmarshaler)
	}
	return compile(t, asText)
}

type typedFill struct {
	typ  reflect.Type
	fill func(*plan, unsafe.Pointer, []mapKey, unsafe.Pointer)
}

var typedFills = []typedFill{fillOf[int](), fillOf[int64](), fillOf[float64](), fillOf[bool](), fillOf[[]string]()}

func fillOf[V any]() typedFill {
	return typedFill{reflect.TypeFor[map[string]V](), func(_ *plan, p unsafe.Pointer, keys []mapKey, values unsafe.Pointer) {
		m := (*map[string]V)(p)
		if *m == nil {
			*m = make(map[string]V, len(keys))
		}
		for k, v := range unsafe.Slice((*V)(values), len(keys)) {
			(*m)[keys[k].text] = v
		}
	}}
}

func fillByReflection(t *plan, p unsafe.Pointer, keys []mapKey, values unsafe.Pointer) {
	m, key := openMap(t, p, len(keys)), t.table.key
	for k := range keys {
		m.SetMapIndex(key.typ.At(keys[k].address(key)), t.elem.typ.At(unsafe.Add(values, k*t.elem.size)))
	}
}

// openMap returns the map at p, which it makes if it is nil.
func openMap(t *plan, p unsafe.Pointer, size int) reflect.Value {
	if *(*unsafe.Pointer)(p) == nil {
		*(*unsafe.Pointer)(p) = reflect.MakeMapWithSize(t.typ.Type, size).UnsafePointer()
	}
	return t.typ.At(p)
}

// table decodes the object whose brace is at i into the map at p.
func (d *decoder) table(i int, p unsafe.Pointer, t *plan) int {
	if d.enter() {
		return d.fail()
	}
	c, i := d.Peek(i + 1)
	switch {
	case c == '}':
		openMap(t, p, 0)
	case t.table.fill == nil:
		i = d.addEach(i, p, t)
	default:
		i = d.addAll(i, p, t)
	}
	return d.leave(i, d.At(i) == '}')
}

// addAll decodes the members from i on into scratch space, and then makes a map of the right size.
func (d *decoder) addAll(i int, p unsafe.Pointer, t *plan) int {
	s, mark := d.slabs.Idle(t.slab), len(d.keys)
	values, room := s.OpenScratch()
	n := 0
	for more := true; more; {
		if n == room {
			values, room = d.slabs.GrowScratch(s, n)
		}
		d.keys = append(d.keys, mapKey{})
		value := unsafe.Add(values, n*t.elem.size)
		var ok bool
		if i, ok = d.entry(i, nil, value, t); ok {
			n++
		} else {
			t.elem.typ.At(value).SetZero()
			d.keys[mark+n] = mapKey{}
			d.keys = d.keys[:mark+n]
		}
		i, more = d.nextEntry(i)
	}
	t.table.fill(t, p, d.keys[mark:], values)
	clear(d.keys[mark:])
	d.keys = d.keys[:mark]
	s.Discard(n)
	return i
}

// addEach decodes the members from i on, through one key and one value as encoding/json does.
func (d *decoder) addEach(i int, p unsafe.Pointer, t *plan) int {
	m, key, value := openMap(t, p, 0), t.table.key.typ.New(), t.elem.typ.New()
	for more := true; more; {
		var ok bool
		if i, ok = d.entry(i, key, value, t); ok {
			m.SetMapIndex(t.table.key.typ.At(key), t.elem.typ.At(value))
		}
		if i, more = d.nextEntry(i); more {
			t.table.key.typ.At(key).SetZero()
			t.elem.typ.At(value).SetZero()
		}
	}
	return i
}

func (d *decoder) nextEntry(i int) (_ int, more bool) {
	c, i := d.Peek(i)
	if c != ',' {
		return i, false
	}
	_, i = d.Peek(i + 1)
	return i, true
}

// entry decodes the member at i, and reports whether it belongs in the map. A nil key stands
// for the last of d.keys, which decoding the value may move.
func (d *decoder) entry(i int, key, value unsafe.Pointer, t *plan) (end int, ok bool) {
	if d.At(i) != '"' {
		return d.fail(), false
	}
	if end = d.Stop(i+1) + 1; d.At(end-1) != '"' {
		end = d.skip(i)
	}
	c, colon := d.Peek(end)
	if c != ':' {
		return d.fail(), false
	}
	// Go 1.26 decodes the key after the value, and Go 1.27 before.
	if !compat.V2 {
		if end = d.value(colon+1, value, t.elem); d.fault.stopped {
			return end, false
		}
	}
	if key == nil {
		key = d.keys[len(d.keys)-1].address(t.table.key)
	}
	switch ok = d.mapKey(i, key, t.table.key); {
	case d.fault.stopped || d.broken:
		return d.Len, false
	case !compat.V2:
		return end, ok
	case !ok:
		return d.skip(colon + 1), false
	}
	return d.value(colon+1, value, t.elem), true
}

// mapKey decodes the valid string at i as a key, and reports whether it is one.
func (d *decoder) mapKey(i int, p unsafe.Pointer, t *plan) bool {
	switch {
	case t.op.callsUser():
		before := d.fault.count
		d.value(i, p, t)
		return d.fault.count == before
	case t.class == schema.String:
		*(*string)(p), _ = d.str(i)
		return true
	case t.op == opInteger:
		if v, end := parseInteger(d.Base, i+1, t); end > 0 && d.At(end) == '"' {
			storeInteger(p, t.size, v)
			return true
		}
	}
	text, end := d.borrow(i)
	if setNumber(p, t, text) || compat.V2 && text == "null" {
		return true
	}
	if !compat.V2 {
		end = i + 1
	}
	d.complain(i, complaint{value: "number ", text: text, typ: t.typ.Type, offset: end})
	return false
}

// setNumber stores text, in any form that strconv takes, and reports whether t holds it.
func setNumber(p unsafe.Pointer, t *plan, text string) bool {
	var (
		v   uint64
		err error
	)
	switch t.class {
	case schema.Int:
		var signed int64
		signed, err = strconv.ParseInt(text, 10, t.size*8)
		v = uint64(signed)
	case schema.Uint:
		v, err = strconv.ParseUint(text, 10, t.size*8)
	default:
		f, err := strconv.ParseFloat(text, t.size*8)
		if err == nil {
			t.typ.At(p).SetFloat(f)
		}
		return err == nil
	}
	if err == nil {
		storeInteger(p, t.size, v)
	}
	return err == nil
}
