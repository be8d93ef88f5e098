package jsondec

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file decodes the maps that commonmap.go doesn't: those with other keys, or with larger elements.
//
// Each element is decoded from zero, and replaces any that the map had for its key. Keys and elements
// wait in two slabs, and go into the map a batch at a time.

// A mapPlan is the part of a plan for a map with no function of its own.
type mapPlan struct {
	key  *plan
	keys *mem.Element
	*mem.Map
}

// opForMap chooses among the functions for maps. Each toolchain has its own set of keys that it takes.
func opForMap(t reflect.Type) op {
	switch class := schema.ClassOf(t.Key()); {
	case t.ConvertibleTo(reflect.TypeFor[map[string]string]()):
		return opStringMap
	case t.ConvertibleTo(reflect.TypeFor[map[string]any]()):
		return opAnyMap
	case t.Key() == reflect.TypeFor[string]() && mem.CanPun[string, uint64](t) && !schema.HasCodecMethods(t.Elem()):
		return opWordMap
	case t.Key() == reflect.TypeFor[string]() && t.Elem() == compat.RawMessage && mem.CanPun[string, []byte](t):
		return opRawMap
	case schema.Has(t.Key(), schema.TextUnmarshaler), class == schema.String, class == schema.Int, class == schema.Uint:
		return opMap
	case !compat.V2:
		return opUnsupported
	case class == schema.Float:
		return opMap
	}
	return opStandard
}

// compileMap finishes the plan of a map that has the op opMap.
func (set *planSet) compileMap(p *plan, l fieldOverrides) {
	key, elem := p.typ.Type.Key(), p.typ.Type.Elem()
	p.mapPlan = &mapPlan{key: set.compileKey(key), keys: slabOf(key), Map: mem.MapOf(p.typ.Type)}
	p.elem, p.slab = set.compile(elem, memberMode(elem), l), slabOf(elem)
}

// compileKey plans for the keys of a map, which have their own rules for choosing a method.
func (set *planSet) compileKey(t reflect.Type) *plan {
	if !schema.Has(t, schema.TextUnmarshaler) {
		return set.compile(t, noMethods, fieldOverrides{})
	}
	// Go 1.26 chooses a key by its UnmarshalText, but then prefers UnmarshalJSON.
	if !compat.V2 && schema.Has(t, schema.JSONUnmarshaler) {
		return set.compile(t, asUnmarshaler, fieldOverrides{})
	}
	return set.compile(t, asText, fieldOverrides{})
}

// otherMap decodes the object whose brace is at i into the map at p.
func (d *decoder) otherMap(i int, p unsafe.Pointer, t *plan) int {
	// Different names may make the same number, or the same value of a user's type.
	counts := d.has(UniqueKeys) && t.mapPlan.key.op != opString
	if counts && t.mapPlan.Len(p) > 0 {
		return d.otherMapCounted(i, p, t)
	}
	if d.enter() {
		return d.markBroken()
	}
	start := i
	c, i := d.Peek(i + 1)
	if c == '}' {
		t.mapPlan.Fill(p, nil, nil, 0, 0)
		return d.leave(i, true)
	}
	if t.mapPlan.key.class == schema.Float && counts { // a map takes NaN any number of times
		d.Doubt()
	}
	// A map that has fewer members than the object shows that two names have made one key.
	for total := 0; ; {
		var n int
		c, i, n = d.mapBatch(i, p, t)
		total += n
		if counts && t.mapPlan.Len(p) < total {
			d.recordRejection(start, func() string { return "two names stand for the same key" })
		} else if d.LogsNames() {
			d.countMembers(t.mapPlan.Len(p), total)
		}
		if c != ',' {
			return d.leave(i, c == '}')
		}
		_, i = d.Peek(i + 1)
	}
}

// otherMapCounted is otherMap by way of a new map, in which the members can be counted.
func (d *decoder) otherMapCounted(i int, p unsafe.Pointer, t *plan) int {
	fresh := t.typ.New()
	end := d.otherMap(i, fresh, t)
	for key, value := range t.typ.At(fresh).Seq2() {
		t.typ.At(p).SetMapIndex(key, value)
	}
	return end
}

// mapBatch adds up to maxWaiting members, and returns the byte after the last, its offset and their number.
// They wait in scratch space, so that most maps can be made in their final size.
func (d *decoder) mapBatch(i int, p unsafe.Pointer, t *plan) (c byte, _, n int) {
	keyPlan, keySlab := t.mapPlan.key, d.slabs.Idle(t.mapPlan.keys)
	keys, keyRoom := keySlab.OpenScratch()
	valueSlab := d.slabs.Idle(t.slab)
	values, valueRoom := valueSlab.OpenScratch()
	for {
		if n == keyRoom {
			keys, keyRoom = d.slabs.GrowScratch(keySlab, keys, n)
		}
		if n == valueRoom {
			values, valueRoom = d.slabs.GrowScratch(valueSlab, values, n)
		}
		next := entry{unsafe.Add(keys, n*keyPlan.size), unsafe.Add(values, n*t.elem.size)}
		var ok bool
		// A string key can't fail, so the order of key and value doesn't show.
		if keyPlan.op == opString {
			*(*string)(next.key), i = d.key(i)
			i = d.value(i, next.value, t.elem)
			ok = compat.V2 || !d.fault.stopped
		} else {
			i, ok = d.entry(i, next, t)
		}
		if ok {
			n++
		} else {
			// The next member is decoded in the same place.
			keyPlan.typ.At(next.key).SetZero()
			t.elem.typ.At(next.value).SetZero()
		}
		c, i = d.Peek(i)
		if c != ',' || n == maxWaiting {
			break
		}
		_, i = d.Peek(i + 1)
	}
	t.mapPlan.Fill(p, keys, values, n, n)
	valueSlab.Discard(n)
	keySlab.Discard(n)
	return c, i, n
}

// An entry is where a key and its value are decoded.
type entry struct{ key, value unsafe.Pointer }

// entry decodes the member at i, and reports whether it belongs in the map.
func (d *decoder) entry(i int, into entry, t *plan) (end int, ok bool) {
	if d.At(i) != '"' {
		return d.markBroken(), false
	}
	// Only the key's end is found here. When it is decoded depends on the toolchain.
	end = d.Stop(i+1) + 1
	if d.At(end-1) != '"' {
		end = d.skip(i)
	}
	c, colon := d.Peek(end)
	if c != ':' {
		return d.markBroken(), false
	}
	// Go 1.26 decodes the key after the value, and Go 1.27 before.
	if !compat.V2 {
		end = d.value(colon+1, into.value, t.elem)
		if d.fault.stopped {
			return end, false
		}
	}
	ok = d.mapKey(i, into.key, t.mapPlan.key)
	switch {
	case d.fault.stopped || d.broken:
		return d.Len, false
	case !compat.V2:
		return end, ok
	case !ok:
		return d.skip(colon + 1), false
	}
	return d.value(colon+1, into.value, t.elem), true
}

// mapKey decodes the valid string at i as a key, and reports whether it is one.
func (d *decoder) mapKey(i int, p unsafe.Pointer, t *plan) bool {
	switch {
	case t.op.callsUser():
		before := d.fault.count
		if t.op == opText {
			d.text(i, p, t)
		} else {
			d.unmarshaler(i, p, t)
		}
		return d.fault.count == before
	case t.class == schema.String:
		*(*string)(p), _ = d.str(i)
		return true
	case d.isV2() && !d.isUsualKey(i, t):
		d.markBroken() // to give up; see hasOddKey
		return false
	case t.op == opInteger:
		// The usual spelling needs no copy. strconv takes more, such as a plus sign.
		if v, end := parseInteger(d.Base, i+1, t); end > 0 && d.At(end) == '"' {
			mem.StoreInteger(p, t.size, v)
			return true
		}
	}
	text, end := d.borrowString(i)
	if setNumber(p, t, text) || compat.V2 && text == "null" {
		return true
	}
	if !compat.V2 {
		end = i + 1
	}
	d.recordTypeError(i, typeError{value: "number ", text: text, typ: t.typ.Type, offset: end})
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
		mem.StoreInteger(p, t.size, v)
	}
	return err == nil
}
