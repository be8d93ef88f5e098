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

// checkedStandardFunc is standardFunc for a type without methods. It fails where the standard
// library would pass over one of brisk's additions in silence.
func checkedStandardFunc(t reflect.Type, m mode, overrides fieldOverrides) encodeFunc {
	if overrides != (fieldOverrides{}) {
		return failingFunc(fmt.Errorf("json: %v needs encoding/json's own engine, which can't honour a mask, brisk tag or union", t))
	}
	typ, traits, encode := mem.TypeOf(t), schema.TraitsOf(t), standardFunc(t, m)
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

// standardFunc has the standard library encode a value. That is the one field of a wrapper struct,
// so that the rules for fields apply.
func standardFunc(t reflect.Type, m mode) encodeFunc {
	wrapperStruct := sync.OnceValue(func() *mem.Type { return new(mem.TypeOf(compat.WrapperStruct(t, m&quoted != 0))) })
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := wrapperStruct().Pointer(p)
		if m&addressable == 0 {
			v = wrapperStruct().At(p).Interface()
		}
		o := e.plans.options
		settings := compat.EncodeSettings{EscapeHTML: o&RawHTML == 0, Sorted: o&Unsorted == 0, NilAsNull: o&NilAsEmpty == 0}
		text, err := compat.MarshalWrapped(v, settings, func() (string, int) {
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
				return e.failTooDeep(dst)
			}
			e.releaseText()
		}
		return e.write(dst, mem.AsString(text))
	}
}
