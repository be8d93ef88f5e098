package jsondec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file decodes objects into structs. portableObject is the Go twin of the assembly in
// members_amd64.s; both fall back on member for a key that is not the one they expect.
//
// A name may come twice. The second value is then decoded over the first, as in encoding/json.

// object decodes the object whose brace is at i into the struct at p.
func (d *decoder) object(i int, p unsafe.Pointer, t *plan) int {
	if simd.AVX2() {
		i, _ = d.objects(i, p, t, 1)
		return i
	}
	return d.portableObject(i, p, t)
}

// portableObject decodes the commonest values in line, and whatever is unusual goes to value.
func (d *decoder) portableObject(i int, p unsafe.Pointer, t *plan) int {
	if d.enter() {
		return d.markBroken()
	}
	c, i := d.Peek(i + 1)
	if c == '}' {
		return d.leave(i, true)
	}
	guarded := d.guard.covers(p)
	var had fieldSet
	if d.has(UniqueKeys) {
		had = d.emptyFieldSet(t.object)
	}
	for f := unsafe.SliceData(t.object.fields); ; f = f.next() {
		// f is a guess: the field after the last one. This is field.leads for a name of any width.
		b := d.Base
		if mem.Load64(b, i)&f.mask[0]^f.word[0]|(mem.Load64(b, i+8)&f.mask[1]^f.word[1]) == 0 &&
			(f.width <= 16 || mem.Load64(b, i+16)&f.mask[2]^f.word[2]|(mem.Load64(b, i+24)&f.mask[3]^f.word[3])|
				(mem.Load64(b, i+32)&f.mask[4]^f.word[4])|(mem.Load64(b, i+40)&f.mask[5]^f.word[5]) == 0) {
			i += f.width
		} else {
			f, i = d.member(i, t.object)
			if f == nil {
				return d.leave(i, d.At(i) == '}')
			}
			b = d.Base
		}
		c = mem.Load8(b, i)
		if c == ' ' {
			i++
			c = mem.Load8(b, i)
		}
		if guarded {
			c, i = d.Peek(i)
			if !d.claimField(i, p, f) {
				return d.Len
			}
			guarded = !d.validated
		}
		q, start := unsafe.Add(p, f.offset), i
		if had != nil && had.add(f.number) {
			i = d.skipRepeated(i, f)
			goto next
		}
		// A case that takes the value goes to next, or to nested if the value may hold an error.
		switch f.op {
		case opString:
			if c == '"' {
				if j := d.Stop(i + 1); mem.Load8(b, j) == '"' && j-i-1 <= mem.ShortString && d.memory.FitsShort() {
					*(*string)(q), i = d.memory.Short(unsafe.Add(b, i+1), j-i-1), j+1
				} else {
					*(*string)(q), i = d.str(i)
				}
				goto next
			}
		case opInteger:
			if v, j := number.ParseUint(b, i); j > 0 && v <= f.plan.max && !number.Continues(d.At(j)) {
				mem.StoreInteger(q, f.plan.size, v)
				i = j
				goto next
			}
		case opFloat64:
			if v, j := number.ParseFloat(b, i); j > 0 {
				*(*float64)(q), i = v, j
				goto next
			}
		case opBool:
			// Without a branch on the value, which is often as likely true as false.
			w, n := mem.Load64(b, i), int(c>>4&1) // 1 for t, 0 for f
			if w<<(uint(24+8*n)&63) == boolWords[n] {
				*(*byte)(q), i = byte(n), i+5-n
				goto next
			}
		case opStruct:
			if c == '{' {
				i = d.object(i, q, f.plan)
				goto nested
			}
		case opSlice:
			if c == '[' {
				if mem.Load8(b, i+1) == ']' && d.depth < jsonscan.MaxDepth {
					*(*mem.Slice)(q), i = mem.EmptySlice(), i+2
					goto next
				}
				i = d.slice(i, (*mem.Slice)(q), f.plan)
				goto nested
			}
		case opPointer, opAny:
			if mem.Load32(b, i) == jsonscan.Null && *(*unsafe.Pointer)(q) == nil {
				i += 4
				goto next
			}
			if f.op == opPointer && c > ' ' && c != 'n' {
				i = d.pointer(i, (*unsafe.Pointer)(q), f.plan)
				goto nested
			}
		case opSlowField:
			i = d.slowField(i, p, t, f)
			goto nested
		}
		i = d.value(i, q, f.plan)
	nested:
		// Go 1.26's path is gathered on the way out.
		if !compat.V2 && d.fault.at >= start {
			d.addToErrorPath(t, f)
		}
	next:
		c, i = d.Peek(i)
		if c != ',' {
			return d.leave(i, c == '}')
		}
		_, i = d.Peek(i + 1)
	}
}

// boolWords holds false and true, in the high bytes of a word.
var boolWords = [2]uint64{jsonscan.False << 24, jsonscan.True << 32}

// member reads on from a key that was not the one expected, past the members that o lacks.
// It stops after the colon of a field, or with a nil field where the object should end.
func (d *decoder) member(i int, o *structPlan) (*field, int) {
	for d.At(i) == '"' {
		var f *field
		key, j := i, d.Stop(i+1)
		if d.At(j) == '"' {
			f, i = d.find(o, i+1, j-i-1), j+1
		} else {
			var name string
			name, i = d.borrowString(i)
			f = d.findSlowly(o, name)
		}
		var c byte
		c, i = d.Peek(i)
		if c != ':' {
			break
		}
		i++
		if f != nil {
			return f, i
		}
		if d.LogsNames() {
			d.logUnknown(key)
		}
		if d.has(RejectUnknown) {
			if d.isV2() {
				return nil, d.refuseUnknown(key, o)
			}
			name, _ := d.borrowString(key)
			if !slices.Contains(o.unionKeys, name) {
				d.recordUnknownField(key, name)
			}
		}
		if d.At(i) == ' ' {
			i++
		}
		// The member has no field. The commonest values are passed without a call.
		switch w := mem.Load64(d.Base, i); {
		case byte(w) == '"':
			j = d.Stop(i + 1)
			if d.At(j) == '"' {
				i = j + 1
			} else {
				i = d.skip(i)
			}
		case jsonscan.IsFalse(w):
			i += 5
		case uint32(w) == jsonscan.Null:
			i += 4
		default:
			i = d.skip(i)
		}
		c, i = d.Peek(i)
		if c != ',' {
			return nil, i
		}
		_, i = d.Peek(i + 1)
	}
	return nil, d.markBroken()
}

// embedded decodes the field f of the struct at p, and allocates the embedded structs on the way.
func (d *decoder) embedded(i int, p unsafe.Pointer, t *plan, f *field) int {
	for k, e := range f.info.Via {
		// Each step of Via is an embedded pointer. One to an unexported struct can't be set.
		link := (*unsafe.Pointer)(unsafe.Add(p, e.Offset))
		if *link == nil {
			if e.Sealed {
				return d.skipSealed(i, t, e.Struct)
			}
			*link = f.info.embedded[k].New()
		}
		p = *link
	}
	p = unsafe.Add(p, f.info.Offset)
	if f.info.Sealed && f.plan.typ.Type.Kind() == reflect.Pointer {
		if d.At(i) == 'n' {
			return d.skip(i)
		}
		if *(*unsafe.Pointer)(p) == nil { // the standard library panics here
			return d.skipSealed(i, t, f.plan.typ.Type.Elem())
		}
	}
	return d.value(i, p, f.plan)
}

var errSealed = errors.New("cannot set embedded pointer to unexported struct type")

// skipSealed skips the value at i, whose place in the struct t lies behind a nil pointer to
// inner that reflection could not set.
func (d *decoder) skipSealed(i int, t *plan, inner reflect.Type) int {
	if d.fault.err == nil {
		d.fault.reason = "a member that has no place to be stored"
	}
	if compat.V2 {
		d.recordTypeError(i, typeError{value: kindName(d.At(i)), typ: t.typ.Type, offset: i, cause: errSealed})
	} else {
		d.recordError(i, func() error { return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", inner) })
	}
	return d.skip(i)
}
