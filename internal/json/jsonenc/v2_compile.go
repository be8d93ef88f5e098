package jsonenc

import (
	"reflect"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// isV2 is a constant false where there is no encoding/json/v2.
func (s *PlanSet) isV2() bool { return compat.V2 && s.v2 != nil }

// valueV2 is value for encoding/json/v2, where brisk's tags, unions and types have no effect.
func (c *compiler) valueV2(t reflect.Type, offset int, m mode) {
	v, class := c.plans.v2, schema.ClassOf(t)
	stringifies := v.flags.Has(compat.StringifyNumbers)
	f := v.ownFormFunc(t, m)
	switch {
	case f != nil:
		c.emitFunc(offset, f)
	case class != schema.Other:
		c.scalar(t, offset, class != schema.String && class != schema.Bool && (stringifies || m&quoted != 0))
	case t.Kind() == reflect.Map:
		c.emitFunc(offset, c.plans.mapFunc(t, fieldOverrides{}))
	case t.Kind() != reflect.Interface:
		c.composite(t, offset, m)
	case t.NumMethod() == 0 && !stringifies:
		c.emit(opAny, offset, nil)
	default:
		typ := mem.TypeOf(t)
		c.emitFunc(offset, func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.writeBoxed(dst, typ.At(p).Interface(), nil, depth)
		})
	}
}

// ownFormFunc returns what writes a type that the ops don't, and otherwise nil. The cases are in the order of precedence.
func (v *PlansV2) ownFormFunc(t reflect.Type, m mode) encodeFunc {
	typ, kind := mem.TypeOf(t), methodOf(t, true)
	standard := func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		return e.viaStandard(dst, typ.Pointer(p), depth)
	}
	switch {
	case isReference(t) || m&catchAllChecked != 0:
		return nil
	case t == schema.Time:
		return timeFuncV2(standard)
	case t == compat.RawMessage:
		return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			if raw := *(*[]byte)(p); raw != nil {
				return e.rawV2(dst, raw, t, depth)
			}
			return putNull(dst)
		}
	case t == compat.Number && !v.flags.Has(compat.StringifyNumbers):
		return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			dst, ok := e.writeNumber(dst, *(*string)(p))
			if ok {
				return dst
			}
			return standard(e, dst, p, depth)
		}
	case m&addressable == 0 && needsAddress(t):
		return copyingFunc(typ, v.set.planOf(planKey{t: t, mode: m | addressable}))
	case v.isStandard(t):
		return standard
	case kind == marshalJSON:
		return marshalerFuncV2(typ)
	case kind != noMethod:
		return textFuncV2(typ, kind)
	case schema.IsBase64InV2(t) && t.Kind() == reflect.Slice:
		return writeBytes
	case schema.IsBase64InV2(t):
		size := t.Len()
		return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			return mem.Put(e.base64(mem.Put(dst, '"'), mem.Bytes(p, 0, size)), '"')
		}
	case t.Kind() == reflect.Struct && len(schema.ResolveV2(t).CatchAll) > 0:
		return v.catchAllGuard(t, standard)
	}
	return nil
}

// isStandard reports whether every value of type t is left to the standard library.
func (v *PlansV2) isStandard(t reflect.Type) bool {
	switch kind := methodOf(t, true); {
	case isReference(t):
		return false
	case schema.RegisteredText(t) != nil:
		return true
	case kind != noMethod:
		return kind == marshalJSONTo || v.tentative && !schema.IsPure(t)
	case t == schema.Duration:
		return !v.flags.Has(compat.FormatDurationAsNano)
	case schema.ClassOf(t) != schema.Other:
		return false
	case mostlyStreams(t, 0):
		return true
	}
	switch t.Kind() {
	case reflect.Map:
		return !schema.IsPlainKey(t.Key()) || schema.IsOptional(t.Elem())
	case reflect.Struct:
		return v.isStandardStruct(t)
	}
	return t.Kind() != reflect.Slice && t.Kind() != reflect.Array
}

func (v *PlansV2) isStandardStruct(t reflect.Type) bool {
	s := schema.ResolveV2(t)
	if s == nil || !compat.Writable(t) {
		return true
	}
	for _, f := range s.CatchAll {
		if f.Type != compat.RawMessage && (schema.HasCodecMethods(f.Type) || v.isStandard(f.Type)) {
			return true
		}
	}
	for _, f := range s.Fields {
		asksUser := schema.AsksIsZero(f.Type) && !schema.IsPure(schema.Indirect(f.Type))
		if v.tentative && asksUser && (f.OmitZero || v.flags.Has(compat.OmitZeroStructFields)) {
			return true
		}
	}
	return false
}

// copyingFunc encodes a copy of a value that has no address, as its methods may change or keep their receiver.
func copyingFunc(typ mem.Type, t *plan) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		clone := typ.New()
		typ.At(clone).Set(typ.At(p))
		return e.call(dst, t, clone, depth)
	}
}

func timeFuncV2(standard encodeFunc) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		end := number.PutTime(mem.Put(dst, '"'), (*time.Time)(p))
		if end != nil {
			return mem.Put(end, '"')
		}
		return standard(e, dst, p, depth)
	}
}

func marshalerFuncV2(typ mem.Type) encodeFunc {
	methods := mem.MethodsOf[compat.Marshaler](typ)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if len(e.buf) > mem.SmallBuffer {
			dst = e.shrink(dst, 0)
		}
		out, err := mem.Bind[compat.Marshaler](methods, p).MarshalJSON()
		if err != nil {
			return e.viaStub(dst, &compat.FailingJSON{Err: err}, typ.Type, depth)
		}
		return e.rawV2(dst, out, typ.Type, depth)
	}
}

func textFuncV2(typ mem.Type, kind method) encodeFunc {
	textOf := textMethodOf(typ, kind)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		switch text, err := textOf(e, p); {
		case err != nil && kind == appendText:
			return e.viaStub(dst, &compat.FailingAppender{Err: err}, typ.Type, depth)
		case err != nil || !utf8.Valid(text):
			return e.viaStub(dst, &compat.FailingText{Out: text, Err: err}, typ.Type, depth)
		default:
			return e.quote(dst, mem.AsString(text))
		}
	}
}
