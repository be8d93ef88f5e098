package weight

import (
	"maps"
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// IsFlat reports whether a value of type t refers to nothing that can be changed.
func IsFlat(t reflect.Type) bool { return copyingOf(t).flat }

// Detach replaces whatever *p refers to by a copy, but for what never changes, such as strings. It reports
// false if there is a part that it can't copy, and *p is then of no use.
func Detach[T any](p *T) bool { return copyingOf(reflect.TypeFor[T]()).detach(unsafe.Pointer(p), 0) }

// A copying says how to detach the values of a type. A hit must cost less than decoding again
// would, so all that follows from the type is worked out once.
type copying struct {
	typ    mem.Type
	kind   reflect.Kind
	flat   bool
	opaque bool          // only its methods know what it shares, and may rely on that
	fields []copiedField // those of a struct that aren't flat

	elem func() *copying // a function, since a type may contain itself

	isStringMap, isAnyMap bool
}

type copiedField struct {
	*copying
	offset uintptr
}

var copyings mem.Memo[*copying]

func copyingOf(t reflect.Type) *copying { return copyings.Load(t, newCopying) }

func newCopying(t reflect.Type) *copying {
	c := &copying{typ: mem.TypeOf(t), kind: t.Kind(), flat: true}
	c.elem = sync.OnceValue(func() *copying { return copyingOf(t.Elem()) })
	switch {
	case !mem.HasPointers(t), t.Kind() == reflect.String, t == timeType, t == addressType:
	case t.Kind() == reflect.Array:
		c.flat = IsFlat(t.Elem())
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); !IsFlat(f.Type) {
				c.flat, c.fields = false, append(c.fields, copiedField{copyingOf(f.Type), f.Offset})
				c.opaque = c.opaque || isPrivate(t, i) || decodesItself(t)
			}
		}
	default:
		c.flat = false
		c.isStringMap = t.ConvertibleTo(reflect.TypeFor[map[string]string]())
		c.isAnyMap = t.ConvertibleTo(reflect.TypeFor[map[string]any]())
	}
	return c
}

// maxDepth ends the walk of a cycle, which a method may have made.
const maxDepth = 1000

// detach takes the value at p, whose own memory is the caller's already.
func (c *copying) detach(p unsafe.Pointer, depth int) bool {
	depth++
	switch {
	case c.flat:
	case c.opaque || depth > maxDepth:
		return c.typ.At(p).IsZero()
	case c.kind == reflect.Struct:
		for _, f := range c.fields {
			if !f.detach(unsafe.Add(p, f.offset), depth) {
				return false
			}
		}
	case c.kind == reflect.Array:
		return c.elem().detachEach(p, c.typ.Type.Len(), depth)
	case *(*unsafe.Pointer)(p) == nil: // the first word of each kind that follows
	case c.kind == reflect.Slice:
		return c.detachSlice(p, depth)
	case c.kind == reflect.Pointer:
		own := mem.CopyOf(c.typ.At(p).Elem()).Addr().UnsafePointer()
		*(*unsafe.Pointer)(p) = own
		return c.elem().detach(own, depth)
	case c.kind == reflect.Interface:
		return detachBoxed(c.typ.At(p), depth)
	case c.isStringMap:
		*(*map[string]string)(p) = maps.Clone(*(*map[string]string)(p))
	case c.isAnyMap:
		return detachAnyMap((*map[string]any)(p), depth)
	case c.kind == reflect.Map:
		return c.detachMap(c.typ.At(p), depth)
	default: // a function, a channel or an unsafe.Pointer
		return false
	}
	return true
}

// detachEach takes n values that lie in a row.
func (c *copying) detachEach(p unsafe.Pointer, n, depth int) bool {
	if c.flat {
		return true
	}
	size := c.typ.Type.Size()
	for i := range uintptr(n) {
		if !c.detach(unsafe.Add(p, i*size), depth) {
			return false
		}
	}
	return true
}

func (c *copying) detachSlice(p unsafe.Pointer, depth int) bool {
	own, elem := (*mem.Slice)(p), c.elem()
	shared := *own
	switch {
	case shared.Len == 0:
		*own = mem.EmptySlice()
		return true
	case elem.kind == reflect.String:
		*(*[]string)(p) = append(make([]string, 0, shared.Len), *(*[]string)(p)...)
		return true
	}
	copied := reflect.MakeSlice(c.typ.Type, shared.Len, shared.Len)
	reflect.Copy(copied, c.typ.At(p))
	*own = mem.Slice{Data: copied.UnsafePointer(), Len: shared.Len, Cap: shared.Len}
	return elem.detachEach(own.Data, own.Len, depth)
}

func detachBoxed(v reflect.Value, depth int) bool {
	c := copyingOf(v.Elem().Type())
	if c.flat {
		return true
	}
	own := mem.CopyOf(v.Elem())
	ok := c.detach(own.Addr().UnsafePointer(), depth)
	v.Set(own)
	return ok
}

func detachAnyMap(m *map[string]any, depth int) bool {
	shared := *m
	*m = maps.Clone(shared)
	for key, value := range shared {
		switch value.(type) {
		case nil, string, float64, bool:
		default:
			own := value
			if !detachBoxed(reflect.ValueOf(&own).Elem(), depth+1) {
				return false
			}
			(*m)[key] = own
		}
	}
	return true
}

func (c *copying) detachMap(v reflect.Value, depth int) bool {
	own := reflect.MakeMapWithSize(v.Type(), v.Len())
	keys, values := copyingOf(v.Type().Key()), c.elem()
	keyAt, valueAt := keys.typ.New(), values.typ.New()
	key, value := keys.typ.At(keyAt), values.typ.At(valueAt)
	for members := v.MapRange(); members.Next(); {
		key.SetIterKey(members)
		value.SetIterValue(members)
		if !keys.detach(keyAt, depth) || !values.detach(valueAt, depth) {
			return false
		}
		own.SetMapIndex(key, value)
	}
	v.Set(own)
	return true
}
