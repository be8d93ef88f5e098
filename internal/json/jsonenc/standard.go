package jsonenc

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// foreignPlainLeaf is foreignLeaf for a type without methods, of which nothing may be passed over.
func foreignPlainLeaf(t reflect.Type, m mode, l lens) leaf {
	if l != (lens{}) {
		return failingLeaf(fmt.Errorf("json: %v needs encoding/json's own engine, which can't honour a mask, brisk tag or union", t))
	}
	typ, traits, encode := mem.TypeOf(t), schema.TraitsOf(t), foreignLeaf(t, m)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		found := traits
		if traits&schema.Dynamic != 0 {
			found = schema.Survey(typ.Pointer(p))
		}
		if err := schema.CheckForeign(t, found); err != nil {
			return e.fail(fmt.Errorf("json: %w", err))
		}
		return encode(e, dst, p, depth)
	}
}

// foreignLeaf has the standard library encode a value, as the field of a carrier.
func foreignLeaf(t reflect.Type, m mode) leaf {
	carrier := sync.OnceValue(func() *mem.Type { return new(mem.TypeOf(compat.Carrier(t, m&quoted != 0))) })
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := carrier().Pointer(p)
		if m&addressable == 0 {
			v = carrier().At(p).Interface()
		}
		o := e.style.options
		style := compat.Style{EscapeHTML: o&RawHTML == 0, Sorted: o&Unsorted == 0, NilAsNull: o&NilAsEmpty == 0}
		text, err := compat.MarshalCarrier(v, style, func() (string, int) {
			if e.flushed > 0 {
				return "", int(e.offset(dst))
			}
			n := e.used(dst)
			e.text.Load(e.buf[:n], true)
			return e.text.Pointer(0, n), n
		})
		if err != nil {
			return e.fail(err)
		}
		if depth+len(text)/2 > jsonscan.MaxDepth {
			e.text.Load(text, false)
			if !e.text.Valid(depth) {
				return e.tooDeep(dst)
			}
			e.releaseText()
		}
		return e.write(dst, mem.AsString(text))
	}
}
