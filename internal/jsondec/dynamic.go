package jsondec

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/compat"
	"github.com/brisk-go/brisk/internal/jsonscan"
	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/number"
)

// dynamic is the memory for values whose Go type follows from the input.
type dynamic struct {
	lists   mem.Arena[[]any] // the headers of boxed slices
	items   mem.Arena[any]
	used    bool          // whether those two are
	pending []any         // the items of the open arrays
	members []member[any] // those of the open objects that are too large to wait on the stack
	strings []member[string]
}

type member[V any] struct {
	key   string
	value V
}

func (y *dynamic) release() {
	if y.used {
		y.used = false
		y.lists.Release()
		y.items.Release()
	}
}

var (
	stringWord = mem.Unbox("").Type
	numberWord = mem.Unbox(json.Number("")).Type
	floatWord  = mem.Unbox(0.0).Type
	listWord   = mem.Unbox([]any{}).Type

	emptyList any = []any{}
)

// any decodes the value at i as for a nil interface.
func (d *decoder) any(i int) (any, int) {
	c, i := d.Peek(i)
	switch c {
	case '"':
		j := d.Stop(i + 1)
		s, end := d.String(i+1, j), j+1
		if d.At(j) != '"' {
			s, end = d.borrow(i)
		}
		return mem.Box(stringWord, d.chunks.BoxedString(s)), end
	case '{':
		return d.anyMap(i, nil)
	case '[':
		return d.list(i)
	case 't':
		if mem.Load32(d.Base, i) == jsonscan.True {
			return true, i + 4
		}
	case 'f':
		if jsonscan.IsFalse(mem.Load64(d.Base, i)) {
			return false, i + 5
		}
	case 'n':
		if mem.Load32(d.Base, i) == jsonscan.Null {
			return nil, i + 4
		}
	default:
		if !d.UseNumber {
			if v, end := number.ParseFloat(d.Base, i); end > 0 {
				return d.boxFloat(v), end
			}
		}
		return d.oddNumber(i)
	}
	return nil, d.fail()
}

func (d *decoder) boxFloat(v float64) any {
	p := d.chunks.Scalar()
	*(*float64)(p) = v
	return mem.Box(floatWord, p)
}

// oddNumber handles a number that is wanted as text, or that ParseFloat has declined.
func (d *decoder) oddNumber(i int) (v any, end int) {
	if end = number.Skip(d.Base, i); end < 0 {
		return nil, d.fail()
	}
	text := d.String(i, end)
	if d.UseNumber {
		return mem.Box(numberWord, d.chunks.BoxedString(text)), end
	}
	offset := end + 1
	if compat.V2 {
		v, offset = 0.0, end
	}
	d.complain(i, complaint{value: "number ", text: text, typ: reflect.TypeFor[float64](), offset: offset})
	return v, end
}

func (d *decoder) list(i int) (any, int) {
	if d.enter() {
		return nil, d.fail()
	}
	c, i := d.Peek(i + 1)
	if c == ']' {
		return emptyList, d.leave(i, true)
	}
	y := &d.dynamic
	mark := len(y.pending)
	for ; ; i++ {
		var v any
		v, i = d.any(i)
		y.pending = append(y.pending, v)
		if c, i = d.Peek(i); c != ',' {
			break
		}
	}
	items := y.pending[mark:]
	header := &y.lists.Take(1)[0]
	*header, y.used = y.items.Take(len(items)), true
	copy(*header, items)
	clear(items)
	y.pending = y.pending[:mark]
	return mem.Box(listWord, unsafe.Pointer(header)), d.leave(i, c == ']')
}

// key reads a map's key and its colon.
func (d *decoder) key(i int) (key string, _ int) {
	c, i := d.Peek(i)
	if c != '"' {
		return "", d.fail()
	}
	key, i = d.str(i)
	if c, i = d.Peek(i); c != ':' {
		return "", d.fail()
	}
	return key, i + 1
}

// smallMap is how many members a Go map takes before it first has to grow.
const smallMap = 8

// settle moves the members that wait in first, and in rest from mark on, to m.
// Making a map only once its size is known saves growing it step by step.
func settle[V any](m map[string]V, first []member[V], rest *[]member[V], mark int) map[string]V {
	more := (*rest)[mark:]
	if m == nil {
		m = make(map[string]V, len(first)+len(more))
	}
	for k := range first {
		m[first[k].key] = first[k].value
	}
	if len(more) > 0 {
		for k := range more {
			m[more[k].key] = more[k].value
		}
		clear(more)
		*rest = (*rest)[:mark]
	}
	return m
}

// anyMap adds the members of the object at i to m, which may be nil.
func (d *decoder) anyMap(i int, m map[string]any) (map[string]any, int) {
	if d.enter() {
		return m, d.fail()
	}
	var first [smallMap]member[any]
	n, mark := 0, len(d.dynamic.members)
	c, i := d.Peek(i + 1)
	for more := c != '}'; more; {
		var next member[any]
		next.key, i = d.key(i)
		if next.value, i = d.any(i); n < smallMap {
			first[n] = next
			n++
		} else {
			d.dynamic.members = append(d.dynamic.members, next)
		}
		c, i = d.Peek(i)
		if more = c == ','; more {
			i++
		}
	}
	return settle(m, first[:n], &d.dynamic.members, mark), d.leave(i, c == '}')
}

// stringMap is anyMap for the commonest map with a static type.
func (d *decoder) stringMap(i int, m *map[string]string, t *plan) int {
	if d.enter() {
		return d.fail()
	}
	var first [smallMap]member[string]
	n := 0
	c, i := d.Peek(i + 1)
	for more := c != '}'; more; {
		var next member[string]
		next.key, i = d.key(i)
		switch c, i = d.Peek(i); c {
		case '"':
			next.value, i = d.str(i)
		case 'n':
			i = d.skip(i)
		default:
			i = d.mismatch(i, t.elem)
		}
		if n < smallMap {
			first[n] = next
			n++
		} else {
			d.dynamic.strings = append(d.dynamic.strings, next)
		}
		c, i = d.Peek(i)
		if more = c == ','; more {
			i++
		}
	}
	*m = settle(*m, first[:n], &d.dynamic.strings, 0)
	return d.leave(i, c == '}')
}
