package jsondec

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file decodes into a nil interface, where the input chooses the type: string, float64 or Number,
// bool, []any or map[string]any. The interfaces are put together from their two words, so that
// the allocator, and not the runtime, decides where their values lie.

// dynamic is the memory for values whose Go type follows from the input.
type dynamic struct {
	pending []any // the items of the open arrays

	// The members of the open objects that are too large to wait on the stack.
	members []member[any]
	strings []member[string]
	raws    []member[[]byte]
	words   []member[uint64]
	word    uint64 // where one of those is decoded
}

// The type words of what an interface may be given; see mem.Box.
var (
	stringWord = mem.Unbox("").Type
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
		if d.At(j) == '"' {
			return mem.Box(stringWord, d.memory.BoxedPadded(unsafe.Add(d.Base, i+1), j-i-1)), j + 1
		}
		s, end := d.borrowString(i)
		return mem.Box(stringWord, d.memory.BoxedString(s)), end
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
		if !d.has(UseNumber) {
			// Most are whole, and the conversion rounds as the float parser does.
			if v, end := number.ParseUint(d.Base, i); end > 0 && !number.Continues(d.At(end)) {
				return mem.Box(floatWord, d.memory.BoxedWhole(v)), end
			}
			if v, end := number.ParseFloat(d.Base, i); end > 0 {
				return d.boxFloat(v), end
			}
		}
		return d.unusualNumber(i)
	}
	return nil, d.markBroken()
}

func (d *decoder) boxFloat(v float64) any {
	return mem.Box(floatWord, d.memory.BoxedWord(math.Float64bits(v)))
}

// unusualNumber handles a number that is wanted as text, or that ParseFloat has declined.
func (d *decoder) unusualNumber(i int) (v any, end int) {
	end = number.Skip(d.Base, i)
	if end < 0 {
		return nil, d.markBroken()
	}
	if d.isV2() {
		return 0.0, d.refuse(i, reflect.TypeFor[any]())
	}
	text := d.String(i, end)
	if d.has(UseNumber) {
		return mem.Box(mem.Unbox(compat.EmptyNumber).Type, d.memory.BoxedString(text)), end
	}
	// Go 1.26 leaves the interface nil and counts a byte further. Go 1.27 stores a zero.
	offset := end + 1
	if compat.V2 {
		v, offset = 0.0, end
	}
	d.recordTypeError(i, typeError{value: "number ", text: text, typ: reflect.TypeFor[float64](), offset: offset})
	return v, end
}

// list decodes the array whose bracket is at i as a []any.
func (d *decoder) list(i int) (any, int) {
	if d.enter() {
		return nil, d.markBroken()
	}
	c, i := d.Peek(i + 1)
	if c == ']' {
		return emptyList, d.leave(i, true)
	}
	// The first items wait on the stack, where they cost no write barriers.
	var first [8]any
	dyn := &d.dynamic
	n, mark := 0, len(dyn.pending)
	for ; ; i++ {
		var v any
		v, i = d.any(i)
		if n < len(first) {
			first[n] = v
			n++
		} else {
			dyn.pending = append(dyn.pending, v)
		}
		c, i = d.Peek(i)
		if c != ',' {
			break
		}
	}
	// The length is known by now, so the list is allocated once.
	rest := dyn.pending[mark:]
	header := d.memory.BoxedList(n + len(rest))
	items := *header
	for k := range n {
		items[k] = first[k]
	}
	if len(rest) > 0 {
		copy(items[n:], rest)
		clear(rest)
		dyn.pending = dyn.pending[:mark]
	}
	return mem.Box(listWord, unsafe.Pointer(header)), d.leave(i, c == ']')
}
