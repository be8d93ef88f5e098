package jsonenc

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A table is the plan of a map. Its members are copied out, sorted by key and written.
type table struct {
	typ, elem mem.Type
	key       keyPlan
	collect   collector
	visible   collector    // one that hides nothing from the collector, for when a sink runs user code
	slab      *mem.Element // of the values
	lens      lens
	shaped    bool // see shape

	// members writes the sorted members. Like a plan, it has a reach and a flat form.
	members *op
	reach   int
	flat    lazyOps
}

// These two serve every Style, as their ops hold nothing that a Style could change.
var (
	stringTable, anyTable table
	shapedTables          sync.Once
)

// prepareShaped must come before an encoder is made.
func prepareShaped() {
	compiling.Lock()
	defer compiling.Unlock()
	stringTable.init(reflect.TypeFor[map[string]string](), StyleOf(0))
	anyTable.init(reflect.TypeFor[map[string]any](), StyleOf(0))
	stringTable.shaped, anyTable.shaped = true, true
}

func (t *table) init(typ reflect.Type, s *Style) {
	t.typ, t.elem, t.key = mem.TypeOf(typ), mem.TypeOf(typ.Elem()), compileKey(typ.Key())
	t.chooseCollector()
	t.members, t.reach = s.compileMembers(typ.Elem(), t.lens, false)
}

func (s *Style) tableOf(typ reflect.Type, l lens) *table {
	store, key := s.storeOf(l.mask), planKey{t: typ, lens: l}
	if store.tables[key] == nil {
		store.tables[key] = &table{lens: l}
		store.tables[key].init(typ, s)
	}
	return store.tables[key]
}

func (s *Style) tableLeaf(typ reflect.Type, l lens) leaf {
	var encode leaf
	switch {
	case !ordinaryKey(typ.Key()) && compat.V2:
		return foreignPlainLeaf(typ, 0, l)
	case !ordinaryKey(typ.Key()):
		return unsupportedLeaf(typ)
	case typ.ConvertibleTo(reflect.TypeFor[map[string]string]()):
		encode = func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			return e.stringMap(dst, *(*map[string]string)(p))
		}
	case typ.ConvertibleTo(reflect.TypeFor[map[string]any]()):
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.anyMap(dst, *(*map[string]any)(p), depth)
		}
	default:
		t := s.tableOf(typ, l)
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.table(dst, t, *(*unsafe.Pointer)(p), depth)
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

// bytesPerMember is about the scratch space that a member takes beside its value: a key, a member and a place in order.
const bytesPerMember = 40

// table encodes the map whose word is m.
func (e *encoder) table(dst unsafe.Pointer, t *table, m unsafe.Pointer, depth int) unsafe.Pointer {
	if m == nil {
		return e.putNil(dst, "{}")
	}
	wordMark, memberMark, textMark := len(e.words), len(e.members), len(e.names)
	collect := t.collect
	if e.sink != nil {
		collect = t.visible
	}
	c := collect(e, t, m)
	if e.err != nil {
		return nil
	}
	if n := len(c.keys); n == 0 {
		dst = putEmpty(dst, '{')
	} else {
		e.members = slices.Grow(e.members, n)[:memberMark+n]
		members := e.members[memberMark:]
		e.noteScratch(len(e.members)*(bytesPerMember+c.size) + len(e.names))
		e.arrange(members, t, &c)
		first := t.members
		if depth+1+t.reach > watchFrom && t.reach > 0 {
			first = t.flat.get(func() (*op, int) { return e.style.compileMembers(t.elem.Type, t.lens, true) })
		}
		if dst = e.runDeep(mem.Put(dst, '{'), first, frame{unsafe.Pointer(&members[0]), n}, depth+1); dst == nil {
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

// arrange lists the members of c in the order in which they are to be written.
func (e *encoder) arrange(members []member, t *table, c *collection) {
	learn := t.shaped && e.shapes.wants(len(members))
	if e.style.options&Unsorted != 0 && !learn {
		for i := range members {
			members[i] = c.member(i)
		}
		return
	}
	e.order = slices.Grow(e.order[:0], len(members))[:len(members)]
	mask := sortKeys(e.order, c.keys)
	for k, entry := range e.order {
		members[k] = c.member(int(entry & mask))
	}
	if learn {
		e.shapes.learn(e.order, mask, c.keys)
	}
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
	if seen[t] || plainTypes[t] || t == schema.Time || t == schema.RawMessage || t == schema.Number || schema.IsFragment(t) {
		return false
	}
	seen[t] = true
	if schema.IsOptional(t) {
		return runsUserCode(schema.ElemOf(t), seen)
	}
	if schema.EncodesItself(t) || schema.Has(t, schema.IsZeroer) {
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
