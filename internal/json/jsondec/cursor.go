package jsondec

import (
	"math"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Cursor reads the usual values of a text for generated code. The zero value is ready for Begin.
//
// A function that decodes a value reports whether it has stored one. If not, it has passed a null,
// or has given up: it moves to the end of the text, where every later call gives up in turn, and End
// says so. So a Cursor makes no errors, and knows none of the corners in which toolchains differ.
//
// The caller is a user's code, and may be wrong. So no order of calls takes the cursor out of the text or
// the depth below 0, and a target is written only by its own type.
type Cursor struct {
	d     decoder
	at    int // the offset of what comes next
	begun bool
}

// Begin starts on data.
func (c *Cursor) Begin(data []byte) {
	c.d.Load(data, true)
	c.d.depth, c.d.broken = 0, false
	c.at, c.begun = 0, true
}

// End drops the text, and reports whether all of it was read without giving up.
func (c *Cursor) End() (complete bool) {
	if !c.begun { // or the caller would pool c twice
		panic("jsongen: the call has ended before")
	}
	d := &c.d
	complete = !d.broken && d.EndsAt(c.at)
	c.at, c.begun = 0, false
	if d.Release() {
		d.dropScratch()
	}
	return complete
}

func (c *Cursor) giveUp() { c.at = c.d.markBroken() }

// retry deals with what isn't the value that was expected. It passes white space, after which
// the caller is to try again, or passes null, or gives up.
func (c *Cursor) retry() bool {
	_, next := c.d.Peek(c.at)
	switch {
	case next > c.at:
		c.at = next
		return true
	case mem.Load32(c.d.Base, c.at) == jsonscan.Null:
		c.at += len("null")
	default:
		c.giveUp()
	}
	return false
}

// Enter passes the opening brace of an object, and reports whether there is one.
func (c *Cursor) Enter() bool {
	if c.d.At(c.at) != '{' {
		return c.retry() && c.Enter()
	}
	c.d.depth++
	c.at++
	return true
}

// leave passes the closing brace at i, or gives up if there is none.
func (c *Cursor) leave(i int) { c.at = c.d.leave(i, c.d.At(i) == '}' && c.d.depth > 0) }

// Ahead returns the next n bytes, which may run into the padding, or "" if they could run past it.
func (c *Cursor) Ahead(n int) string {
	if uint(n) > simd.Block { // free, since n is a constant
		return ""
	}
	return mem.String(c.d.Base, c.at, n)
}

// Pass moves on by n bytes, if the text has them.
func (c *Cursor) Pass(n int) {
	if uint(n) <= uint(c.d.Len-c.at) {
		c.at += n
	}
}

// Next moves to the value of the next member that a struct has a field for, and returns the
// field's number. At the end of the object it passes that, and returns -1. v is a pointer of the
// struct's type. The field numbered guess is tried first; it is 0 only at the start of the object.
func (c *Cursor) Next(v any, guess int) int {
	d := &c.d
	first, i := d.Peek(c.at)
	if first == '}' || guess > 0 && first != ',' {
		c.leave(i)
		return -1
	}
	if guess > 0 {
		_, i = d.Peek(i + 1)
	}
	r, _ := planSets[0].rootOf(v)
	if r == nil || r.plan.op != opStruct {
		panic("jsongen: the code doesn't fit its type; run brisk gen again")
	}
	object := r.plan.object
	f := &object.fields[guess]
	if f.leads(d.Base, i) {
		_, c.at = d.Peek(i + f.width)
		return guess
	}
	f, i = d.member(i, object)
	if f == nil {
		c.leave(i)
		return -1
	}
	_, c.at = d.Peek(i)
	return mem.Distance(unsafe.Pointer(&object.fields[0]), unsafe.Pointer(f)) / int(unsafe.Sizeof(*f))
}

// OpenQuote passes the quote before a number or bool that has the string option, and reports whether there is one.
func (c *Cursor) OpenQuote() bool {
	if c.d.At(c.at) != '"' {
		return c.retry() && c.OpenQuote()
	}
	c.at++
	// Between quotes, white space and null are corners, which retry would pass.
	if first := c.d.At(c.at); first <= ' ' || first == 'n' {
		c.giveUp()
		return false
	}
	return true
}

// CloseQuote passes the quote after such a value, or gives up and returns false.
func (c *Cursor) CloseQuote() bool {
	if c.d.At(c.at) != '"' {
		c.giveUp()
		return false
	}
	c.at++
	return true
}

// The generic functions here only convert. They are compiled with the user's package, where little could be inlined.

// ReadString decodes a string.
func ReadString[T ~string](c *Cursor, p *T) bool { return c.str((*string)(unsafe.Pointer(p))) }

// ReadBool decodes true or false.
func ReadBool[T ~bool](c *Cursor, p *T) bool { return c.boolean((*bool)(unsafe.Pointer(p))) }

// ReadInteger decodes an integer that T holds.
func ReadInteger[T number.Integer](c *Cursor, p *T) bool {
	return c.integer(unsafe.Pointer(p), unsafe.Sizeof(*p), ^T(0) < 0)
}

// ReadFloat decodes a number that T holds.
func ReadFloat[T ~float32 | ~float64](c *Cursor, p *T) bool {
	return c.float(unsafe.Pointer(p), unsafe.Sizeof(*p))
}

func (c *Cursor) str(p *string) bool {
	if c.d.At(c.at) != '"' {
		return c.retry() && c.str(p)
	}
	*p, c.at = c.d.str(c.at)
	return true
}

// integer decodes into the integer of the given size at p.
func (c *Cursor) integer(p unsafe.Pointer, size uintptr, signed bool) bool {
	d, i := &c.d, c.at
	most := uint64(math.MaxUint64) >> ((64 - 8*size) & 63)
	var sign uint64 // all ones for a negative number
	if signed {
		most >>= 1
		if d.At(i) == '-' {
			i, sign = i+1, ^sign
		}
	}
	v, end := number.ParseUint(d.Base, i)
	if end == 0 || v > most-sign || number.Continues(d.At(end)) {
		return c.retry() && c.integer(p, size, signed)
	}
	mem.StoreInteger(p, int(size), v^sign-sign)
	c.at = end
	return true
}

// float decodes into the float of the given size at p.
func (c *Cursor) float(p unsafe.Pointer, size uintptr) bool {
	if size == 8 {
		if v, end := number.ParseFloat(c.d.Base, c.at); end > 0 {
			*(*float64)(p), c.at = v, end
			return true
		}
	} else if v, end := number.ParseFloat32(c.d.Base, c.at); end > 0 {
		*(*float32)(p), c.at = v, end
		return true
	}
	return c.retry() && c.float(p, size)
}

// boolean has no branch on the value, which is often as likely true as false.
func (c *Cursor) boolean(p *bool) bool {
	w := mem.Load64(c.d.Base, c.at)
	n := int(w >> 4 & 1) // 1 for t, 0 for f
	if w<<(uint(24+8*n)&63) != boolWords[n] {
		return c.retry() && c.boolean(p)
	}
	*p = n == 1
	c.at += 5 - n
	return true
}

// Time decodes a time that is written the usual way.
func (c *Cursor) Time(p *time.Time) bool {
	d := &c.d
	if d.At(c.at) == '"' {
		if v, end := number.ParseTime(d.Base, c.at+1); end > 0 && d.At(end) == '"' {
			*p, c.at = v, end+1
			return true
		}
	}
	return c.retry() && c.Time(p)
}
