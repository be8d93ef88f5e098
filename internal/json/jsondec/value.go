package jsondec

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file has the switch that every value may go through, and the ops that are too small for a file.
//
// The loops over members and elements decode the commonest values by themselves, and call value for
// the rest. So value is the reference: whatever a quicker path declines gets its result, or its error, here.

// value decodes into p, which points to a value of t's type.
func (d *decoder) value(i int, p unsafe.Pointer, t *plan) int {
	c, i := d.Peek(i)
	if c == 'n' {
		return d.null(i, p, t)
	}
	// A case that doesn't return has met a kind of value that t can't hold.
	switch t.op {
	case opString:
		if c == '"' {
			*(*string)(p), i = d.str(i)
			return i
		}
	case opInteger:
		if v, end := parseInteger(d.Base, i, t); end > 0 {
			mem.StoreInteger(p, t.size, v)
			return end
		}
		return d.skipBadNumber(i, t)
	case opFloat64:
		if v, end := number.ParseFloat(d.Base, i); end > 0 {
			*(*float64)(p) = v
			return end
		}
		return d.skipBadNumber(i, t)
	case opFloat32:
		if v, end := number.ParseFloat32(d.Base, i); end > 0 {
			*(*float32)(p) = v
			return end
		}
		return d.skipBadNumber(i, t)
	case opBool:
		if v, end := parseBool(d.Base, i); end > 0 {
			*(*bool)(p) = v
			return end
		}
	case opStruct:
		if c == '{' {
			return d.object(i, p, t)
		}
	case opBytes:
		if c == '"' {
			return d.bytes(i, (*[]byte)(p), t)
		}
		fallthrough
	case opSlice:
		if c == '[' {
			return d.slice(i, (*mem.Slice)(p), t)
		}
	case opArray:
		if c == '[' {
			return d.array(i, p, t)
		}
	case opPointer:
		return d.pointer(i, (*unsafe.Pointer)(p), t)
	case opAny, opInterface:
		return d.intoInterface(i, p, t)
	case opMap:
		if c == '{' {
			return d.otherMap(i, p, t)
		}
	case opStringMap:
		if c == '{' {
			return d.stringMap(i, (*map[string]string)(p), t)
		}
	case opWordMap:
		if c == '{' {
			return d.wordMap(i, mem.Pun[string, uint64](p), t)
		}
	case opRawMap:
		if c == '{' {
			m := mem.Pun[string, []byte](p)
			*m, i = members(d, i, *m, &d.dynamic.raws, (*decoder).rawElement)
			return i
		}
	case opAnyMap:
		if c == '{' {
			m := (*map[string]any)(p)
			*m, i = d.anyMap(i, *m)
			return i
		}
	case opTime:
		if c == '"' {
			if v, end := number.ParseTime(d.Base, i+1); end > 0 && d.At(end) == '"' {
				*(*time.Time)(p) = v
				return end + 1
			}
		}
		return d.unusualTime(i, (*time.Time)(p), t)
	case opRaw:
		return d.raw(i, (*[]byte)(p))
	case opNumber:
		return d.number(i, (*string)(p), false)
	case opQuoted:
		return d.quoted(i, p, t)
	case opUnmarshaler:
		return d.unmarshaler(i, p, t)
	case opText:
		return d.text(i, p, t)
	case opStandard:
		return d.viaStandard(i, p, t)
	case opTrackedStruct:
		if c == '{' {
			return d.trackedObject(i, p, t)
		}
	case opOptional:
		*(*schema.Presence)(p) = schema.Present
		return d.value(i, unsafe.Add(p, t.length), t.elem)
	case opTimeInForm:
		return d.timeInForm(i, p, t.form)
	case opUnion:
		if c == '{' {
			return d.inlineUnion(i, p, t.union)
		}
	case opFunc:
		return t.decode(d, i, p, t)
	case opInvalid:
		return d.abortForTarget(i, t.err)
	}
	return d.skipMismatch(i, t)
}

// null decodes the value at i, which starts with n. A few types are given it like any other value.
func (d *decoder) null(i int, p unsafe.Pointer, t *plan) int {
	if mem.Load32(d.Base, i) != jsonscan.Null {
		return d.markBroken()
	}
	switch t.op {
	case opRaw:
		return d.raw(i, (*[]byte)(p))
	case opUnmarshaler:
		return d.unmarshaler(i, p, t)
	case opStandard:
		return d.viaStandard(i, p, t)
	case opQuoted:
		return d.quoted(i, p, t)
	case opInvalid:
		return d.abortForTarget(i, t.err)
	case opTrackedStruct:
		if required := t.object.required; len(required) > 0 {
			d.recordRejection(i, func() string {
				return fmt.Sprintf("expected an object with the field %q, found null", required[0].info.Name)
			})
		}
	}
	if d.isV2() {
		return d.nullV2(i, p, t)
	}
	d.setNull(p, t)
	return i + 4
}

// setNull does what null does to a value that has no say in it.
func (d *decoder) setNull(p unsafe.Pointer, t *plan) {
	switch t.op {
	case opPointer, opMap, opStringMap, opAnyMap, opWordMap, opRawMap:
		*(*unsafe.Pointer)(p) = nil
	case opSlice, opBytes:
		*(*mem.Slice)(p) = mem.Slice{}
	case opAny, opInterface:
		// encoding/json keeps a pointer to a pointer in the interface, and clears the inner one.
		if r, q := d.heldPointer(p, t); q != nil && r.plan.op == opPointer {
			*(*unsafe.Pointer)(q) = nil
		} else {
			*(*mem.Interface)(p) = mem.Interface{}
		}
	case opUnion:
		*(*mem.Interface)(p) = mem.Interface{}
	case opOptional:
		// The value of an Optional is zero unless it is present.
		if *(*schema.Presence)(p) == schema.Present {
			t.typ.At(p).SetZero()
		}
		*(*schema.Presence)(p) = schema.Null
	case opText, opUnsupported:
		if !compat.V2 && t.nilable() {
			t.typ.At(p).SetZero()
		}
	}
}

// str reads the string whose quote is at i into memory that the result owns.
func (d *decoder) str(i int) (string, int) {
	j := d.Stop(i + 1)
	if d.At(j) != '"' {
		s, end := d.Unescape(i+1, j)
		return d.memory.String(s), d.endOrBroken(end)
	}
	if d.memory.FitsShort() && j-i-1 <= mem.ShortString {
		return d.memory.Short(unsafe.Add(d.Base, i+1), j-i-1), j + 1
	}
	return d.memory.Padded(unsafe.Add(d.Base, i+1), j-i-1), j + 1
}

// borrowString is like str, but the string lasts only until the next one is read.
func (d *decoder) borrowString(i int) (string, int) {
	s, end := d.Borrow(i)
	return s, d.endOrBroken(end)
}

// parseInteger reads a number that the integer type t holds, or returns the offset 0.
func parseInteger(b unsafe.Pointer, i int, t *plan) (uint64, int) {
	// sign is all ones for a negative number, whose magnitude may be one more than t.max.
	var sign uint64
	if mem.Load8(b, i) == '-' && t.class == schema.Int {
		sign = ^sign
		i++
	}
	v, end := number.ParseUint(b, i)
	if v > t.max-sign || number.Continues(mem.Load8(b, end)) {
		return 0, 0
	}
	return v ^ sign - sign, end
}

// parseBool reads true or false, or returns the offset 0.
func parseBool(b unsafe.Pointer, i int) (bool, int) {
	w := mem.Load64(b, i)
	if uint32(w) == jsonscan.True {
		return true, i + 4
	}
	if jsonscan.IsFalse(w) {
		return false, i + 5
	}
	return false, 0
}

// maxIndirections bounds the pointers and interfaces that are followed at once. Only a chain that
// leads back to itself, on which the standard library hangs, comes near it.
const maxIndirections = 10 * jsonscan.MaxDepth

var errEndlessTarget = errors.New("json: the target is a cycle of pointers and interfaces")

// pointer decodes a value other than null into what *p points to, which it makes if need be.
func (d *decoder) pointer(i int, p *unsafe.Pointer, t *plan) int {
	if *p == nil {
		// The text is made first, so that with shared blocks the pointer can lie beside others into the same block.
		if t.elem.op == opString && d.At(i) == '"' {
			s, end := d.str(i)
			*p = unsafe.Pointer(d.memory.StringPointer(s))
			return end
		}
		*p = d.allocate(t.elem)
	}
	if t.elem.op == opStruct && d.At(i) == '{' {
		return d.object(i, *p, t.elem)
	}
	return d.follow(i, *p, t.elem, t)
}

// follow decodes into p, which the pointer or interface of the type via leads to.
func (d *decoder) follow(i int, p unsafe.Pointer, t, via *plan) int {
	d.indirections++
	if d.indirections > maxIndirections {
		return d.abortForTarget(i, errEndlessTarget)
	}
	end := d.value(i, p, t)
	d.indirections--
	d.setErrorType(i, via.typ.Type)
	return end
}

// allocate returns a pointer to a zero value. Numbers and bools share a block. A struct
// can't, as runtime.SetFinalizer refuses a pointer to one inside a block.
func (d *decoder) allocate(t *plan) unsafe.Pointer {
	if t.class != schema.Other && t.class != schema.String {
		return d.memory.Scalar(t.size)
	}
	return t.typ.New()
}

// heldPointer returns the pointer that the interface at p holds, unless that is nil or p itself.
func (d *decoder) heldPointer(p unsafe.Pointer, t *plan) (*root, unsafe.Pointer) {
	if (*mem.Interface)(p).Type == nil {
		return nil, nil
	}
	v := t.typ.At(p).Elem()
	if v.Kind() != reflect.Pointer || v.UnsafePointer() == p && v.Type().Elem() == t.typ.Type {
		return nil, nil
	}
	return d.planSet().rootOf(v.Interface())
}

// intoInterface decodes a value other than null into an interface.
func (d *decoder) intoInterface(i int, p unsafe.Pointer, t *plan) int {
	// An interface that holds a pointer is decoded through it. Anything else that it holds is replaced.
	if (*mem.Interface)(p).Type != nil {
		if d.isV2() {
			return d.leaveToStandard(i, t.typ.Pointer(p))
		}
		if r, q := d.heldPointer(p, t); q != nil {
			return d.follow(i, q, r.plan, t)
		}
	}
	switch {
	case t.op == opAny:
		v, end := d.any(i)
		if v != nil {
			*(*any)(p) = v
		}
		return end
	// An interface with methods can be given no value. Go 1.27 clears it all the same.
	case compat.V2:
		*(*mem.Interface)(p) = mem.Interface{}
		d.recordTypeError(i, typeError{value: kindName(d.At(i)), typ: t.typ.Type, offset: i})
		return d.skip(i)
	case isNumber(d.At(i)):
		d.any(i) // a number out of range is reported first
	}
	return d.skipMismatch(i, t)
}
