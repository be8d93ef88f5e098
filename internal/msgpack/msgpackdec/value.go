package msgpackdec

import (
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// value decodes the value at i, in any form, into p.
func (d *decoder) value(i int, p unsafe.Pointer, t *plan) int {
	if i >= len(d.data) {
		return d.malformed()
	}
	c := d.data[i]
	if t.method != nil {
		if end, handled := d.call(i, p, t); handled {
			return end
		}
	}
	if c == wire.NilByte {
		return d.null(i, p, t)
	}
	if c == wire.FixExt1 && d.isUndefined(i, t) {
		t.typ.At(p).SetZero()
		return i + len(wire.Undefined)
	}
	switch t.kind {
	case msgpacktype.Pointer:
		return d.pointer(i, (*unsafe.Pointer)(p), t.elem)
	case msgpacktype.Optional:
		*(*schema.Presence)(p) = schema.Present
		fallthrough
	case msgpacktype.Wrapper:
		return d.element(i, unsafe.Add(p, t.offset), t.elem)
	case msgpacktype.Interface:
		return d.iface(i, p, t)
	case msgpacktype.Struct:
		return d.object(i, p, t)
	case msgpacktype.Slice:
		return d.slice(i, (*mem.Slice)(p), t)
	case msgpacktype.Array:
		return d.array(i, p, t)
	case msgpacktype.Map:
		return d.table(i, p, t)
	case msgpacktype.Unsupported:
		if t.err != nil {
			return d.unsupported(i, t.err)
		}
	}
	return d.scalar(i, p, t)
}

// element is value, with the short cuts. object has its own copy of the commonest.
func (d *decoder) element(i int, p unsafe.Pointer, t *plan) int {
	if uint(i) >= d.safe {
		return d.value(i, p, t)
	}
	switch c := mem.Load8(d.base, i); t.op {
	case opString:
		if s, end := d.str(i); end != failed {
			*(*string)(p) = s
			return end
		}
	case opInteger:
		if v, size := wire.LoadInt(d.base, i, c); t.holds(v, size, c) {
			mem.StoreInteger(p, t.size, uint64(v))
			return i + size
		}
	case opFloat64:
		if c == wire.Double {
			*(*uint64)(p) = wire.Big64(d.base, i+1)
			return i + 9
		}
	case opFloat32:
		if c == wire.Single {
			*(*uint32)(p) = wire.Big32(d.base, i+1)
			return i + 5
		}
	case opBool:
		if c|1 == wire.True {
			*(*bool)(p) = c == wire.True
			return i + 1
		}
	case opTime:
		if end := d.timestamp(i, c, p); end != failed {
			return end
		}
	case opStruct:
		return d.object(i, p, t)
	case opSlice:
		return d.slice(i, (*mem.Slice)(p), t)
	case opMap:
		if c != wire.NilByte {
			return d.table(i, p, t)
		}
	case opBytes:
		if n := int(mem.Load8(d.base, i+1)); c == wire.Bin8 && n < len(d.data)-i-1 {
			d.bytes(mem.Bytes(d.base, i+2, n), (*[]byte)(p))
			return i + 2 + n
		}
	}
	return d.value(i, p, t)
}

// null decodes a nil, which makes any target zero.
func (d *decoder) null(i int, p unsafe.Pointer, t *plan) int {
	switch t.kind {
	case msgpacktype.Pointer, msgpacktype.Map:
		*(*unsafe.Pointer)(p) = nil
	case msgpacktype.Slice, msgpacktype.Bytes, msgpacktype.JSON:
		*(*mem.Slice)(p) = mem.Slice{}
	case msgpacktype.Optional:
		if *(*schema.Presence)(p) == schema.Present {
			t.typ.At(p).SetZero()
		}
		*(*schema.Presence)(p) = schema.Null
	case msgpacktype.Wrapper:
		return d.value(i, unsafe.Add(p, t.offset), t.elem)
	default:
		if len(t.required) > 0 {
			return d.missing(i, t.required[0])
		}
		t.typ.At(p).SetZero()
	}
	return i + 1
}

// pointer decodes a value other than nil into what *p points to, which it makes if need be.
func (d *decoder) pointer(i int, p *unsafe.Pointer, elem *plan) int {
	if *p != nil {
		return d.element(i, *p, elem)
	}
	switch elem.op {
	case opBool, opInteger, opFloat32, opFloat64:
		*p = d.memory.Scalar(elem.size)
	case opString:
		s, end := d.str(i)
		if end == failed {
			return d.mismatch(i, elem)
		}
		*p = unsafe.Pointer(d.memory.StringPointer(s))
		return end
	case opTime:
		*p = unsafe.Pointer(new(time.Time))
	default:
		*p = elem.typ.New()
	}
	return d.element(i, *p, elem)
}

// iface decodes a value other than nil into the pointer that the interface at p holds.
// If there is none, an empty interface gets a value of the type that the input suggests.
func (d *decoder) iface(i int, p unsafe.Pointer, t *plan) int {
	if (*mem.Interface)(p).Type != nil {
		if held := t.typ.At(p).Elem(); held.Kind() == reflect.Pointer && !held.IsNil() && held.UnsafePointer() != p {
			return d.through(i, held.Interface())
		}
	}
	if t.op != opAny {
		return d.unsupported(i, fmt.Errorf("the interface %v holds no pointer to decode into", t.typ.Type))
	}
	*(*any)(p), i = d.any(i)
	return i
}

func (d *decoder) through(i int, pointer any) int {
	const maxHops = 3 * wire.MaxDepth // a ring of pointers and interfaces reads no input
	if d.hops++; d.hops > maxHops {
		return d.unsupported(i, fmt.Errorf("the target %T contains itself", pointer))
	}
	p, t := targetOf(pointer)
	i = d.element(i, p, t)
	d.hops--
	return i
}
