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

// maxWaiting bounds the members that wait for their map, so that repeated keys can't inflate it.
const maxWaiting = 1024

// waiting holds the members of an object until their number is known, which saves growing
// the map step by step. The first few wait on the stack, and the rest in a shared slice.
type waiting[V any] struct {
	first [smallMap]member[V]
	n     int
	mark  int // where this object's part of the slice starts
}

// overflow adds a member that first has no room for.
func (w *waiting[V]) overflow(m map[string]V, rest *[]member[V], next member[V]) map[string]V {
	if *rest = append(*rest, next); len(*rest)-w.mark == maxWaiting {
		return w.settle(m, rest)
	}
	return m
}

// settle moves the members to m, which it makes if need be.
func (w *waiting[V]) settle(m map[string]V, rest *[]member[V]) map[string]V {
	more := (*rest)[w.mark:]
	if m == nil {
		m = make(map[string]V, w.n+len(more))
	}
	for k := range w.n {
		m[w.first[k].key] = w.first[k].value
	}
	if w.n = 0; len(more) > 0 {
		for k := range more {
			m[more[k].key] = more[k].value
		}
		clear(more)
		*rest = (*rest)[:w.mark]
	}
	return m
}

// anyMap adds the members of the object at i to m, which may be nil.
func (d *decoder) anyMap(i int, m map[string]any) (map[string]any, int) {
	if d.enter() {
		return m, d.fail()
	}
	w := waiting[any]{mark: len(d.dynamic.members)}
	c, i := d.Peek(i + 1)
	for more := c != '}'; more; {
		var next member[any]
		next.key, i = d.key(i)
		if next.value, i = d.any(i); w.n < smallMap {
			w.first[w.n] = next
			w.n++
		} else {
			m = w.overflow(m, &d.dynamic.members, next)
		}
		c, i = d.Peek(i)
		if more = c == ','; more {
			i++
		}
	}
	return w.settle(m, &d.dynamic.members), d.leave(i, c == '}')
}

// stringMap is anyMap for the commonest map with a static type.
func (d *decoder) stringMap(i int, m *map[string]string, t *plan) int {
	if d.enter() {
		return d.fail()
	}
	var w waiting[string]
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
		if w.n < smallMap {
			w.first[w.n] = next
			w.n++
		} else {
			*m = w.overflow(*m, &d.dynamic.strings, next)
		}
		c, i = d.Peek(i)
		if more = c == ','; more {
			i++
		}
	}
	*m = w.settle(*m, &d.dynamic.strings)
	return d.leave(i, c == '}')
}
