package protojson

import (
	"runtime"
	"unsafe"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
)

// message writes the struct at p, or an empty one for nil.
func (e *encoder) message(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	if p == nil {
		p = t.empty
	}
	e.depth++
	if e.depth >= usualDepth && e.revisits(p) {
		return nil
	}
	switch {
	case t.form != formObject:
		dst = e.wellKnown(dst, p, t)
	case t.holdsForeign(p):
		dst = e.byOfficial(dst, p, t)
	default:
		dst = e.members(mem.Put(dst, '{'), p, t)
	}
	e.depth--
	runtime.KeepAlive(p) // a landmark's address must not be used again
	return dst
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

// members writes the fields of the struct at p, and closes the object.
func (e *encoder) members(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	if t.lacksRequired(p) {
		e.mayLackRequired = true
	}
	for _, f := range t.steps {
		v := unsafe.Add(p, f.offset)
		if !f.probe.isSet(p) {
			if e.emits < f.emitsFrom {
				continue
			}
			if f.emitsFrom == emitNulls {
				dst = put(e.label(dst, f.labels[e.naming&1]), "null,")
				continue
			}
		}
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
		dst = e.label(dst, f.labels[e.naming&1])
		dst = e.field(dst, v, f)
		if dst == nil {
			return nil
		}
	}
	return e.end(dst, '}')
}

// chosen returns the one of f.members that the interface at v holds and the address of its value, or nil.
func (f *field) chosen(v unsafe.Pointer) (*field, unsafe.Pointer) {
	words := (*mem.Interface)(v)
	for _, member := range f.members {
		if member.Table == words.Type && words.Data != nil {
			return member, words.Data
		}
	}
	return nil, nil
}

// field writes the list, map or single value at v.
func (e *encoder) field(dst, v unsafe.Pointer, f *field) unsafe.Pointer {
	switch f.shape {
	case layout.List:
		return e.list(dst, (*mem.Slice)(v), f)
	case layout.Map:
		return e.entries(dst, v, f)
	}
	return e.value(dst, v, f)
}

func (e *encoder) list(dst unsafe.Pointer, list *mem.Slice, f *field) unsafe.Pointer {
	dst = mem.Put(dst, '[')
	for i := range list.Len {
		dst = e.value(e.reserve(dst, 0), unsafe.Add(list.Data, i*f.size), f)
		if dst == nil {
			return nil
		}
	}
	return e.end(dst, ']')
}

// value writes one value of f's kind.
func (e *encoder) value(dst, v unsafe.Pointer, f *field) unsafe.Pointer {
	switch f.kind {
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
