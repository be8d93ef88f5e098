package detach

import (
	"math/bits"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// weigh charges for what v refers to, and only reads it. Beneath a foreign value it stops at
// a struct with a lock, such as a registry: if that isn't v's, reading it would be a race.
func (w *walker) weigh(v reflect.Value, foreign bool) {
	c := classOf(v.Type())
	foreign = foreign || c.foreign
	switch kind := v.Kind(); {
	case !c.pointers:
	case kind == reflect.String:
		w.pin(mem.StringData(v.String()), v.Len())
	case v.Type() == timeType:
		w.weighTime(settable(v).Addr().Interface().(*time.Time))
	case kind == reflect.Struct:
		if !v.CanAddr() {
			v = settable(v)
		}
		for i := range v.NumField() {
			w.weigh(field(v, i), foreign || fieldClass(v.Type(), i).foreign)
		}
	case kind == reflect.Array:
		w.weighElements(v, foreign)
	case kind == reflect.Interface && !v.IsNil():
		if t := v.Elem().Type(); t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String {
			w.pin(mem.Unbox(v.Interface()).Data, int(t.Size()))
		} else {
			w.kept += boxSize(t)
		}
		w.weigh(v.Elem(), foreign)
	case (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && !v.IsNil():
		w.weighReference(v, foreign)
	case kind == reflect.Func || kind == reflect.Chan || kind == reflect.UnsafePointer:
		w.unread = w.unread || !v.IsNil()
	}
}

func (w *walker) weighElements(v reflect.Value, foreign bool) {
	if classOf(v.Type().Elem()).pointers {
		for i := range v.Len() {
			w.weigh(v.Index(i), foreign)
		}
	}
}

func (w *walker) weighReference(v reflect.Value, foreign bool) {
	t, at := v.Type(), placeOf(v)
	element, size := classOf(t.Elem()), int(t.Elem().Size())
	if w.seen[at] {
		return
	} else if foreign && element.locked && t.Kind() == reflect.Pointer {
		w.unread = true
		return
	}
	if w.seen == nil {
		w.seen = map[place]bool{}
	}
	w.seen[at] = true
	switch t.Kind() {
	case reflect.Pointer:
		if t.Elem().Kind() == reflect.Struct { // decoders give each its own allocation
			w.kept += Allocation(size)
		} else {
			w.pin(at.address, size)
		}
		w.weigh(v.Elem(), foreign)
	case reflect.Slice:
		w.pin(at.address, v.Cap()*size)
		w.pinsOriginals = w.pinsOriginals || element.pointers
		w.weighElements(v, foreign)
	default:
		w.kept += mapSize(t, v.Len())
		for key, value := range v.Seq2() {
			w.weigh(key, foreign)
			w.weigh(value, foreign)
		}
	}
}

// pin charges for n bytes that may lie in a decoder's block.
func (w *walker) pin(p unsafe.Pointer, n int) {
	if n > mem.BlockSize {
		w.kept += Allocation(n)
	} else if block := uintptr(p) / mem.BlockSize; n > 0 && !w.blocks[block] {
		if w.blocks == nil {
			w.blocks = map[uintptr]bool{}
		}
		w.blocks[block] = true
		w.kept += mem.BlockSize
	}
}

// weighTime charges for a zone that may have been made for t alone.
func (w *walker) weighTime(t *time.Time) {
	const zoneSize = 24 * bits.UintSize / 8 // a Location with one zone and one transition
	if zone := t.Location(); zone != time.UTC && zone != time.Local {
		w.kept += zoneSize
	}
}

// Allocation returns about what the runtime sets aside for an object of n bytes.
func Allocation(n int) int {
	const largest, page = 32 << 10, 8 << 10
	unit := page
	if n <= largest {
		unit = max(16, 1<<bits.Len(uint(n))/16) // sizes are about an eighth apart
	}
	return (n + unit - 1) / unit * unit
}

func boxSize(t reflect.Type) int {
	if mem.PointerShaped(t) {
		return 0
	}
	return Allocation(int(t.Size()))
}

// mapSize estimates a hash table: its slots are a power of two, at least 8, and at most 7/8 full.
func mapSize(t reflect.Type, n int) int {
	const header, fewest, oneTable = 48, 8, 896
	slot, apart := slotSize(t)
	switch {
	case n == 0:
		return header
	case n <= fewest:
		return header + Allocation(fewest*slot) + n*apart
	}
	room := n * 8 / 7
	if n > oneTable { // of several tables, the fullest split early
		room += room / 32
	}
	return 2*header + Allocation(1<<bits.Len(uint(room-1))*slot) + n*apart
}

// slotSize returns what a member of a map takes in its table, and in allocations of its own.
func slotSize(t reflect.Type) (slot, apart int) {
	const largestInline, control = 128, 1
	align := 1
	for _, part := range []reflect.Type{t.Key(), t.Elem()} {
		if part.Size() > largestInline {
			apart, part = apart+Allocation(int(part.Size())), reflect.PointerTo(part)
		}
		slot, align = slot+max(int(part.Size()), 1), max(align, part.Align()) // an empty last field is padded
	}
	return (slot+align-1)/align*align + control, apart
}
