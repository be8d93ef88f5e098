package jsonenc

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A maskedKey finds a root among a mask's plans.
type maskedKey struct {
	style *Style
	typ   unsafe.Pointer
}

// maskedLeaf encodes a brisk.Masked.
func maskedLeaf(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
	m := (*schema.Masked)(p)
	if m.Mask == nil || m.Value == nil {
		return e.dynamic(dst, m.Value, depth)
	}
	r, ok := m.Mask.Plans.Load(maskedKey{e.style, mem.Unbox(m.Value).Type})
	if !ok {
		if err := m.Mask.Check(reflect.TypeOf(m.Value)); err != nil {
			return e.fail(err)
		}
		r = e.style.compileMasked(m)
	}
	return e.typed(dst, m.Value, r.(*root), depth)
}

func (s *Style) compileMasked(m *schema.Masked) *root {
	compiling.Lock()
	defer compiling.Unlock()
	r := new(s.rootOf(reflect.TypeOf(m.Value), lens{mask: m.Mask}))
	m.Mask.Plans.Store(maskedKey{s, mem.Unbox(m.Value).Type}, r)
	return r
}
