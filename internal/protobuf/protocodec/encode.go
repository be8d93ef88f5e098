package protocodec

import (
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// message writes the fields of the struct at p.
func (e *encoder) message(dst, p unsafe.Pointer, m *message) unsafe.Pointer {
	if !e.enter(p, uintptr(unsafe.Pointer(m))) {
		return nil
	}
	dst = e.steps(dst, p, m.steps)
	e.depth--
	return dst
}

// steps follows a plan over the value at p.
//
// The assembly goes into inner messages by itself, and may stop within one. Then the step that it
// stopped at is taken here, and it carries on from its frames, which are those above base.
func (e *encoder) steps(dst, p unsafe.Pointer, steps []field) unsafe.Pointer {
	base := e.depth
	for len(steps) > 0 || e.depth > base {
		if e.depth > base || simd.AVX2() && (steps[0].vector || steps[0].isNil(p)) {
			room := min(int(uintptr(dst)-e.floor), maxVectorOutput)
			written, left := stepsVector(dst, p, unsafe.SliceData(steps), len(steps), room, e, base)
			dst = unsafe.Add(dst, -written)
			if left == 0 {
				if e.depth == base {
					break
				}
				dst, steps = e.room(dst), nil
				continue
			}
			p, steps = e.stop.resume(left)
		}
		f, q := &steps[0], p
		steps = steps[1:]
		if f.isNil(p) {
			continue
		}
		dst = e.room(dst)
		var v uint64
		var mark int
	unwrap:
		switch q = unsafe.Add(q, f.offset); f.op {
		case opBool:
			v = uint64(*(*byte)(q))
			// Without a branch on the value, which is often as likely true as false.
			start := f.putTag(putByte(dst, byte(v)))
			dst = unsafe.Add(dst, mem.Distance(dst, start)&-int(byte(v)|*(*byte)(unsafe.Pointer(&f.always))))
			continue
		case opInt32:
			v = uint64(*(*int32)(q))
		case opUint32:
			v = uint64(*(*uint32)(q))
		case opVarint64:
			v = *(*uint64)(q)
		case opSint32:
			v = zigzag(int64(*(*int32)(q)))
		case opSint64:
			v = zigzag(*(*int64)(q))
		case opFixed32:
			if w := *(*uint32)(q); w != 0 || f.always {
				dst = f.putTag(put32(dst, w))
			}
			continue
		case opFixed64:
			if w := *(*uint64)(q); w != 0 || f.always {
				dst = f.putTag(put64(dst, w))
			}
			continue
		case opString:
			s := *(*string)(q)
			if v, dst = uint64(len(s)), e.utf8(dst, s); dst == nil {
				return e.blame(f)
			}
		case opBytes, opRawString:
			s := *(*string)(q) // a slice starts as a string does
			if v, dst = uint64(len(s)), e.bytes(dst, s); dst == nil {
				return e.blame(f)
			}
		case opMessage:
			mark = e.written(dst)
			if !e.enter(q, uintptr(unsafe.Pointer(f.message))) {
				return e.blame(f)
			}
			dst = e.steps(dst, q, f.message.steps)
			e.depth--
			goto nested
		case opTime:
			t := (*time.Time)(q)
			if t.IsZero() && !f.always {
				continue
			}
			if dst = e.time(dst, t); dst == nil {
				return e.blame(f)
			}
			goto tag
		case opPointer:
			if q = *(*unsafe.Pointer)(q); q == nil {
				q = f.empty
			}
			if q != nil {
				f = f.inner
				goto unwrap
			}
		case opOptional:
			if *(*schema.Presence)(q) != schema.Present {
				continue
			}
			f = f.inner
			goto unwrap
		case opRepeated:
			if list := (*mem.Slice)(q); list.Len > 0 {
				dst = e.repeated(dst, list.Data, list.Len, f.inner)
			}
			goto check
		case opPacked:
			list := (*mem.Slice)(q)
			if list.Len == 0 {
				continue
			}
			mark = e.written(dst)
			dst = e.packed(dst, list.Data, list.Len, f.inner)
			goto nested
		case opMap:
			dst = e.entries(dst, q, f)
			goto check
		case opOneof:
			if f = f.member(*(*unsafe.Pointer)(q)); f == nil {
				continue
			}
			goto unwrap
		case opForeign:
			if f.givesAway(q) {
				dst, steps = e.foreignMessage(dst, p, f.message), nil
			}
			goto check
		default:
			dst = e.rare(dst, q, f)
			goto check
		}
		// v is a number, or the length of what has just been written.
		if v == 0 && !f.always {
			continue
		}
		if v < 0x80 {
			dst = putByte(dst, byte(v))
		} else {
			dst = putAnyVarint(dst, v)
		}
	tag:
		dst = f.putTag(dst)
		continue
	nested:
		if dst != nil && (e.written(dst) != mark || f.always) {
			dst = f.putTag(e.putLength(dst, mark))
		}
	check:
		if dst == nil {
			return e.blame(f)
		}
	}
	return dst
}

var errInvalidUTF8 = errors.New("a string is not valid UTF-8; use []byte for other data")

// blame notes that the error arose in f, unless a field within has been named.
func (e *encoder) blame(f *field) unsafe.Pointer {
	if e.field == "" && f.source != nil {
		e.field = f.source.GoName
	}
	return nil
}

// rare takes the steps that would only weigh down the loop.
func (e *encoder) rare(dst, p unsafe.Pointer, f *field) unsafe.Pointer {
	switch f.op {
	case opResized:
		v := f.integer.load(p)
		if v == 0 && !f.always {
			return dst
		}
		if dst = f.integer.put(dst, v); dst == nil {
			return e.fail(errLargeEnum)
		}
	case opByteArray:
		if !f.always && mem.IsZero(p, f.size) {
			return dst
		}
		dst = putVarint(e.raw(dst, mem.Bytes(p, 0, f.size)), uint64(f.size))
	case opDuration:
		d := *(*time.Duration)(p)
		if d == 0 && !f.always {
			return dst
		}
		dst = putSeconds(dst, int64(d/time.Second), int64(d%time.Second))
	case opValue:
		v := *(*any)(p)
		if v == nil && !f.always {
			return dst
		}
		if dst = e.value(dst, v); dst == nil {
			return nil
		}
	case opText:
		return e.textField(dst, p, f)
	case opMasked:
		return e.maskedField(dst, (*schema.Masked)(p), f)
	case opCheckOneof:
		return e.checkOneof(dst, p, f.members)
	case opUnknown:
		return e.bytes(dst, *(*string)(p))
	case opRequired:
		if *(*unsafe.Pointer)(p) == nil {
			e.outcome = Unchecked
		}
		return dst
	}
	return f.putTag(dst)
}

var errLargeEnum = errors.New("the value of an enum doesn't fit in an int32")

func (e *encoder) checkOneof(dst, p unsafe.Pointer, members []field) unsafe.Pointer {
	var set *field
	for i := range members {
		if f := &members[i]; f.isSet(p) {
			if set != nil {
				e.err = fmt.Errorf("it is set together with %s, but the oneof %s takes just one", set.source.GoName, f.source.Oneof)
				return e.blame(f)
			}
			set = f
		}
	}
	return dst
}

// raw writes b as it is.
func (e *encoder) raw(dst unsafe.Pointer, b []byte) unsafe.Pointer {
	dst = unsafe.Add(e.reserve(dst, len(b)), -len(b))
	copy(mem.Bytes(dst, 0, len(b)), b)
	return dst
}

// bytes is raw for a value that lasts until the call ends.
func (e *encoder) bytes(dst unsafe.Pointer, s string) unsafe.Pointer {
	if len(s) >= minPiece && e.defers {
		return e.addPiece(dst, s, false)
	}
	return e.raw(dst, mem.AsBytes(s))
}

// utf8 is bytes for what must be UTF-8.
func (e *encoder) utf8(dst unsafe.Pointer, s string) unsafe.Pointer {
	if len(s) >= minPiece && e.defers {
		return e.addPiece(dst, s, true)
	}
	if dst = unsafe.Add(e.reserve(dst, len(s)), -len(s)); s != "" && !simd.CopyUTF8(dst, s) {
		return e.fail(errInvalidUTF8)
	}
	return dst
}

// text writes s and its length.
func (e *encoder) text(dst unsafe.Pointer, s string) unsafe.Pointer {
	if len(s) >= minPiece {
		if dst = e.utf8(dst, s); dst == nil {
			return nil
		}
		return putAnyVarint(dst, uint64(len(s)))
	}
	if dst = unsafe.Add(e.reserve(dst, len(s)), -len(s)); !simd.CopyUTF8(dst, s) {
		return e.fail(errInvalidUTF8)
	}
	if len(s) < 0x80 {
		return putByte(dst, byte(len(s)))
	}
	return putAnyVarint(dst, uint64(len(s)))
}

// repeated writes a record for each of the n elements at data.
func (e *encoder) repeated(dst, data unsafe.Pointer, n int, elem *field) unsafe.Pointer {
	for n--; n >= 0 && dst != nil; n-- {
		p, f := unsafe.Add(data, n*elem.size), elem
		if f.op == opPointer && *(*unsafe.Pointer)(p) != nil {
			p, f = *(*unsafe.Pointer)(p), f.inner
		}
		switch f.op {
		case opString:
			if dst = e.text(dst, *(*string)(p)); dst != nil {
				dst = f.putTag(dst)
			}
		case opBytes, opRawString:
			s := *(*string)(p)
			if dst = e.bytes(dst, s); dst != nil {
				dst = f.putTag(putVarint(dst, uint64(len(s))))
			}
		case opMessage:
			mark := e.written(dst)
			if dst = e.message(dst, p, f.message); dst != nil {
				dst = f.putTag(e.putLength(dst, mark))
			}
		default:
			dst = e.steps(dst, p, f.alone())
		}
	}
	return dst
}
