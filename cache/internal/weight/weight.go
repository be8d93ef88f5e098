// Package weight estimates how much heap a cache's keys and values keep alive, and copies that for a caller.
package weight

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Value returns the bytes that p keeps alive, given what *p was decoded from. It only reads.
// Each part is taken to be an allocation of its own, unless it lies in input.
func Value[T any](p *T, input []byte) int {
	w := walker{input: input, seen: map[target]bool{}}
	v := reflect.ValueOf(p).Elem()
	w.walk(v, false)
	if w.pinsInput {
		w.total += Allocation(cap(input))
	}
	if w.unread { // it may be someone else's, or hold the whole message
		const least, usualGrowth = 8 << 10, 8
		w.total += least + min(len(input), math.MaxInt/(2*usualGrowth))*usualGrowth
	}
	return Allocation(int(v.Type().Size())) + w.total
}

type walker struct {
	input     []byte
	total     int
	pinsInput bool // a codec or a method has kept a part of input
	unread    bool // the value refers to something that can't be looked into
	seen      map[target]bool
}

// A target identifies what a pointer, slice or map refers to, so that it is counted once.
type target struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int
}

// walk charges for what v refers to. Beneath an opaque value it stops at a struct with a lock,
// such as a registry: if that isn't v's own, reading it would be a race.
func (w *walker) walk(v reflect.Value, opaque bool) {
	c := classOf(v.Type())
	opaque = opaque || c.decodesItself
	switch kind := v.Kind(); {
	case !c.pointers:
	case kind == reflect.String:
		w.charge(mem.StringData(v.String()), v.Len())
	case v.Type() == timeType:
		w.total += zoneSize(v.Interface().(time.Time))
	case kind == reflect.Struct:
		v = mem.Settable(v)
		for i := range v.NumField() {
			w.walk(mem.Settable(v.Field(i)), opaque || isPrivate(v.Type(), i))
		}
	case kind == reflect.Array:
		w.walkElements(v, opaque)
	case v.IsNil():
	case kind == reflect.Interface:
		w.total += boxSize(v.Elem().Type())
		w.walk(v.Elem(), opaque)
	case kind == reflect.Pointer && opaque && classOf(v.Type().Elem()).locked:
		w.unread = true
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		w.walkTarget(v, opaque)
	default: // a function, a channel or an unsafe.Pointer
		w.unread = true
	}
}

func (w *walker) walkElements(v reflect.Value, opaque bool) {
	if classOf(v.Type().Elem()).pointers {
		for i := range v.Len() {
			w.walk(v.Index(i), opaque)
		}
	}
}

func (w *walker) walkTarget(v reflect.Value, opaque bool) {
	at := target{typ: v.Type(), address: v.UnsafePointer()}
	if v.Kind() == reflect.Slice {
		at.length = v.Len()
	}
	if w.seen[at] {
		return
	}
	w.seen[at] = true
	size := int(v.Type().Elem().Size())
	switch v.Kind() {
	case reflect.Pointer:
		w.charge(at.address, size)
		w.walk(v.Elem(), opaque)
	case reflect.Slice:
		w.charge(at.address, v.Cap()*size)
		w.walkElements(v, opaque)
	default:
		w.total += mapSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			w.walk(key, opaque)
			w.walk(value, opaque)
		}
	}
}

// charge counts the n bytes at p.
func (w *walker) charge(p unsafe.Pointer, n int) {
	if uintptr(p)-uintptr(mem.BytesData(w.input)) < uintptr(cap(w.input)) {
		w.pinsInput = true
	} else {
		w.total += Allocation(n)
	}
}
