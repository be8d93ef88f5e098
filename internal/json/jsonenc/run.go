package jsonenc

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// call encodes the value at p by a plan.
func (e *encoder) call(dst unsafe.Pointer, t *plan, p unsafe.Pointer, depth int) unsafe.Pointer {
	if depth+t.reach > cycleCheckDepth {
		return e.callDeep(dst, t, p, depth)
	}
	return e.run(dst, t.first, frame{base: p}, depth)
}

// run carries out the ops from o on. Assembly does those that it can, and stops after the
// text of one that it can't. So the switch is both its portable twin and its slow path.
func (e *encoder) run(dst unsafe.Pointer, o *op, first frame, depth int) unsafe.Pointer {
	var frames [maxFrames]frame
	frames[0] = first
	// From here on, the compiler's checks keep dst within opSlack bytes of the limit.
	dst = e.reserve(dst, 0)
	for {
		if hasAssembly && o.handler != 0 && o.code < opCall {
			o, dst = runVector(o, dst, int(e.limit-uintptr(dst)), e.escapes.Specials(), &frames)
			if o.code == opNext || o.code == opOmit || o.code == opCheck {
				simd.Yield() // it stops at these only to take a break, or for room
			}
		} else {
			mem.Copy32(dst, unsafe.Pointer(&o.text))
			dst = unsafe.Add(dst, o.length)
		}
		// The op's text has been written. A case that jumps continues, and the others go on to the next op.
		f := (*frame)(unsafe.Add(unsafe.Pointer(&frames), o.frame))
		switch o.code {
		case opText:
		case opString:
			s := *(*string)(unsafe.Add(f.base, o.offset))
			if e.fits(dst, s) {
				end := simd.QuoteVector(dst, s, e.escapes)
				if end != nil {
					dst = end
					break
				}
			}
			dst = e.quoteSlowly(dst, s)
		case opInt64:
			v := *(*int64)(unsafe.Add(f.base, o.offset))
			if uint64(v) < number.Small {
				dst = number.PutSmall(dst, uint64(v))
			} else {
				dst = number.PutInt(dst, v)
			}
		case opInt32:
			dst = number.PutInt(dst, int64(*(*int32)(unsafe.Add(f.base, o.offset))))
		case opInt16:
			dst = number.PutInt(dst, int64(*(*int16)(unsafe.Add(f.base, o.offset))))
		case opInt8:
			dst = number.PutInt(dst, int64(*(*int8)(unsafe.Add(f.base, o.offset))))
		case opUint64:
			dst = number.PutUint(dst, *(*uint64)(unsafe.Add(f.base, o.offset)))
		case opUint32:
			dst = number.PutUint(dst, uint64(*(*uint32)(unsafe.Add(f.base, o.offset))))
		case opUint16:
			dst = number.PutUint(dst, uint64(*(*uint16)(unsafe.Add(f.base, o.offset))))
		case opUint8:
			dst = number.PutSmall(dst, uint64(*(*uint8)(unsafe.Add(f.base, o.offset))))
		case opFloat64:
			end := number.PutFloat(dst, *(*float64)(unsafe.Add(f.base, o.offset)))
			if end == nil {
				return e.failNotFiniteAt(dst, *(*reflect.Type)(o.aux), unsafe.Add(f.base, o.offset))
			}
			dst = end
		case opFloat32:
			end := number.PutFloat32(dst, *(*float32)(unsafe.Add(f.base, o.offset)))
			if end == nil {
				return e.failNotFiniteAt(dst, *(*reflect.Type)(o.aux), unsafe.Add(f.base, o.offset))
			}
			dst = end
		case opFixed64, opFixed32:
			dst = e.fixed(dst, (*precision)(o.aux), unsafe.Add(f.base, o.offset))
			if dst == nil {
				return nil
			}
		case opBool:
			dst = putBool(dst, *(*bool)(unsafe.Add(f.base, o.offset)))
		case opOmit:
			p := firstPresent((*probe)(o.aux), f.base)
			if p.follows {
				f.next().base = *(*unsafe.Pointer)(unsafe.Add(f.base, p.offset))
			}
			if p.comma {
				dst = putComma(dst)
			}
			o = p.target
			dst = e.reserve(dst, 0)
			continue
		case opComma:
			dst = putComma(dst)
		case opPointer, opEmbed:
			p := *(*unsafe.Pointer)(unsafe.Add(f.base, o.offset))
			if p == nil {
				if o.code == opPointer {
					dst = putNull(dst)
				}
				o = o.at(int(o.jump))
				continue
			}
			f.next().base = p
		case opPresent:
			if *(*schema.Presence)(unsafe.Add(f.base, o.offset)) != schema.Present {
				dst, o = putNull(dst), o.at(int(o.jump))
				continue
			}
		case opSlice, opList:
			s := (*mem.Slice)(unsafe.Add(f.base, o.offset))
			if s.Len == 0 {
				if s.Data == nil && o.code == opSlice {
					dst = putNull(dst)
				} else {
					dst = putEmpty(dst, '[')
				}
				o = o.at(int(o.jump))
				continue
			}
			*f.next(), dst = frame{s.Data, s.Len}, mem.Put(dst, '[')
		case opArray:
			*f.next(), dst = frame{unsafe.Add(f.base, o.offset), *(*int)(o.aux)}, mem.Put(dst, '[')
		case opNext:
			f.left--
			if f.left == 0 {
				dst = e.reserve(mem.Put(dst, ']'), 0)
				break
			}
			f.base, o = unsafe.Add(f.base, o.offset), o.at(int(o.jump))
			dst = e.reserve(mem.Put(dst, ','), 0)
			continue
		case opMember:
			m := (*[2]unsafe.Pointer)(f.base)
			dst, f.next().base = e.quote(dst, *(*string)(m[0])), m[1]
		case opCheck:
			dst = e.reserve(dst, 0)
		case opEnd:
			return e.reserve(dst, 0)
		case opAny:
			v := *(*any)(unsafe.Add(f.base, o.offset))
			if v == nil {
				dst = putNull(dst)
				break
			}
			dst = e.writeAny(dst, v, depth+int(o.depth))
			if dst == nil {
				return nil
			}
		case opCall:
			dst = e.call(dst, (*plan)(o.aux), unsafe.Add(f.base, o.offset), depth+int(o.depth))
			if dst == nil {
				return nil
			}
		case opUnless:
			if (*(*omitFunc)(o.aux))(unsafe.Add(f.base, o.offset)) {
				o = o.at(int(o.jump))
				continue
			}
		case opFunc:
			dst = (*(*encodeFunc)(o.aux))(e, dst, unsafe.Add(f.base, o.offset), depth+int(o.depth))
			if dst == nil {
				return nil
			}
		}
		o = o.at(opSize)
	}
}

// putComma writes a comma unless an object has just begun. No value ends with an opening brace.
func putComma(dst unsafe.Pointer) unsafe.Pointer {
	n := 1
	if mem.Load8(dst, -1) == '{' {
		n = 0
	}
	mem.Store8(dst, 0, ',')
	return unsafe.Add(dst, n)
}
