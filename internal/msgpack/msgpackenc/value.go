package msgpackenc

import (
	"errors"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

var errTooLong = errors.New("a length exceeds the format's limit of 2^32 - 1")

// value writes the value at p.
func (e *encoder) value(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	for {
		switch t.op {
		case opBool:
			return wire.PutBool(dst, *(*bool)(p))
		case opInt8:
			return wire.PutInt(dst, int64(*(*int8)(p)))
		case opInt16:
			return wire.PutInt(dst, int64(*(*int16)(p)))
		case opInt32:
			return wire.PutInt(dst, int64(*(*int32)(p)))
		case opInt64:
			return wire.PutInt(dst, *(*int64)(p))
		case opUint8:
			return wire.PutUint(dst, uint64(*(*uint8)(p)))
		case opUint16:
			return wire.PutUint(dst, uint64(*(*uint16)(p)))
		case opUint32:
			return wire.PutUint(dst, uint64(*(*uint32)(p)))
		case opUint64:
			return wire.PutUint(dst, *(*uint64)(p))
		case opFloat32:
			return wire.PutFloat32(dst, *(*uint32)(p))
		case opFloat64:
			return wire.PutFloat64(dst, *(*uint64)(p))
		case opString:
			return e.str(dst, *(*string)(p))
		case opTime:
			return wire.PutTime(dst, (*time.Time)(p))
		case opStruct:
			return e.structure(dst, p, t, depth)
		case opSlice:
			if h := (*mem.Slice)(p); h.Data != nil {
				return e.list(dst, h.Data, h.Len, t, depth)
			}
		case opArray:
			return e.list(dst, p, t.length, t, depth)
		case opBytes:
			if b := *(*[]byte)(p); b != nil {
				return e.payload(dst, wire.Bin8, mem.AsString(b))
			}
		case opByteArray:
			return e.payload(dst, wire.Bin8, mem.String(p, 0, t.length))
		case opStringMap, opAnyMap, opMap:
			if *(*unsafe.Pointer)(p) != nil {
				return e.table(dst, p, t, depth)
			}
		case opAny:
			return e.dynamic(dst, *(*any)(p), depth)
		case opInterface:
			return e.dynamic(dst, t.typ.At(p).Interface(), depth)
		case opPointer:
			if p, t = *(*unsafe.Pointer)(p), t.elem; p != nil {
				continue
			}
		case opOptional:
			switch *(*schema.Presence)(p) {
			case schema.Present:
				p, t = unsafe.Add(p, t.offset), t.elem
				continue
			case schema.Absent:
				return e.fail(schema.ErrAbsent)
			}
		case opWrapper:
			p, t = unsafe.Add(p, t.offset), t.elem
			continue
		case opNumber:
			return e.number(dst, *(*string)(p))
		case opMasked:
			return e.masked(dst, (*schema.Masked)(p), depth)
		case opMethod:
			return e.call(dst, p, t, depth)
		default:
			return e.fail(t.err)
		}
		return mem.Put(dst, wire.NilByte)
	}
}

func (e *encoder) str(dst unsafe.Pointer, s string) unsafe.Pointer {
	if len(s) > wire.MaxFixStr {
		return e.payload(dst, wire.Str8, s)
	}
	return wire.PutFixStr(dst, s)
}

// payload writes a string or binary data. first is as for wire.PutLength.
func (e *encoder) payload(dst unsafe.Pointer, first byte, s string) unsafe.Pointer {
	if uint64(len(s)) > wire.MaxLength {
		return e.fail(errTooLong)
	}
	return e.write(wire.PutLength(dst, first, len(s)), s)
}

// open writes the header of the array or map that v identifies.
func (e *encoder) open(dst unsafe.Pointer, fix byte, v visit, depth int) unsafe.Pointer {
	if uint64(v.length) > wire.MaxLength {
		return e.fail(errTooLong)
	}
	if depth >= watchFrom && !e.enter(v, depth) {
		return nil
	}
	return wire.PutCount(dst, fix, v.length)
}

// list writes the n elements at p of the slice or array t.
func (e *encoder) list(dst, p unsafe.Pointer, n int, t *plan, depth int) unsafe.Pointer {
	dst = e.open(dst, wire.FixArray, visit{p, t, n}, depth)
	if dst == nil || n == 0 { // an empty array may lie where no element would fit
		return dst
	}
	switch elem := t.elem; elem.op {
	case opString:
		for i := 0; i < n && dst != nil; i++ {
			dst = e.str(e.reserve(dst, 0), unsafe.Slice((*string)(p), n)[i])
		}
	case opStruct:
		for i := 0; i < n && dst != nil; i++ {
			dst = e.structure(e.reserve(dst, 0), unsafe.Add(p, i*elem.size), elem, depth+1)
		}
	case opInt64:
		for _, v := range unsafe.Slice((*int64)(p), n) {
			dst = wire.PutInt(e.reserve(dst, 0), v)
		}
	case opFloat32:
		for _, v := range unsafe.Slice((*uint32)(p), n) {
			dst = wire.PutFloat32(e.reserve(dst, 0), v)
		}
	case opFloat64:
		for _, v := range unsafe.Slice((*uint64)(p), n) {
			dst = wire.PutFloat64(e.reserve(dst, 0), v)
		}
	default:
		for i := 0; i < n && dst != nil; i++ {
			dst = e.value(e.reserve(dst, 0), unsafe.Add(p, i*elem.size), elem, depth+1)
		}
	}
	return dst
}
