package jsonenc

import (
	"cmp"
	"encoding/json"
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

// special returns the leaf for a type that has a form of its own, and otherwise nil.
func (c *compiler) special(t reflect.Type, m mode) leaf {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	named := t // in a method's error
	if compat.V2 || m&pointed != 0 {
		named = reflect.PointerTo(t)
	}
	switch kind := methodOf(t, m&addressable != 0); {
	case t == schema.Time:
		return timeLeaf(named)
	case t == schema.RawMessage:
		return rawLeaf(named)
	case t == schema.Number:
		return numberLeaf(m&quoted != 0)
	case schema.IsFragment(t):
		return fragmentLeaf(named)
	case schema.IsMasked(t):
		return maskedLeaf
	case schema.Appends(t, m&addressable != 0):
		return appenderLeaf(t, named)
	case kind == marshalJSONTo:
		return foreignLeaf(t, m)
	case kind != noMethod:
		return methodLeaf(t, kind, named)
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && methodOf(t.Elem(), true) == noMethod && !schema.Appends(t.Elem(), true):
		return putBytes
	case compat.V2 && t.Kind() == reflect.Struct && schema.Resolve(t, schema.JSON).Foreign():
		return foreignPlainLeaf(t, m, c.lens)
	}
	return nil
}

func timeLeaf(named reflect.Type) leaf {
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		if end := number.PutTime(mem.Put(dst, '"'), (*time.Time)(p)); end != nil {
			return mem.Put(end, '"')
		}
		return e.badTime(p, named)
	}
}

func (e *encoder) badTime(p unsafe.Pointer, named reflect.Type) unsafe.Pointer {
	return e.fail(errorOf(*(*time.Time)(p), named))
}

func rawLeaf(named reflect.Type) leaf {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if raw := *(*[]byte)(p); raw != nil {
			return e.splice(dst, raw, named, depth)
		}
		return putNull(dst)
	}
}

func fragmentLeaf(named reflect.Type) leaf {
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		switch f := (*schema.Fragment)(p); {
		case f.Raw == "":
			return putNull(dst)
		case compat.V2 && (f.Deep || depth > jsonscan.MaxDepth-schema.FragmentDepth):
			return e.splice(dst, mem.AsBytes(f.Raw), named, depth)
		case f.Unsafe && e.style.options&RawHTML == 0:
			return e.writeEscaped(dst, mem.AsBytes(f.Raw))
		default:
			return e.write(dst, f.Raw)
		}
	}
}

// writeEscaped copies JSON text with the characters escaped that are unsafe in a page.
func (e *encoder) writeEscaped(dst unsafe.Pointer, text []byte) unsafe.Pointer {
	for len(text) > 0 {
		n := pieceLength(mem.AsString(text))
		room := simd.QuoteGrowth * n
		dst = e.reserve(dst, room)
		out := jsonscan.AppendEscaped(mem.Bytes(dst, 0, room)[:0], text[:n], e.style.raw)
		dst, text = unsafe.Add(dst, len(out)), text[n:]
	}
	return dst
}

func numberLeaf(quoted bool) leaf {
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		text := cmp.Or(*(*string)(p), "0")
		if quoted {
			dst = mem.Put(dst, '"')
		}
		dst, ok := e.putNumber(dst, text)
		switch {
		case !ok:
			carrier := reflect.New(compat.Carrier(schema.Number, quoted))
			carrier.Elem().Field(0).SetString(text)
			_, err := json.Marshal(carrier.Interface())
			return e.fail(err)
		case quoted:
			return mem.Put(dst, '"')
		}
		return dst
	}
}

// putNumber writes text if it is a JSON number, which it checks in place.
func (e *encoder) putNumber(dst unsafe.Pointer, text string) (_ unsafe.Pointer, ok bool) {
	end := e.writeWhole(dst, text)
	start := unsafe.Add(end, -len(text))
	if mem.Store8(end, 0, 0); number.Skip(start, 0) != len(text) {
		return start, false
	}
	return end, true
}

func putBytes(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
	b := *(*[]byte)(p)
	if b == nil {
		return e.putNil(dst, `""`)
	}
	const piece = chunk / 4 * 3
	for dst = mem.Put(dst, '"'); len(b) > piece && e.sink != nil; b = b[piece:] {
		dst = e.base64(dst, b[:piece])
	}
	return mem.Put(e.base64(dst, b), '"')
}

func (e *encoder) base64(dst unsafe.Pointer, b []byte) unsafe.Pointer {
	n := simd.Base64Len(len(b))
	dst = e.reserve(dst, n)
	simd.EncodeBase64(mem.Bytes(dst, 0, n+simd.Base64Slack), b)
	return unsafe.Add(dst, n)
}

func unsupportedLeaf(t reflect.Type) leaf {
	return func(e *encoder, _, _ unsafe.Pointer, _ int) unsafe.Pointer {
		return e.fail(&json.UnsupportedTypeError{Type: t})
	}
}

func failingLeaf(err error) leaf {
	return func(e *encoder, _, _ unsafe.Pointer, _ int) unsafe.Pointer { return e.fail(err) }
}

// notFinite refuses the float of type t at p.
func (e *encoder) notFinite(t reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	v := reflect.ValueOf(reflect.NewAt(t, p).Elem().Interface()) // a copy, as p may lie in scratch space
	return e.fail(&json.UnsupportedValueError{Value: v, Str: fmt.Sprint(v.Float())})
}
