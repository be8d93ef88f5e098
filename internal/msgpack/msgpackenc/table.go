package msgpackenc

import (
	"cmp"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

var errMapChanged = errors.New("a map changed while it was being written")

// A table is the part of a plan for a map.
type table struct {
	*mem.Map
	key          *plan
	keys, values *mem.Element
	exposed      bool // a method may keep the address of a copy, which can't then be scratch space
}

func (s *style) tableOf(t reflect.Type) *table {
	return &table{
		Map: mem.MapOf(t), key: s.planOf(t.Key()),
		keys: mem.ElementOf(t.Key(), false), values: mem.ElementOf(t.Elem(), false),
		exposed: exposed(t.Key()) || exposed(t.Elem()),
	}
}

func exposed(t reflect.Type) bool {
	return msgpacktype.Exposed(t, msgpacktype.Writers|msgpacktype.Extension)
}

// table writes the map at p, which isn't nil. It is done with p before it writes any member.
func (e *encoder) table(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	switch {
	case e.sorted || t.op == opMap:
		return e.copiedMap(dst, p, t, depth)
	case t.op == opAnyMap:
		return e.anyMap(dst, *(*map[string]any)(p), depth)
	}
	m := *(*map[string]string)(p)
	if dst = e.open(dst, wire.FixMap, visit{nil, t, len(m)}, depth); dst == nil {
		return nil
	}
	left := len(m)
	for k, v := range m {
		if dst = e.str(e.reserve(dst, 0), k); dst == nil {
			break
		}
		dst, left = e.str(dst, v), left-1
		if dst == nil || left == 0 { // which spares the search for a member that isn't there
			break
		}
	}
	return dst
}

func (e *encoder) anyMap(dst unsafe.Pointer, m map[string]any, depth int) unsafe.Pointer {
	n := len(m)
	if dst = e.open(dst, wire.FixMap, visit{*(*unsafe.Pointer)(unsafe.Pointer(&m)), nil, n}, depth); dst == nil {
		return nil
	}
	for k, v := range m {
		if dst = e.str(e.reserve(dst, 0), k); dst == nil {
			return nil
		}
		if dst = e.dynamic(dst, v, depth+1); dst == nil {
			return nil
		}
		n--
	}
	if n != 0 {
		return e.fail(errMapChanged)
	}
	return dst
}

// members is a copy of a map's keys and values.
type members struct {
	keys, values unsafe.Pointer
	n            int
}

func (e *encoder) copiedMap(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	original := *(*unsafe.Pointer)(p)
	if t.elem.op == opOptional {
		p = unsafe.Pointer(new(schema.WithoutAbsent(t.typ.At(p)).UnsafePointer()))
	}
	m := members{n: t.table.Len(p)}
	if dst = e.open(dst, wire.FixMap, visit{original, t, m.n}, depth); dst == nil || m.n == 0 {
		return dst
	}
	e.dirty = true
	if t.table.exposed {
		m.keys, m.values = e.slabs.Take(t.table.keys, m.n), e.slabs.Take(t.table.values, m.n)
		return e.members(dst, p, m, t, depth+1)
	}
	keySlab := e.slabs.Idle(t.table.keys)
	m.keys = e.slabs.OpenScratchFor(keySlab, m.n)
	valueSlab := e.slabs.Idle(t.table.values)
	m.values = e.slabs.OpenScratchFor(valueSlab, m.n)
	dst = e.members(dst, p, m, t, depth+1)
	valueSlab.Discard(m.n)
	keySlab.Discard(m.n)
	return dst
}

// members copies the map at p to m, and writes that.
func (e *encoder) members(dst, p unsafe.Pointer, m members, t *plan, depth int) unsafe.Pointer {
	if t.table.Read(p, m.keys, m.values, m.n) != m.n {
		return e.fail(errMapChanged)
	}
	key, mark := t.table.key, len(e.order)
	if e.sorted {
		dst = e.sort(dst, m, key, depth)
	}
	for k := 0; k < m.n && dst != nil; k++ {
		i := k
		if e.sorted {
			i = e.order[mark+k].index
		}
		if dst = e.value(e.reserve(dst, 0), unsafe.Add(m.keys, i*key.size), key, depth); dst != nil {
			dst = e.value(dst, unsafe.Add(m.values, i*t.elem.size), t.elem, depth)
		}
	}
	e.order = e.order[:mark]
	return dst
}

// An entry is a key's place in members, with a number that sorts as the start of the key does.
type entry struct {
	rank  uint64
	index int
}

// sort adds the keys of m to e.order: strings and integers by value, and others by their encoding.
// It may write at dst, and returns the same position.
func (e *encoder) sort(dst unsafe.Pointer, m members, key *plan, depth int) unsafe.Pointer {
	var texts []string
	switch {
	case key.op == opString:
		texts = unsafe.Slice((*string)(m.keys), m.n)
	case key.op < opInt8 || key.op > opUint64:
		texts = make([]string, m.n)
		start := e.used(dst)
		for i := range texts {
			end := e.value(e.reserve(dst, 0), unsafe.Add(m.keys, i*key.size), key, depth)
			if end == nil {
				return nil
			}
			texts[i], dst = string(e.buf[start:e.used(end)]), unsafe.Pointer(&e.buf[start])
		}
	}
	mark := len(e.order)
	for i := range m.n {
		var rank uint64
		switch {
		case texts != nil:
			var head [8]byte
			copy(head[:], texts[i])
			rank = binary.BigEndian.Uint64(head[:])
		case key.op <= opInt64:
			rank = uint64(key.typ.At(unsafe.Add(m.keys, i*key.size)).Int()) ^ 1<<63
		default:
			rank = key.typ.At(unsafe.Add(m.keys, i*key.size)).Uint()
		}
		e.order = append(e.order, entry{rank, i})
	}
	slices.SortFunc(e.order[mark:], func(a, b entry) int {
		if a.rank != b.rank || texts == nil {
			return cmp.Compare(a.rank, b.rank)
		}
		return strings.Compare(texts[a.index], texts[b.index])
	})
	return dst
}
