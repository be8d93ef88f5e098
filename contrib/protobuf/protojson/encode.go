package protojson

import (
	"runtime"
	"unsafe"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// message writes the struct at p, or an empty one for nil. Calls are much of the time, so the usual
// paths of label and quote are written out here.
func (e *encoder) message(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	if p == nil {
		p = t.empty
	}
	e.depth++
	if e.depth >= usualDepth && e.revisits(p) {
		return nil
	}
	if !t.isPlain {
		if t.form != formObject || t.holdsForeign(p) {
			dst = e.wellKnown(dst, p, t)
			e.depth--
			runtime.KeepAlive(p) // a landmark's address must not be used again
			return dst
		}
		e.mayLackRequired = e.mayLackRequired || t.lacksRequired(p)
	}
	dst = mem.Put(dst, '{')
	for _, f := range t.steps {
		if !f.probe.isSet(p) {
			if e.emits < f.emitsFrom {
				continue
			}
			if f.emitsFrom == emitNulls {
				dst = put(e.label(dst, f.labels[e.naming&1]), "null,")
				continue
			}
		}
		v := unsafe.Add(p, f.offset)
		switch f.shape {
		case layout.Pointer:
			v = *(*unsafe.Pointer)(v)
		case layout.Member:
			f, v = f.chosen(v)
			if f == nil {
				continue
			}
		case layout.Map:
			if e.emits == emitNone && f.entries.Len(v) == 0 {
				continue
			}
		}
		if name := f.labels[e.naming&1]; len(name) <= shortLabel && uintptr(dst) < e.limit {
			mem.Copy32(dst, mem.StringData(string(name)))
			dst = unsafe.Add(dst, len(name))
		} else {
			dst = e.write(dst, string(name))
		}
		switch f.whole {
		case kindString:
			s := *(*string)(v)
			if len(s) <= shortString {
				if end := simd.QuoteVector(dst, s, escapes); end != nil {
					dst = mem.Put(end, ',')
					continue
				}
			}
			dst = e.quote(dst, s, ',')
		case kindMessage:
			dst = e.message(dst, *(*unsafe.Pointer)(v), f.message)
		case kindList:
			dst = e.list(dst, (*mem.Slice)(v), f)
		default:
			dst = e.value(dst, v, f, f.whole)
		}
		if dst == nil {
			return nil
		}
	}
	e.depth--
	return closeWith(e.reserve(dst, 0), '}')
}

// holdsForeign reports whether the struct at p has an extension, or a message that has no layout.
func (t *plan) holdsForeign(p unsafe.Pointer) bool {
	for i := range t.foreign {
		if t.foreign[i].isSet(p) {
			return true
		}
	}
	return false
}

// chosen returns the one of f.members that the interface at v holds and the address of its value, or nil.
func (f *field) chosen(v unsafe.Pointer) (*field, unsafe.Pointer) {
	words := (*mem.Interface)(v)
	for _, member := range f.members {
		if member.table == words.Type && words.Data != nil {
			return member, words.Data
		}
	}
	return nil, nil
}

func (e *encoder) list(dst unsafe.Pointer, list *mem.Slice, f *field) unsafe.Pointer {
	dst = mem.Put(dst, '[')
	for i := range list.Len {
		v := unsafe.Add(list.Data, i*f.size)
		dst = e.reserve(dst, 0)
		// The commonest kinds are spared a call.
		switch {
		case f.kind == kindMessage:
			dst = e.message(dst, *(*unsafe.Pointer)(v), f.message)
		case (f.kind == kindInt32 || f.kind == kindUint32) && *(*uint32)(v) < number.Small:
			dst = mem.Put(number.PutSmall(dst, uint64(*(*uint32)(v))), ',')
		default:
			dst = e.value(dst, v, f, f.kind)
		}
		if dst == nil {
			return nil
		}
	}
	return closeWith(e.reserve(dst, 0), ']')
}

// value writes what is at v: all of f if k is f.whole, or one value if it is f.kind.
func (e *encoder) value(dst, v unsafe.Pointer, f *field, k kind) unsafe.Pointer {
	switch k {
	case kindList:
		return e.list(dst, (*mem.Slice)(v), f)
	case kindMap:
		return e.entries(dst, v, f)
	case kindString:
		return e.quote(dst, *(*string)(v), ',')
	case kindMessage:
		return e.message(dst, *(*unsafe.Pointer)(v), f.message)
	case kindBool:
		dst = putBool(dst, *(*bool)(v))
	case kindInt32:
		dst = number.PutInt(dst, int64(*(*int32)(v)))
	case kindUint32:
		dst = number.PutUint(dst, uint64(*(*uint32)(v)))
	case kindInt64:
		dst = mem.Put(number.PutInt(mem.Put(dst, '"'), *(*int64)(v)), '"')
	case kindUint64:
		dst = mem.Put(number.PutUint(mem.Put(dst, '"'), *(*uint64)(v)), '"')
	case kindFloat:
		dst = putFloat(dst, *(*float32)(v))
	case kindDouble:
		dst = putDouble(dst, *(*float64)(v))
	case kindBytes:
		dst = e.base64(dst, *(*[]byte)(v))
	case kindEnum:
		dst = e.enum(dst, *(*int32)(v), f.enum)
	case kindNull:
		dst = put(dst, "null")
	default:
		return nil
	}
	return mem.Put(dst, ',')
}
