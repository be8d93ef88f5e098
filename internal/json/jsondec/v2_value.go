package jsondec

import (
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// This file has the values that encoding/json/v2 decodes otherwise than encoding/json does.

// leaveToStandard is for the value at i, which the engine doesn't take. The standard library decodes it into
// the target that v points to, or else the engine gives up.
func (d *decoder) leaveToStandard(i int, v any, options ...compat.Options) int {
	if !d.validated {
		return d.markBroken()
	}
	end := d.EndOfValid(i)
	if err := d.viaFollower(i, end, v, options...); err != nil {
		return d.abortWith(i, err)
	}
	return end
}

// refuse ends the call at the value at i, which the type t can't hold.
func (d *decoder) refuse(i int, t reflect.Type) int {
	return d.leaveToStandard(i, reflect.New(t).Interface())
}

// refuseAs is refuse for a type whose methods must not run. The target stub stands in for it.
func (d *decoder) refuseAs(i int, stub any, t reflect.Type) int {
	end := d.leaveToStandard(i, stub)
	d.fault.err = compat.Rename(d.fault.err, reflect.TypeOf(stub).Elem(), t)
	return end
}

// methodFailedV2 ends the call, as a method of t has returned err for the value at i.
func (d *decoder) methodFailedV2(i int, t *plan, err error) int {
	if t.op == opText {
		return d.refuseAs(i, &compat.FailingText{Err: err}, t.typ.Type)
	}
	return d.refuseAs(i, &compat.FailingJSON{Err: err}, t.typ.Type)
}

// nullV2 makes the value at p zero, for the null at i.
func (d *decoder) nullV2(i int, p unsafe.Pointer, t *plan) int {
	if !mem.IsZero(p, t.size) {
		if !d.validate() {
			return d.Len
		}
		t.typ.At(p).SetZero()
	}
	return i + len("null")
}

// exactArray decodes the array whose bracket is at i into the Go array at p, whose length it must have.
func (d *decoder) exactArray(start int, p unsafe.Pointer, t *plan) int {
	if d.enter() {
		return d.markBroken()
	}
	c, i := d.Peek(start + 1)
	n := 0
	for more := c != ']'; more; n++ {
		if n < t.length {
			element := unsafe.Add(p, n*t.elem.size)
			d.clearElement(element, t.elem)
			i = d.value(i, element, t.elem)
		} else {
			i = d.skip(i)
		}
		c, i = d.Peek(i)
		more = c == ','
		if more {
			i++
		}
	}
	if c != ']' || n == t.length {
		return d.leave(i, c == ']')
	}
	if n < t.length {
		t.typ.At(p).Slice(n, t.length).Clear()
	}
	return d.refuseAs(start, reflect.New(reflect.ArrayOf(t.length, compat.RawMessage)).Interface(), t.typ.Type)
}

// clearElement comes before an element of an array or a slice, which isn't merged with what lies in its place.
// Until the text is validated, that is zero.
func (d *decoder) clearElement(p unsafe.Pointer, t *plan) {
	if d.validated && !mem.IsZero(p, t.size) {
		t.typ.At(p).SetZero()
	}
}

// quotedNumber decodes a number that has the string option.
func quotedNumber(d *decoder, i int, p unsafe.Pointer, t *plan) int {
	if d.At(i) == '"' {
		if end := d.quotedScalar(i+1, p, t.elem); end > 0 {
			return end + 1
		}
	}
	return d.leaveToStandard(i, t.typ.Pointer(p), d.root.v2.quoting...)
}

// quotedFloat32 is quotedNumber for the one type that quotedScalar lacks.
func quotedFloat32(d *decoder, i int, p unsafe.Pointer, t *plan) int {
	if d.At(i) == '"' {
		if v, end := number.ParseFloat32(d.Base, i+1); end > 0 && d.At(end) == '"' {
			*(*float32)(p) = v
			return end + 1
		}
	}
	return quotedNumber(d, i, p, t)
}

// base64Bytes decodes into a slice or an array of bytes. The standard library reuses a slice's capacity.
func base64Bytes(d *decoder, i int, p unsafe.Pointer, t *plan) int {
	isSlice := t.typ.Type.Kind() == reflect.Slice
	if d.At(i) == '"' && (!isSlice || cap(*(*[]byte)(p)) == 0) {
		s, end := d.borrowString(i)
		out := d.memory.Take(simd.DecodedBase64Len(mem.AsBytes(s)))
		switch {
		case !simd.DecodeBase64(out, mem.AsBytes(s)):
		case isSlice:
			*(*[]byte)(p) = out
			return end
		case len(out) == t.size:
			copy(mem.Bytes(p, 0, t.size), out)
			return end
		}
	}
	return d.leaveToStandard(i, t.typ.Pointer(p))
}

// freshMap decodes into a map. One that has members is the standard library's, which merges their values.
func freshMap(d *decoder, i int, p unsafe.Pointer, t *plan) int {
	if *(*unsafe.Pointer)(p) != nil && t.typ.At(p).Len() > 0 || d.hasOddKey(i, t.elem) {
		return d.leaveToStandard(i, t.typ.Pointer(p))
	}
	return d.value(i, p, t.elem)
}

// hasOddKey looks ahead for a name that isUsualKey refuses, if it might be too late to give up at one.
func (d *decoder) hasOddKey(i int, t *plan) bool {
	if t.op != opMap || t.mapPlan.key.op != opInteger || d.At(i) != '{' || !d.validated && !d.root.callsUser {
		return false
	}
	if !d.validate() || d.depth >= maxMeasuredDepth {
		return true
	}
	for c, i := d.Peek(i + 1); c == '"'; {
		if !d.isUsualKey(i, t.mapPlan.key) {
			return true
		}
		_, i = d.Peek(d.StringEnd(i))
		c, i = d.Peek(d.skip(i + 1))
		if c == ',' {
			c, i = d.Peek(i + 1)
		}
	}
	return false
}

// isUsualKey reports whether the name at i is the only spelling of an integer of the type t.
func (d *decoder) isUsualKey(i int, t *plan) bool {
	v, end := parseInteger(d.Base, i+1, t)
	return end > 0 && d.At(end) == '"' && (v != 0 || d.At(i+1) != '-')
}
