package jsonenc

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// emitFormatted emits the core of a field whose tag gives it a form.
func (c *compiler) emitFormatted(t reflect.Type, offset int, quoted bool) {
	form, quote := c.overrides.form, ""
	if form.Quoted || quoted && form.Kind == schema.Fixed {
		quote = `"`
	}
	c.pending += quote
	switch {
	case form.Kind != schema.Fixed:
		c.emitFunc(offset, formFunc(form))
	case t.Kind() == reflect.Float32:
		c.emit(opFixed32, offset, unsafe.Pointer(newPrecision(t, form.Digits)))
	default:
		c.emit(opFixed64, offset, unsafe.Pointer(newPrecision(t, form.Digits)))
	}
	c.pending += quote
}

// A precision is the argument of an op for a float with a fixed number of digits after the point.
type precision struct {
	scale  float64
	digits int
	tail   int // the length of the point and those digits
	single bool
	typ    reflect.Type
}

func newPrecision(t reflect.Type, digits int) *precision {
	return &precision{math.Pow10(digits), digits, min(digits, 1) + digits, t.Kind() == reflect.Float32, t}
}

// fixed writes the float at p with the digits of pr.
func (e *encoder) fixed(dst unsafe.Pointer, pr *precision, p unsafe.Pointer) unsafe.Pointer {
	if pr.single {
		dst = number.PutFixed32(dst, *(*float32)(p), pr.digits)
	} else {
		dst = number.PutFixed(dst, *(*float64)(p), pr.digits)
	}
	if dst == nil {
		return e.failNotFinite(pr.typ, p)
	}
	return dst
}

// formFunc writes a time or a duration in the form that its tag gives.
func formFunc(form schema.Form) encodeFunc {
	switch form.Kind {
	case schema.UnixTime:
		unit := int(math.Pow10(9 - form.Digits))
		return func(_ *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			t := (*time.Time)(p)
			return number.PutSeconds(dst, number.SecondsOf(t.Unix(), int64(t.Nanosecond()/unit*unit)), form.Digits)
		}
	case schema.DurationNumber:
		return func(_ *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			d := *(*int64)(p)
			return number.PutSeconds(dst, number.SecondsOf(d/1e9, d%1e9), form.Digits)
		}
	case schema.TimeLayout:
		return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
			e.reserveNames(4 * len(form.Layout))
			return e.quote(dst, mem.AsString((*time.Time)(p).AppendFormat(e.names[len(e.names):], form.Layout)))
		}
	}
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		return e.quote(dst, (*(*time.Duration)(p)).String())
	}
}
