package jsondec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file is the option `json:",string"`. Beyond the usual spellings, what each toolchain takes, and
// which error it gives, follows from how it happens to be written. The differential tests hold
// each branch here to the standard library; none is a choice of brisk's.

// quoted decodes a field with the string option. The toolchains agree only on a number or
// bool that is written the usual way.
func (d *decoder) quoted(i int, p unsafe.Pointer, t *plan) int {
	if d.At(i) == '"' {
		if end := d.quotedScalar(i+1, p, t.elem); end > 0 {
			return end + 1
		}
	}
	if compat.V2 {
		return d.quotedV2(i, p, t)
	}
	return d.quotedClassic(i, p, t.elem)
}

// quotedScalar decodes the usual spelling at i, if a quote follows, and else returns 0.
func (d *decoder) quotedScalar(i int, p unsafe.Pointer, t *plan) int {
	switch t.op {
	case opInteger:
		if v, end := parseInteger(d.Base, i, t); end > 0 && d.At(end) == '"' {
			mem.StoreInteger(p, t.size, v)
			return end
		}
	case opFloat64:
		if v, end := number.ParseFloat(d.Base, i); end > 0 && d.At(end) == '"' {
			*(*float64)(p) = v
			return end
		}
	case opBool:
		if v, end := parseBool(d.Base, i); end > 0 && d.At(end) == '"' {
			*(*bool)(p) = v
			return end
		}
	}
	return 0
}

// pointee returns what the pointer at p points to, which it allocates if need be.
func (d *decoder) pointee(p unsafe.Pointer, elem *plan) unsafe.Pointer {
	if *(*unsafe.Pointer)(p) == nil {
		*(*unsafe.Pointer)(p) = d.allocate(elem)
	}
	return *(*unsafe.Pointer)(p)
}

// quotedV2 follows Go 1.27, which takes between the quotes whatever strconv does, and "null".
func (d *decoder) quotedV2(i int, p unsafe.Pointer, t *plan) int {
	first, isPointer := d.At(i), t.typ.Type.Kind() == reflect.Pointer
	// A bare null clears a pointer, and leaves anything else alone.
	if first == 'n' {
		if isPointer {
			*(*unsafe.Pointer)(p) = nil
		}
		return d.skip(i)
	}
	if isPointer {
		before := d.fault.count
		end := d.value(i, d.pointee(p, t.elem), t.elem)
		// So does a null in quotes, unless the value behind the pointer has failed on it.
		if d.fault.count == before && d.String(i, end) == `"null"` {
			*(*unsafe.Pointer)(p) = nil
		}
		return end
	}
	t = t.elem
	if t.op == opNumber {
		return d.number(i, (*string)(p), true)
	}
	if first != '"' {
		return d.skipMismatch(i, t)
	}
	text, end := d.borrowString(i)
	c := typeError{typ: t.typ.Type, offset: end}
	switch {
	case text == "null":
		return end
	case t.op == opString:
		s, err := compat.Unquote(text)
		if err == nil {
			*(*string)(p) = s
			return end
		}
		c.value, c.cause = "string", err
	case t.op == opBool:
		if text == "true" || text == "false" {
			*(*bool)(p) = text == "true"
			return end
		}
		c.value, c.text, c.cause = "string ", d.String(i, end), strconv.ErrSyntax
	case setNumber(p, t, text):
		return end
	default:
		c.value, c.text = "number ", text
	}
	d.recordTypeError(i, c)
	return end
}

// misuse is Go 1.26's error for text that a field with the string option can't take.
func misuse(text string, t *plan) error {
	return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", text, t.typ.Type)
}

// quotedClassic takes the plan that the field would have without the option.
func (d *decoder) quotedClassic(i int, p unsafe.Pointer, t *plan) int {
	if first := d.At(i); first != '"' {
		// A number out of range counts as null, once it has been reported.
		isNull := first == 'n'
		if isNumber(first) {
			v, _ := d.any(i)
			isNull = v == nil
		}
		end := d.skip(i)
		if isNull {
			return d.storeClassic(i, end, "null", p, t)
		}
		d.recordError(i, func() error {
			return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", t.typ.Type)
		})
		return end
	}
	text, end := d.borrowString(i)
	return d.storeClassic(i, end, text, p, t)
}

// storeClassic decodes the text that was quoted in the value from i to end.
func (d *decoder) storeClassic(i, end int, text string, p unsafe.Pointer, field *plan) int {
	// Go 1.26 goes by the first byte of the text alone, and never validates the rest as JSON.
	t, isNull := field, strings.HasPrefix(text, "n")
	if t.op == opPointer && text != "" && !isNull {
		p, t = d.pointee(p, t.elem), t.elem
	}
	switch {
	case text == "":
	case t.op == opUnmarshaler:
		return d.callClassic(i, end, mem.Bind[compat.Unmarshaler](t.methods, p).UnmarshalJSON, []byte(text))
	case text == "null":
		d.setNull(p, t)
		return end
	case isNull:
	// Only a string within the string reaches the method. The error then names the field's own type.
	case t.op == opText && text[0] != '"':
		t = field
	case t.op == opText:
		s, ok := unquoteClassic(text)
		if !ok {
			return d.abortWith(i, misuse(text, field))
		}
		return d.callClassic(i, end, func(text []byte) error { return t.readText(p, text) }, []byte(s))
	case t.op == opBool && (text == "true" || text == "false"):
		*(*bool)(p) = text == "true"
		return end
	// What starts like a bool, and isn't one, is a misuse. The rest is taken for a string or a number.
	case text[0] != 't' && text[0] != 'f':
		return d.storeLiteral(i, end, text, p, t)
	}
	d.recordError(i, func() error { return misuse(text, t) })
	return end
}

// callClassic calls a user's method for the value from i to end. text must be a copy,
// since validating may end the life of a borrowed string.
func (d *decoder) callClassic(i, end int, method func([]byte) error, text []byte) int {
	if !d.validate() {
		return d.Len
	}
	if err := method(text); err != nil {
		return d.methodFailed(i, end, err, false)
	}
	return end
}

// storeLiteral is the part of storeClassic for what should be a string or a number.
func (d *decoder) storeLiteral(i, end int, text string, p unsafe.Pointer, t *plan) int {
	if isNumber(text[0]) && t.op != opString && t.op != opBool {
		if t.op == opNumber {
			*(*string)(p) = d.memory.String(text)
		} else if !setNumber(p, t, text) {
			d.recordTypeError(i, typeError{value: "number ", text: text, typ: t.typ.Type, offset: end})
		}
		return end
	}
	switch s, ok := unquoteClassic(text); {
	case !ok:
		return d.abortWith(i, misuse(text, t))
	case t.op == opNumber && !number.Valid(s):
		return d.abortWith(i, invalidNumber(text))
	case t.op == opNumber || t.op == opString:
		*(*string)(p) = d.memory.String(s)
	default:
		d.recordTypeError(i, typeError{value: "string", typ: t.typ.Type, offset: end})
	}
	return end
}

var apostrophes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`)

// unquoteClassic returns the value of a JSON string, in which \' is an escape too.
func unquoteClassic(text string) (string, bool) {
	inner, opens := strings.CutPrefix(text, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || !strings.ContainsFunc(inner, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return inner, opens && closes
	}
	return jsonscan.Unquote(apostrophes.Replace(text))
}
