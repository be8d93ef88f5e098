package jsonenc

import (
	"encoding"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/number"
	"github.com/brisk-go/brisk/internal/schema"
)

// A table is the plan of a map. Its members are copied out, sorted by key and written.
type table struct {
	typ, key, elemType mem.Type
	keyClass           schema.Class
	keyMethod          method
	mendKeys           bool // Go 1.27 sorts some keys as they are written, without bad UTF-8

	shaped bool // see shape

	// members writes the sorted members. Like a plan, it has a reach and a flat form.
	members *op
	reach   int
	flat    atomic.Pointer[op]
	size    int
	slab    *mem.Element
	cells   *mem.Element // for the one key that reflection fills
	// collect appends the keys of the map at p to e.keys, and copies at most n values.
	collect func(e *encoder, t *table, p, values unsafe.Pointer, n int) bool
}

// These serve every Style, as their ops have no key's text in them.
var stringTable, anyTable *table

func init() {
	stringTable, anyTable = newTable(reflect.TypeFor[map[string]string]()), newTable(reflect.TypeFor[map[string]any]())
	for _, t := range []*table{stringTable, anyTable} {
		t.shaped = true
		t.members, _ = Standard.compileMembers(t.elemType.Type, false)
	}
}

// slabs holds the description of each type that is copied out of maps, under compiling.
var slabs = map[reflect.Type]*mem.Element{}

func slabOf(t reflect.Type) *mem.Element {
	if t.Size() == 0 {
		t = reflect.TypeFor[byte]()
	}
	if slabs[t] == nil {
		slabs[t] = mem.NewElement(t, false)
	}
	return slabs[t]
}

func newTable(typ reflect.Type) *table {
	t := &table{
		typ: mem.TypeOf(typ), key: mem.TypeOf(typ.Key()), elemType: mem.TypeOf(typ.Elem()), keyClass: schema.ClassOf(typ.Key()),
		size: int(typ.Elem().Size()), slab: slabOf(typ.Elem()), cells: slabOf(typ.Key()), collect: collectByReflection,
	}
	for _, typed := range typedCollectors {
		if typ.ConvertibleTo(typed.typ) {
			t.collect = typed.collect
		}
	}
	switch key := typ.Key(); {
	case t.keyClass == schema.String:
	case compat.V2 && key.Implements(schema.TextAppender):
		t.keyMethod = appendText
	case key.Implements(schema.TextMarshaler):
		t.keyMethod = marshalText
	}
	t.mendKeys = compat.V2 && schema.HasCodecMethods(typ.Key())
	return t
}

// ordinaryKeys reports whether the keys are text, integers or, in Go 1.27, floats.
func (t *table) ordinaryKeys() bool {
	if k := t.key.Kind(); compat.V2 && (k == reflect.Pointer || k == reflect.Interface) {
		return false
	}
	return t.keyMethod != noMethod || t.keyClass != schema.Other && t.keyClass != schema.Bool && (compat.V2 || t.keyClass != schema.Float)
}

func (s *Style) tableLeaf(typ reflect.Type) leaf {
	t, known := s.tables[typ]
	if !known {
		if t = newTable(typ); s.tables == nil {
			s.tables = map[reflect.Type]*table{}
		}
		s.tables[typ] = t
	}
	var encode leaf
	switch {
	case !t.ordinaryKeys() && compat.V2:
		return foreignLeaf(typ, 0)
	case !t.ordinaryKeys():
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
		if !known {
			t.members, t.reach = s.compileMembers(typ.Elem(), false)
		}
		encode = func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			if *(*unsafe.Pointer)(p) == nil {
				return putNull(dst)
			}
			return e.sorted(dst, t, p, t.typ.At(p).Len(), depth)
		}
	}
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if depth < watchFrom {
			return encode(e, dst, p, depth)
		}
		return e.visiting(dst, t.typ.At(p), depth, func() unsafe.Pointer { return encode(e, dst, p, depth) })
	}
}

// sorted encodes the map at p, which has n members.
func (e *encoder) sorted(dst unsafe.Pointer, t *table, p unsafe.Pointer, n, depth int) unsafe.Pointer {
	if n == 0 {
		return putEmpty(dst, '{')
	}
	e.scratch = true
	mark, textMark, s := len(e.keys), len(e.keyText), e.slabs.Idle(t.slab)
	values := e.slabs.OpenScratchFor(s, n)
	if !t.collect(e, t, p, values, n) {
		return nil
	}
	keys := e.keys[mark:] // a nested map may move e.keys, which leaves these as they are
	e.order = slices.Grow(e.order[:0], len(keys))[:len(keys)]
	mask := sortKeys(e.order, keys)
	if t.shaped {
		e.shapes.consider(e.order, mask, keys)
	}
	e.members = slices.Grow(e.members[:mark], len(keys))[:len(e.keys)]
	members := e.members[mark:]
	for k, entry := range e.order {
		i := int(entry & mask)
		members[k] = member{uintptr(unsafe.Pointer(&keys[i])), uintptr(values) + uintptr(i*t.size)}
	}
	if len(members) == 0 { // a key's method has emptied the map
		dst = putEmpty(dst, '{')
	} else if dst = e.run(mem.Put(dst, '{'), e.membersOf(t, depth+1), frame{unsafe.Pointer(&members[0]), len(members)}, depth+1); dst == nil {
		return nil
	}
	mem.Store8(dst, -1, '}')
	runtime.KeepAlive(keys)
	for k := mark; k < len(e.keys); k++ {
		e.keys[k] = ""
	}
	e.keys, e.members, e.keyText = e.keys[:mark], e.members[:mark], e.keyText[:textMark]
	s.Discard(n)
	return dst
}

// membersOf returns the ops for members that lie at depth.
func (e *encoder) membersOf(t *table, depth int) *op {
	if t.reach == 0 || depth+t.reach <= watchFrom {
		return t.members
	}
	if t.flat.Load() == nil {
		compiling.Lock()
		defer compiling.Unlock()
		first, _ := e.style.compileMembers(t.elemType.Type, true)
		t.flat.Store(first)
	}
	return t.flat.Load()
}

type typedCollector struct {
	typ     reflect.Type
	collect func(e *encoder, t *table, p, values unsafe.Pointer, n int) bool
}

var typedCollectors = []typedCollector{
	collectorOf[string](), collectorOf[any](), collectorOf[int](), collectorOf[int64](),
	collectorOf[float64](), collectorOf[bool](), collectorOf[[]string](),
}

func collectorOf[V any]() typedCollector {
	return typedCollector{reflect.TypeFor[map[string]V](), func(e *encoder, _ *table, p, values unsafe.Pointer, n int) bool {
		into, i := unsafe.Slice((*V)(values), n), 0
		for k, v := range *(*map[string]V)(p) {
			e.keys, into[i] = append(e.keys, k), v
			i++
		}
		return true
	}}
}

func collectByReflection(e *encoder, t *table, p, values unsafe.Pointer, n int) bool {
	s := e.slabs.Idle(t.cells)
	cell := e.slabs.OpenScratchFor(s, 1)
	key := t.key.At(cell)
	var members reflect.MapIter
	members.Reset(t.typ.At(p))
	for i := 0; i < n && members.Next(); i++ {
		key.SetIterKey(&members)
		t.elemType.At(unsafe.Add(values, i*t.size)).SetIterValue(&members)
		var name string
		if t.keyClass == schema.String {
			name = *(*string)(cell)
		} else if name = e.keyName(t, key, cell); e.err != nil {
			return false
		}
		if t.mendKeys && !utf8.ValidString(name) {
			name = string([]rune(name))
		}
		e.keys = append(e.keys, name)
	}
	s.Discard(1)
	return true
}

func (e *encoder) reserveKeyText(n int) { e.keyText = slices.Grow(e.keyText, n) }

// keyName returns the text of a key that is no string, which lies at p. It may set the error.
func (e *encoder) keyName(t *table, key reflect.Value, p unsafe.Pointer) string {
	mark := len(e.keyText)
	if t.keyMethod != noMethod {
		text := e.keyMethodText(t, key, p)
		e.keyText = append(e.keyText, text...)
		return mem.AsString(e.keyText[mark:])
	}
	e.reserveKeyText(number.Room)
	start := unsafe.Add(mem.BytesData(e.keyText), mark)
	var end unsafe.Pointer
	switch {
	case t.keyClass == schema.Int:
		end = number.PutInt(start, key.Int())
	case t.keyClass == schema.Uint:
		end = number.PutUint(start, key.Uint())
	case key.Kind() == reflect.Float32:
		end = number.PutFloat32(start, float32(key.Float()))
	default:
		end = number.PutFloat(start, key.Float())
	}
	if end == nil {
		e.notFinite(t.key.Type, p)
		return ""
	}
	e.keyText = e.keyText[:mark+mem.Distance(start, end)]
	return mem.AsString(e.keyText[mark:])
}

func (e *encoder) keyMethodText(t *table, key reflect.Value, p unsafe.Pointer) []byte {
	v := t.key.Pointer(p)
	if k := key.Kind(); k == reflect.Pointer || k == reflect.Interface {
		if key.IsNil() {
			return nil
		}
		v = key.Interface().(encoding.TextMarshaler)
	}
	text, err := e.textOf(t.keyMethod, v)
	switch {
	case err == nil:
	case !compat.V2:
		e.fail(fmt.Errorf("json: encoding error for type %q: %q", t.typ.String(), err.Error()))
	case t.key.Type == schema.Time:
		timeLeaf(reflect.PointerTo(schema.Time))(e, mem.BytesData(make([]byte, slack)), p, 0)
	default:
		e.methodFailed(t.keyMethod, err, reflect.PointerTo(t.key.Type))
	}
	return text
}
