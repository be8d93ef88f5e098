package jsonenc

import (
	"cmp"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// ownFormFunc returns what writes a type that has a form of its own, and otherwise nil.
// The cases are in the order of precedence.
func (c *compiler) ownFormFunc(t reflect.Type, m mode) encodeFunc {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	reportedType := t // in a method's error
	if compat.V2 || m&behindPointerType != 0 {
		reportedType = reflect.PointerTo(t)
	}
	kind := methodOf(t, m&addressable != 0)
	switch {
	case t == schema.Time:
		return timeFunc(reportedType)
	case t == compat.RawMessage:
		return rawMessageFunc(reportedType)
	case t == compat.Number:
		return numberFunc(m&quoted != 0)
	case schema.IsFragment(t):
		return fragmentFunc(reportedType)
	case schema.IsMasked(t):
		return writeMasked
	case schema.Appends(t, m&addressable != 0):
		return appenderFunc(t, reportedType)
	case kind == marshalJSONTo:
		return standardFunc(t, m)
	case kind == marshalJSON && schema.HasMethodOfTime(t):
		return embeddedTimeFunc(t, reportedType)
	case kind == noMethod && isQuickerInStandard(t, c.overrides):
		return standardFunc(t, m&addressable)
	case kind != noMethod:
		return methodFunc(t, kind, reportedType)
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && methodOf(t.Elem(), true) == noMethod && !schema.Appends(t.Elem(), true):
		return writeBytes
	case compat.V2 && t.Kind() == reflect.Struct && schema.Resolve(t, schema.JSON).Foreign():
		return checkedStandardFunc(t, m, c.overrides)
	}
	return nil
}

// timeFunc writes a time.Time as its MarshalJSON would, without the allocation.
func timeFunc(reportedType reflect.Type) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		end := number.PutTime(mem.Put(dst, '"'), (*time.Time)(p))
		if end != nil {
			return mem.Put(end, '"')
		}
		return e.failBadTime(p, reportedType)
	}
}

// embeddedTimeFunc is timeFunc for a struct that has the MarshalJSON of its embedded time.Time.
func embeddedTimeFunc(t, reportedType reflect.Type) encodeFunc {
	field, _ := t.FieldByName("Time")
	offset, byMethod := field.Offset, methodFunc(t, marshalJSON, reportedType)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		end := number.PutTime(mem.Put(dst, '"'), (*time.Time)(unsafe.Add(p, offset)))
		if end != nil {
			return mem.Put(end, '"')
		}
		return byMethod(e, dst, p, depth) // for its error
	}
}

// failBadTime reports that RFC 3339 can't hold the time at p.
func (e *encoder) failBadTime(p unsafe.Pointer, reportedType reflect.Type) unsafe.Pointer {
	return e.fail(standardError(*(*time.Time)(p), reportedType))
}

// rawMessageFunc writes a json.RawMessage without calling its method.
func rawMessageFunc(reportedType reflect.Type) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		raw := *(*[]byte)(p)
		if raw != nil {
			return e.writeRaw(dst, raw, reportedType, depth)
		}
		return putNull(dst)
	}
}

// fragmentFunc copies a json.Fragment, which is checked again only if it might nest too deep.
func fragmentFunc(reportedType reflect.Type) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		f := (*schema.Fragment)(p)
		switch {
		case f.Raw == "":
			return putNull(dst)
		case compat.V2 && (f.Deep || depth > jsonscan.MaxDepth-schema.FragmentDepth):
			return e.writeRaw(dst, mem.AsBytes(f.Raw), reportedType, depth)
		case f.Unsafe && e.plans.options&RawHTML == 0:
			return e.writeEscaped(dst, mem.AsBytes(f.Raw))
		default:
			return e.write(dst, f.Raw)
		}
	}
}

// writeEscaped copies JSON text with the characters escaped that are unsafe in a page.
func (e *encoder) writeEscaped(dst unsafe.Pointer, text []byte) unsafe.Pointer {
	for len(text) > 0 {
		n := PieceLength(mem.AsString(text))
		room := simd.QuoteGrowth * n
		dst = e.reserve(dst, room)
		out := jsonscan.AppendEscaped(mem.Bytes(dst, 0, room)[:0], text[:n], e.plans.raw)
		dst, text = unsafe.Add(dst, len(out)), text[n:]
	}
	return dst
}

// numberFunc writes a json.Number, inside a string if quoted.
func numberFunc(quoted bool) encodeFunc {
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		text := cmp.Or(*(*string)(p), "0")
		if quoted {
			dst = mem.Put(dst, '"')
		}
		dst, ok := e.writeNumber(dst, text)
		switch {
		case !ok:
			// Only the standard library can make its error.
			wrapperStruct := reflect.New(compat.WrapperStruct(compat.Number, quoted))
			wrapperStruct.Elem().Field(0).SetString(text)
			_, err := compat.Marshal(wrapperStruct.Interface())
			return e.fail(err)
		case quoted:
			return mem.Put(dst, '"')
		}
		return dst
	}
}

// writeNumber writes text if it is a JSON number, which it checks in place.
func (e *encoder) writeNumber(dst unsafe.Pointer, text string) (_ unsafe.Pointer, ok bool) {
	if len(text) < 8 {
		word := simd.LoadShort(text)
		mem.Store64(dst, 0, word)
		if number.IsPlain(word, len(text)) {
			return unsafe.Add(dst, len(text)), true
		}
	}
	end := e.writeWhole(dst, text)
	start := unsafe.Add(end, -len(text))
	mem.Store8(end, 0, 0) // where Skip stops
	if number.Skip(start, 0) != len(text) {
		return start, false
	}
	return end, true
}

// writeBytes encodes a []byte. A sink gets it in pieces of whole groups, so that the buffer stays small.
func writeBytes(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
	b := *(*[]byte)(p)
	if b == nil {
		return e.putNil(dst, `""`)
	}
	const piece = chunkSize / 4 * 3
	dst = mem.Put(dst, '"')
	for len(b) > piece && e.sink != nil {
		dst = e.base64(dst, b[:piece])
		b = b[piece:]
	}
	return mem.Put(e.base64(dst, b), '"')
}

func (e *encoder) base64(dst unsafe.Pointer, b []byte) unsafe.Pointer {
	n := simd.Base64Len(len(b))
	dst = e.reserve(dst, n)
	simd.EncodeBase64(mem.Bytes(dst, 0, n+simd.Base64Slack), b)
	return unsafe.Add(dst, n)
}

// unsupportedFunc fails at run time, since a value that never reaches the type t is no error.
func unsupportedFunc(t reflect.Type) encodeFunc {
	return func(e *encoder, _, _ unsafe.Pointer, _ int) unsafe.Pointer {
		return e.fail(compat.NewUnsupportedTypeError(t))
	}
}

// failingFunc is unsupportedFunc for any other fault of a type.
func failingFunc(err error) encodeFunc {
	return func(e *encoder, _, _ unsafe.Pointer, _ int) unsafe.Pointer { return e.fail(err) }
}

// failNotFiniteAt is failNotFinite for a float that was to be written at dst.
func (e *encoder) failNotFiniteAt(dst unsafe.Pointer, t reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	if e.plans.isV2() {
		return e.failNotFiniteV2(dst, t, p)
	}
	return e.failNotFinite(t, p)
}

// failNotFinite reports that the float of type t at p is NaN or infinite.
func (e *encoder) failNotFinite(t reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	v := reflect.ValueOf(reflect.NewAt(t, p).Elem().Interface()) // a copy, as p may lie in scratch space
	return e.fail(compat.NewUnsupportedValueError(v, fmt.Sprint(v.Float())))
}
