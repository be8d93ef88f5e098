// Package detach makes a decoded value fit to keep for long, and says how much heap it then holds.
//
// Decoders carve short strings and slices from blocks that other messages share, so that a small
// value can pin many times its size. Whatever can be copied unnoticed is copied out of its block.
// The rest is left as it is, and charged with the whole block.
package detach

import (
	"math"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Value replaces what *p refers to with copies, and returns the bytes that p then keeps alive.
// It writes to nothing but *p and the copies. input is the size of what *p was decoded from.
func Value[T any](p *T, input int) int {
	var w walker
	v := reflect.ValueOf(p).Elem()
	w.detach(v, classOf(v.Type()))
	if w.unread { // it may be someone else's, or hold the whole message
		const usualGrowth = 8
		w.kept += 2*mem.BlockSize + min(input, math.MaxInt/(2*usualGrowth))*usualGrowth
	}
	if w.pinsOriginals {
		w.kept += w.copied
	}
	return Allocation(int(v.Type().Size())) + w.copied + w.kept
}

// Key is Value for a map key, which must stay equal to itself: only its strings are copied.
// What its pointers point to is someone else's, and isn't counted.
func Key[K comparable](p *K) int {
	var w walker
	w.detachKey(reflect.ValueOf(p).Elem())
	return w.copied + w.kept
}

type walker struct {
	copied, kept int
	// pinsOriginals says that a kept slice may share its block with some that were copied.
	pinsOriginals bool
	// unread says that the value refers to something that can't be looked into.
	unread bool

	copies map[place]reflect.Value // so that what was shared or cyclic stays so
	seen   map[place]bool
	blocks map[uintptr]bool
}

// A place identifies what a pointer, slice or map refers to.
type place struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int
}

func placeOf(v reflect.Value) place {
	p := place{typ: v.Type(), address: v.UnsafePointer()}
	if v.Kind() == reflect.Slice {
		p.length = v.Len()
	}
	return p
}

// detach works on v, which is settable and ours.
func (w *walker) detach(v reflect.Value, c class) {
	switch kind := v.Kind(); {
	case !c.pointers:
	case c.foreign:
		w.weigh(v, true)
	case kind == reflect.String:
		w.cloneString(v)
	case v.Type() == timeType:
		w.weighTime(v.Addr().Interface().(*time.Time))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			w.detach(field(v, i), fieldClass(v.Type(), i))
		}
	case kind == reflect.Array:
		w.detachElements(v)
	case v.IsNil():
	case kind == reflect.Interface:
		if inner := classOf(v.Elem().Type()); inner.fixed {
			w.weigh(v, false)
		} else {
			v.Set(w.box(v.Elem(), func(c reflect.Value) { w.detach(c, inner) }))
		}
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		w.detachReference(v)
	}
}

func (w *walker) detachKey(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		w.cloneString(v)
	case reflect.Struct:
		if v.Type() == timeType {
			w.weighTime(v.Addr().Interface().(*time.Time))
			return
		}
		for i := range v.NumField() {
			w.detachKey(field(v, i))
		}
	case reflect.Array:
		for i := range v.Len() {
			w.detachKey(v.Index(i))
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(w.box(v.Elem(), w.detachKey))
		}
	}
}

func (w *walker) cloneString(v reflect.Value) {
	v.SetString(strings.Clone(v.String()))
	w.copied += Allocation(v.Len())
}

// box returns a copy of an interface's value, after finish has worked on it.
func (w *walker) box(v reflect.Value, finish func(reflect.Value)) reflect.Value {
	c := settable(v)
	finish(c)
	w.copied += boxSize(v.Type())
	return c
}

func (w *walker) detachElements(v reflect.Value) {
	if c := classOf(v.Type().Elem()); c.pointers {
		for i := range v.Len() {
			w.detach(v.Index(i), c)
		}
	}
}

func (w *walker) detachReference(v reflect.Value) {
	t, from := v.Type(), placeOf(v)
	element := classOf(t.Elem())
	if element.fixed && t.Kind() != reflect.Map { // a map's elements have been moved already
		w.weigh(v, false)
		return
	}
	if c, ok := w.copies[from]; ok {
		v.Set(c)
		return
	}
	original := settable(v)
	replace := func(c reflect.Value, size int) {
		if w.copies == nil {
			w.copies = map[place]reflect.Value{}
		}
		v.Set(c)
		w.copies[from] = c
		w.copied += size
	}
	switch t.Kind() {
	case reflect.Pointer:
		replace(settable(original.Elem()).Addr().Convert(t), Allocation(int(t.Elem().Size())))
		w.detach(v.Elem(), element)
	case reflect.Slice:
		replace(reflect.MakeSlice(t, v.Len(), v.Len()), Allocation(v.Len()*int(t.Elem().Size())))
		reflect.Copy(v, original)
		w.detachElements(v)
	default:
		replace(reflect.MakeMapWithSize(t, v.Len()), mapSize(t, v.Len()))
		for key, value := range original.Seq2() {
			key, value = settable(key), settable(value)
			w.detachKey(key)
			w.detach(value, element)
			v.SetMapIndex(key, value)
		}
	}
}

func settable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// field returns a field of the addressable v without the restrictions on a private one.
// The address and the type are the field's own, so the collector sees nothing new.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
