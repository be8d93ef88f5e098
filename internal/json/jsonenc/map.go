package jsonenc

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A mapPlan says how the members of a map are copied out, sorted by key and written.
type mapPlan struct {
	typ, elem      mem.Type
	key            keyPlan
	collect        collector
	collectVisibly collector    // one that hides nothing from the collector, for when a sink runs user code
	slab           *mem.Element // of the values
	overrides      fieldOverrides
	usesKeySets    bool // see keySet

	// members writes the sorted members. Like a plan, it has a reach and a flat form.
	members *op
	reach   int
	flat    lazyOps
}

// These two serve every PlanSet, as their ops hold nothing that a PlanSet could change.
var (
	stringMapPlan, anyMapPlan mapPlan
	commonMapPlans            sync.Once
)

// compileCommonMaps must come before an encoder is made.
func compileCommonMaps() {
	compiling.Lock()
	defer compiling.Unlock()
	stringMapPlan.init(reflect.TypeFor[map[string]string](), PlansFor(0))
	anyMapPlan.init(reflect.TypeFor[map[string]any](), PlansFor(0))
	stringMapPlan.usesKeySets, anyMapPlan.usesKeySets = true, true
}

// init needs compiling to be held.
func (t *mapPlan) init(typ reflect.Type, s *PlanSet) {
	t.typ, t.elem, t.key = mem.TypeOf(typ), mem.TypeOf(typ.Elem()), compileKey(typ.Key())
	t.chooseCollector()
	t.members, t.reach = s.compileMembers(typ.Elem(), t.overrides, false)
}

// mapPlanOf returns the one plan for a map type. It is stored before it is compiled, for recursive types.
func (s *PlanSet) mapPlanOf(typ reflect.Type, overrides fieldOverrides) *mapPlan {
	store, key := s.storeOf(overrides.mask), planKey{t: typ, overrides: overrides}
	if store.maps[key] == nil {
		store.maps[key] = &mapPlan{overrides: overrides}
		store.maps[key].init(typ, s)
	}
	return store.maps[key]
}

// mapFunc returns what writes a map of type typ, and looks for cycles through it.
func (s *PlanSet) mapFunc(typ reflect.Type, overrides fieldOverrides) encodeFunc {
	var encode encodeFunc
	switch {
	case !ordinaryKey(typ.Key()) && compat.V2:
		return checkedStandardFunc(typ, 0, overrides)
	case !ordinaryKey(typ.Key()):
		return unsupportedFunc(typ)
	case typ.ConvertibleTo(reflect.TypeFor[map[string]string]()):
		encode = func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			return e.stringMap(dst, *(*map[string]string)(p))
		}
	case typ.ConvertibleTo(reflect.TypeFor[map[string]any]()) && !(s.isV2() && s.v2.flags.Has(compat.StringifyNumbers)):
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.anyMap(dst, *(*map[string]any)(p), depth)
		}
	case schema.IsOptional(typ.Elem()):
		t := s.mapPlanOf(typ, overrides)
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.writeMap(dst, t, schema.WithoutAbsent(t.typ.At(p)).UnsafePointer(), depth)
		}
	default:
		t := s.mapPlanOf(typ, overrides)
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.writeMap(dst, t, *(*unsafe.Pointer)(p), depth)
		}
	}
	t := mem.TypeOf(typ)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if depth < cycleCheckDepth {
			return encode(e, dst, p, depth)
		}
		if s.isV2() {
			return e.viaStandard(dst, t.Pointer(p), depth)
		}
		if !e.enter(dst, t.At(p), depth) {
			return nil
		}
		return e.leave(encode(e, dst, p, depth))
	}
}

// bytesPerMember is about the scratch space that a member takes beside its value: a key, a member and a place in order.
const bytesPerMember = 40

// writeMap encodes the map whose word is m.
func (e *encoder) writeMap(dst unsafe.Pointer, t *mapPlan, m unsafe.Pointer, depth int) unsafe.Pointer {
	if m == nil {
		return e.writeNilMap(dst)
	}
	// Scratch space is a stack: what lies before these marks belongs to the maps around this one.
	wordMark, memberMark, textMark := len(e.words), len(e.members), len(e.names)
	collect := t.collect
	if e.sink != nil {
		collect = t.collectVisibly
	}
	c := collect(e, t, m)
	if e.err != nil {
		return nil
	}
	n := len(c.keys)
	if n == 0 {
		dst = putEmpty(dst, '{')
	} else {
		e.members = slices.Grow(e.members, n)[:memberMark+n]
		members := e.members[memberMark:]
		e.noteScratch(len(e.members)*(bytesPerMember+c.size) + len(e.names))
		e.orderMembers(members, t, &c)
		first := t.members
		if depth+1+t.reach > cycleCheckDepth && t.reach > 0 {
			first = t.flat.get(func() (*op, int) { return e.plans.compileMembers(t.elem.Type, t.overrides, true) })
		}
		dst = e.runDeep(mem.Put(dst, '{'), first, frame{unsafe.Pointer(&members[0]), n}, depth+1)
		if dst == nil {
			return nil
		}
		mem.Store8(dst, -1, '}') // the loop has closed as an array's does
	}
	c.release()
	// The members point into these, of which a nested map may have moved the encoder's own.
	runtime.KeepAlive(c)
	runtime.KeepAlive(m)
	e.words, e.members, e.names = e.words[:wordMark], e.members[:memberMark], e.names[:textMark]
	return dst
}

// orderMembers lists the members of c in the order in which they are to be written.
func (e *encoder) orderMembers(members []member, t *mapPlan, c *collection) {
	learn := t.usesKeySets && e.keySets.wants(len(members))
	if e.plans.options&Unsorted != 0 && !learn {
		for i := range members {
			members[i] = c.member(i)
		}
		return
	}
	e.order = slices.Grow(e.order[:0], len(members))[:len(members)]
	mask := SortKeys(e.order, c.keys)
	for k, entry := range e.order {
		members[k] = c.member(int(entry & mask))
	}
	if learn {
		e.keySets.learn(e.order, mask, c.keys)
	}
}

// plainTypes holds types that isPlain has accepted, under compiling.
var plainTypes = map[reflect.Type]bool{}

// isPlain reports whether encoding a value of type t never calls a user's method.
func isPlain(root reflect.Type) bool {
	var seen []reflect.Type
	for t, enter := range schema.Walk(root) {
		seen = append(seen, t)
		switch {
		case plainTypes[t] || t == schema.Time || t == compat.RawMessage || t == compat.Number || schema.IsFragment(t):
		case schema.IsOptional(t):
			enter(schema.ElemOf(t))
		case t.Kind() == reflect.Interface || schema.EncodesItself(t) || schema.Has(t, schema.IsZeroer):
			return false
		case t.Kind() == reflect.Struct:
			s := schema.Resolve(t, schema.JSON)
			if s.Foreign() {
				return false
			}
			for _, f := range s.Fields {
				enter(f.Type)
			}
		default:
			enter(schema.Contents(t)...)
		}
	}
	for _, t := range seen {
		plainTypes[t] = true
	}
	return true
}
