package msgpack_test

import (
	"encoding/binary"
	"math"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

// A reference is a plain decoder into interfaces, which shares no code with the real one.
// It panics on any fault.
type reference struct{ rest []byte }

func referenceDecode(data []byte) (v any, ok bool) {
	defer func() { ok = recover() == nil && ok }()
	r := reference{data[:len(data):len(data)]}
	v = r.value(0)
	return v, len(r.rest) == 0
}

func (r *reference) take(n uint64) (b []byte) {
	b, r.rest = append([]byte{}, r.rest[:n]...), r.rest[n:]
	return b
}

func (r *reference) uint(size uint64) uint64 {
	return binary.BigEndian.Uint64(append(make([]byte, 8-size), r.take(size)...))
}

func (r *reference) value(depth int) any {
	switch c := r.uint(1); {
	case c < 0x80 || c >= 0xe0:
		return int64(int8(c))
	case c < 0x90:
		return r.members(c-0x80, depth)
	case c < 0xa0:
		return r.list(c-0x90, depth)
	case c < 0xc0:
		return string(r.take(c - 0xa0))
	case c <= 0xc3:
		return []func() any{func() any { return nil }, nil, func() any { return false }, func() any { return true }}[c-0xc0]()
	case c <= 0xc6:
		return r.take(r.uint(1 << (c - 0xc4)))
	case c <= 0xc9:
		return r.extension(r.uint(1 << (c - 0xc7)))
	case c == 0xca:
		return float64(math.Float32frombits(uint32(r.uint(4))))
	case c == 0xcb:
		return math.Float64frombits(r.uint(8))
	case c <= 0xcf:
		n := r.uint(1 << (c - 0xcc))
		if n > math.MaxInt64 {
			return n
		}
		return int64(n)
	case c <= 0xd3:
		spare := 64 - 8<<(c-0xd0)
		return int64(r.uint(1<<(c-0xd0))) << spare >> spare
	case c <= 0xd8:
		return r.extension(1 << (c - 0xd4))
	case c <= 0xdb:
		return string(r.take(r.uint(1 << (c - 0xd9))))
	case c <= 0xdd:
		return r.list(r.uint(2<<(c-0xdc)), depth)
	default:
		return r.members(r.uint(2<<(c-0xde)), depth)
	}
}

func (r *reference) list(n uint64, depth int) []any {
	if depth == 10000 {
		panic("too deep")
	}
	list := []any{}
	for range n {
		list = append(list, r.value(depth+1))
	}
	return list
}

func (r *reference) members(n uint64, depth int) any {
	flat, byAny, byString := r.list(2*n, depth), map[any]any{}, map[string]any{}
	for ; len(flat) > 0; flat = flat[2:] {
		if key := reflect.ValueOf(flat[0]); key.Kind() == reflect.String || key.Kind() == reflect.Slice && key.Type().Elem().Kind() == reflect.Uint8 {
			flat[0] = key.Convert(reflect.TypeFor[string]()).Interface()
			byString[flat[0].(string)] = flat[1]
		}
		byAny[flat[0]] = flat[1]
	}
	if len(byString) == len(byAny) {
		return byString
	}
	return byAny
}

func (r *reference) extension(n uint64) any {
	if code := int8(r.uint(1)); code != -1 {
		return msgpack.Extension{Type: code, Data: r.take(n)}
	}
	var seconds, nanos uint64
	switch n {
	case 4:
		seconds = r.uint(4)
	case 8:
		seconds = r.uint(8)
		seconds, nanos = seconds%(1<<34), seconds/(1<<34)
	case 12:
		nanos, seconds = r.uint(4), r.uint(8)
	default:
		panic("no timestamp")
	}
	if nanos > 999999999 || int64(seconds) > math.MaxInt64+(time.Time{}).Unix() {
		panic("out of range")
	}
	return time.Unix(int64(seconds), int64(nanos)).UTC()
}
