package msgpackenc

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A group tells which of up to groupSize fields are written, ahead of the header that counts them.
type group struct {
	always       uint64
	words, bytes []probe
	calls        []call
}

// A probe finds a field present if it has any of the bits in mask.
type probe struct {
	offset, mask uintptr
	bit          uint64
}

type call struct {
	field  *schema.Field
	absent test // or nil, if only a nil embedded pointer hides the field
	bit    uint64
}

type test func(field unsafe.Pointer) bool

func (g *group) present(p unsafe.Pointer) uint64 {
	present := g.always
	for _, w := range g.words {
		if *(*uintptr)(unsafe.Add(p, w.offset))&w.mask == 0 {
			w.bit = 0
		}
		present |= w.bit
	}
	for _, b := range g.bytes {
		if *(*byte)(unsafe.Add(p, b.offset)) == 0 {
			b.bit = 0
		}
		present |= b.bit
	}
	for _, c := range g.calls {
		if q := locate(p, c.field); q != nil && (c.absent == nil || !c.absent(q)) {
			present |= c.bit
		}
	}
	return present
}

// addTest reports whether f may be left out, and if so makes bit depend on it.
// The options mean what they do in encoding/json.
func (g *group) addTest(f *schema.Field, bit uint64) bool {
	const word = unsafe.Sizeof(uintptr(0))
	k, scalar := f.Type.Kind(), schema.ClassOf(f.Type) != schema.Other
	asks := f.OmitZero && !schema.IsOptional(f.Type) && schema.AsksIsZero(f.Type)
	switch {
	case len(f.Via) > 0 || asks:
	case !f.OmitZero && (!f.OmitEmpty || k == reflect.Struct):
		return false
	case k == reflect.String, k == reflect.Slice && f.OmitEmpty:
		g.words = append(g.words, probe{f.Offset + word, math.MaxUint, bit})
		return true
	case schema.ClassOf(f.Type) == schema.Float && f.Type.Size() == word: // -0 is zero too
		g.words = append(g.words, probe{f.Offset, math.MaxInt, bit})
		return true
	case k == reflect.Slice, k == reflect.Pointer, k == reflect.Interface, k == reflect.Map && !f.OmitEmpty, scalar && f.Type.Size() == word:
		g.words = append(g.words, probe{f.Offset, math.MaxUint, bit})
		return true
	case scalar && f.Type.Size() == 1, schema.IsOptional(f.Type):
		g.bytes = append(g.bytes, probe{offset: f.Offset, bit: bit})
		return true
	}
	g.calls = append(g.calls, call{f, absence(f), bit})
	return true
}

func absence(f *schema.Field) test {
	var empty, zero test
	if f.OmitEmpty {
		empty = emptyTest(mem.TypeOf(f.Type))
	}
	if f.OmitZero {
		zero = zeroTest(mem.TypeOf(f.Type))
	}
	if empty != nil && zero != nil {
		return func(p unsafe.Pointer) bool { return empty(p) || zero(p) }
	} else if empty != nil {
		return empty
	}
	return zero
}

func emptyTest(t mem.Type) test {
	switch t.Type.Kind() {
	case reflect.Struct:
		return nil
	case reflect.Map:
		m := mem.MapOf(t.Type)
		return func(p unsafe.Pointer) bool { return *(*unsafe.Pointer)(p) == nil || m.Len(p) == 0 }
	case reflect.String, reflect.Slice, reflect.Array:
		return func(p unsafe.Pointer) bool { return t.At(p).Len() == 0 }
	}
	return bitsTest(t)
}

// bitsTest looks at the value itself, and calls no method.
func bitsTest(t mem.Type) test {
	if class := schema.ClassOf(t.Type); class == schema.Int || class == schema.Uint {
		size := int(t.Type.Size())
		return func(p unsafe.Pointer) bool { return mem.IsZero(p, size) }
	}
	return func(p unsafe.Pointer) bool { return t.At(p).IsZero() }
}

func zeroTest(t mem.Type) test {
	if schema.AsksIsZero(t.Type) {
		return schema.IsZeroMethod(t, true) // an exposed value has been copied already
	}
	return bitsTest(t)
}
