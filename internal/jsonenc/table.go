package jsonenc

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/schema"
)

// A table is the plan of a map. Its members are copied out, sorted by key and written.
type table struct {
	typ, elem mem.Type
	key       keyPlan
	collect   collector
	slab      *mem.Element // of the values, unless collect copies them as plain words
	shaped    bool         // see shape

	// members writes the sorted members. Like a plan, it has a reach and a flat form.
	members *op
	reach   int
	flat    lazyOps
}

// These two serve every Style, as their ops hold no text that a Style could change.
var stringTable, anyTable *table

func init() {
	stringTable, anyTable = newTable(reflect.TypeFor[map[string]string]()), newTable(reflect.TypeFor[map[string]any]())
	for _, t := range []*table{stringTable, anyTable} {
		t.shaped = true
		t.members, _ = Standard.compileMembers(t.elem.Type, false)
	}
}

func newTable(typ reflect.Type) *table {
	t := &table{typ: mem.TypeOf(typ), elem: mem.TypeOf(typ.Elem()), key: compileKey(typ.Key())}
	t.chooseCollector()
	return t
}

func (s *Style) tableOf(typ reflect.Type) *table {
	t := s.tables[typ]
	if t == nil {
		t = newTable(typ)
		if s.tables == nil {
			s.tables = map[reflect.Type]*table{}
		}
		s.tables[typ] = t
		t.members, t.reach = s.compileMembers(typ.Elem(), false)
	}
	return t
}

func (s *Style) tableLeaf(typ reflect.Type) leaf {
	var encode leaf
	switch {
	case !ordinaryKey(typ.Key()) && compat.V2:
		return foreignLeaf(typ, 0)
	case !ordinaryKey(typ.Key()):
		return unsupportedLeaf(typ)
	case typ.ConvertibleTo(stringTable.typ.Type):
		encode = func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			return e.stringMap(dst, *(*map[string]string)(p))
		}
	case typ.ConvertibleTo(anyTable.typ.Type):
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.anyMap(dst, *(*map[string]any)(p), depth)
		}
	default:
		t := s.tableOf(typ)
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.sorted(dst, t, *(*unsafe.Pointer)(p), depth)
		}
	}
	t := mem.TypeOf(typ)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if depth < watchFrom {
			return encode(e, dst, p, depth)
		}
		if !e.enter(dst, t.At(p), depth) {
			return nil
		}
		return e.leave(encode(e, dst, p, depth))
	}
}

// sorted encodes the map whose word is m.
func (e *encoder) sorted(dst unsafe.Pointer, t *table, m unsafe.Pointer, depth int) unsafe.Pointer {
	if m == nil {
		return putNull(dst)
	}
	wordMark, memberMark, textMark := len(e.words), len(e.members), len(e.names)
	c := t.collect(e, t, m)
	if e.err != nil {
		return nil
	}
	if n := len(c.keys); n == 0 {
		dst = putEmpty(dst, '{')
	} else {
		e.members = slices.Grow(e.members, n)[:memberMark+n]
		members := e.members[memberMark:]
		e.order = slices.Grow(e.order[:0], n)[:n]
		mask := sortKeys(e.order, c.keys)
		for k, entry := range e.order {
			i := int(entry & mask)
			members[k] = member{uintptr(unsafe.Pointer(&c.keys[i])), uintptr(c.values) + uintptr(i*c.size)}
		}
		if t.shaped {
			e.shapes.consider(e.order, mask, c.keys)
		}
		first := t.members
		if depth+1+t.reach > watchFrom && t.reach > 0 {
			first = t.flat.get(func() (*op, int) { return e.style.compileMembers(t.elem.Type, true) })
		}
		if dst = e.run(mem.Put(dst, '{'), first, frame{unsafe.Pointer(&members[0]), n}, depth+1); dst == nil {
			return nil
		}
		mem.Store8(dst, -1, '}')
	}
	c.release()
	// The members point into these, of which a nested map may have moved the encoder's own.
	runtime.KeepAlive(c)
	runtime.KeepAlive(m)
	e.words, e.members, e.names = e.words[:wordMark], e.members[:memberMark], e.names[:textMark]
	return dst
}

// plainTypes holds types that isPlain has accepted, under compiling.
var plainTypes = map[reflect.Type]bool{}

// isPlain reports whether encoding a value of type t never calls a user's method.
func isPlain(t reflect.Type) bool {
	seen := map[reflect.Type]bool{}
	if runsUserCode(t, seen) {
		return false
	}
	maps.Copy(plainTypes, seen)
	return true
}

func runsUserCode(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || plainTypes[t] || t == schema.Time || t == schema.RawMessage || t == schema.Number {
		return false
	}
	seen[t] = true
	if methodOf(t, true) != noMethod && t.Kind() != reflect.Pointer || schema.Has(t, schema.IsZeroer) {
		return true
	}
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return runsUserCode(t.Key(), seen) || runsUserCode(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return runsUserCode(t.Elem(), seen)
	case reflect.Struct:
		s := schema.Resolve(t, schema.JSON)
		return s.Foreign() || slices.ContainsFunc(s.Fields, func(f schema.Field) bool { return runsUserCode(f.Type, seen) })
	}
	return false
}
