package msgpackdec

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

var (
	stringWord = mem.Unbox("").Type
	intWord    = mem.Unbox(int64(0)).Type
	uintWord   = mem.Unbox(uint64(0)).Type
	floatWord  = mem.Unbox(0.0).Type
	listWord   = mem.Unbox([]any{}).Type

	emptyList any = []any{}
)

// ErrNoReader says that the Go type for an extension can't be decoded.
var ErrNoReader = errors.New("it has no method UnmarshalBinary")

const (
	anySize       = int(unsafe.Sizeof(any(nil)))
	anyMemberSize = 2 * anySize
)

// any decodes the value at i as for a nil interface.
func (d *decoder) any(i int) (any, int) {
	if uint(i) < d.safe {
		c := mem.Load8(d.base, i)
		if n := int(c - wire.FixStr); n <= wire.MaxFixStr && n < len(d.data)-i {
			return mem.Box(stringWord, d.memory.BoxedPadded(unsafe.Add(d.base, i+1), n)), i + 1 + n
		}
		if v, size := wire.LoadInt(d.base, i, c); size != 0 && c != wire.Uint64 {
			return d.box(intWord, uint64(v)), i + size
		}
		if c|1 == wire.True {
			return c == wire.True, i + 1
		}
		if c == wire.Double {
			return d.box(floatWord, wire.Big64(d.base, i+1)), i + 9
		}
	}
	token := wire.Next(d.data, i)
	switch token.Kind {
	case wire.Nil:
		return nil, token.End
	case wire.Bool:
		return token.Bits != 0, token.End
	case wire.Uint, wire.Negative:
		if token.Kind == wire.Uint && token.Bits > math.MaxInt64 {
			return d.box(uintWord, token.Bits), token.End
		}
		return d.box(intWord, token.Bits), token.End
	case wire.Float:
		return d.box(floatWord, token.Bits), token.End
	case wire.Str:
		return mem.Box(stringWord, d.memory.BoxedString(mem.AsString(token.Payload(d.data)))), token.End
	case wire.Bin:
		var b []byte
		d.bytes(token.Payload(d.data), &b)
		return b, token.End
	case wire.Ext:
		return d.anyExtension(i, token)
	case wire.Array:
		return d.anyList(i)
	case wire.Map:
		return d.anyMap(i)
	}
	return nil, d.malformed()
}

func (d *decoder) box(typ unsafe.Pointer, bits uint64) any {
	return mem.Box(typ, d.memory.BoxedWord(bits))
}

func (d *decoder) anyExtension(i int, token wire.Token) (any, int) {
	if code := token.ExtType(d.data); code != wire.Timestamp {
		v, err := d.options.Extension(code, token.Payload(d.data))
		if errors.Is(err, ErrNoReader) {
			return nil, d.unsupported(i, err)
		} else if err != nil {
			return nil, d.reject(i, err)
		}
		return v, token.End
	}
	t, problem := d.time(token)
	if problem != "" {
		return nil, d.refuse(i, problem, nil)
	}
	return t, token.End
}

func (d *decoder) anyList(i int) (any, int) {
	n, i := d.header(i, wire.FixArray)
	if n <= 0 {
		return emptyList, d.leave(i)
	}
	list := d.memory.BoxedList(n)
	items := *list
	for k := 0; k < n && i != failed; k++ {
		items[k], i = d.any(i)
	}
	return mem.Box(listWord, unsafe.Pointer(list)), d.leave(i)
}

// anyMap makes a map[string]any, or a map[any]any once a key turns out to be no string.
func (d *decoder) anyMap(i int) (any, int) {
	n, i := d.header(i, wire.FixMap)
	if n < 0 {
		return nil, failed
	}
	byString := make(map[string]any, d.hint(n, anyMemberSize))
	if n, i = d.anyMembers(i, n, byString); n == 0 || i == failed {
		return byString, d.leave(i)
	}
	byAny := make(map[any]any, len(byString)+d.hint(n, anyMemberSize))
	for k, v := range byString {
		byAny[k] = v
	}
	for ; n > 0 && i != failed; n-- {
		var key any
		if key, i = d.anyKey(i); i != failed {
			byAny[key], i = d.any(i)
		}
	}
	return byAny, d.leave(i)
}

// anyMembers adds members to m as long as their keys are strings, and returns how many are left.
func (d *decoder) anyMembers(i, n int, m map[string]any) (left, end int) {
	for ; n > 0 && i != failed; n-- {
		key, middle := d.str(i)
		if middle == failed {
			break
		}
		m[key], i = d.any(middle)
	}
	return n, i
}

// anyKey is any for a key. Binary data becomes a string, since a slice can't be one.
func (d *decoder) anyKey(i int) (any, int) {
	if s, end := d.str(i); end != failed {
		return s, end
	}
	key, end := d.any(i)
	if end != failed && key != nil && !reflect.ValueOf(key).Comparable() {
		return nil, d.unhashable(i)
	}
	return key, end
}
