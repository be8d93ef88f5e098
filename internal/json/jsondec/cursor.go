package jsondec

import (
	"math"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Cursor is a decoder that generated code drives. The zero value is ready for Begin.
//
// A function that decodes a value reports whether it is done with it. If not, it has either
// declined the value and not moved, or passed a value that holds the error. Whichever it is,
// the caller goes on with Field, or is ReadSlice or End. So only plans ever make an error.
//
// The caller is a user's code, and may be wrong. So no order of calls takes the cursor out of the text or
// the depth below 0, and a target is written only by its own type, or by the plan of its own type.
type Cursor struct {
	d       decoder
	faulted bool // the value before the cursor holds the error, which is not yet placed
}

// Begin starts on data for the pointer v, which is not nil. It returns false to leave the call to Unmarshal.
func (c *Cursor) Begin(data []byte, v any) bool {
	r, p := dialects[0].rootOf(v)
	if r.plan.op != opStruct || !c.BeginCopy(data) {
		return false
	}
	c.d.root = r
	return r.blank(p, len(data)) || c.d.validate()
}

// BeginCopy is Begin for a copy of the target, which the caller drops unless the input is valid.
// The target must have no references to follow and no methods to call. It may need no plan at all.
func (c *Cursor) BeginCopy(data []byte) bool {
	d := &c.d
	d.Load(data, true)
	d.input = data
	d.begin(d.root, 0, 0, 0)
	first, i := d.Peek(0)
	d.cursor = i
	return first == '{'
}

// End ends the call for v, and reports whether the input is valid JSON.
func (c *Cursor) End(v any) (valid bool, err error) {
	d := &c.d
	c.faulted = false
	if err = d.decode(mem.Unbox(v).Data); d.broken {
		err = jsonscan.SyntaxError(d.input)
	}
	d.counted = jsonscan.Position{}
	return !d.broken, err
}

// EndCopy is End after BeginCopy, given a nil pointer of the target's type.
func (c *Cursor) EndCopy(null any) (valid bool, err error) {
	d := &c.d
	if d.cursor == 0 { // nothing is decoded, or the call has ended before
		panic(misfit)
	} else if !d.broken && d.fault.err == nil && d.EndsAt(d.cursor) {
		return true, nil
	}
	d.root, _ = structAt(null)
	return c.End(nil)
}

// Release drops the input, and what has grown too large to keep.
func (c *Cursor) Release() {
	if c.d.input, c.d.cursor = nil, 0; c.d.Release() {
		c.d.forget()
	}
}

// Open enters an object and returns its offset, or declines with -1.
func (c *Cursor) Open() int {
	d, start := &c.d, c.d.cursor
	if d.At(start) != '{' || d.depth >= jsonscan.MaxDepth {
		return -1
	}
	d.depth++
	d.cursor++
	return start
}

// Close is the result for the array or object at start, which has ended.
func (c *Cursor) Close(start int) (done bool) {
	c.faulted = !compat.V2 && c.d.fault.at >= start
	return !c.faulted
}

// leave passes the closing bracket at i, if that is ok and has a partner.
func (c *Cursor) leave(i int, ok bool) { c.d.cursor = c.d.leave(i, ok && c.d.depth > 0) }

// Ahead returns the next n bytes, which may run into the padding, or "" if they could run past it.
func (c *Cursor) Ahead(n int) string {
	if uint(n) > simd.Block { // free, since n is a constant
		return ""
	}
	return mem.String(c.d.Base, c.d.cursor, n)
}

// Pass moves on by n bytes, if the text has them.
func (c *Cursor) Pass(n int) {
	if uint(n) <= uint(c.d.Len-c.d.cursor) {
		c.d.cursor += n
	}
}

const misfit = "jsongen: the code doesn't fit its type; run brisk gen again"

// structAt returns the root of v, which must be a pointer to a plain struct, and its value.
func structAt(v any) (*root, unsafe.Pointer) {
	r, p := dialects[0].rootOf(v)
	if r == nil || r.plan.op != opStruct {
		panic(misfit)
	}
	return r, p
}

// Next moves to the value of the next member that the struct at v has a field for, and returns
// the field's number. At the end of the object it passes that, and returns -1.
// The field numbered guess is tried first; it is 0 only at the start of the object.
func (c *Cursor) Next(v any, guess int) int {
	d := &c.d
	first, i := d.Peek(d.cursor)
	if first == '}' || guess > 0 && first != ',' {
		c.leave(i, first == '}')
		return -1
	} else if guess > 0 {
		_, i = d.Peek(i + 1)
	}
	r, _ := structAt(v)
	t := r.plan
	f := &t.object.fields[guess]
	if f.leads(d.Base, i) {
		_, d.cursor = d.Peek(i + f.width)
		return guess
	}
	if f, i = d.member(i, t.object); f == nil {
		c.leave(i, d.At(i) == '}')
		return -1
	}
	_, d.cursor = d.Peek(i)
	return mem.Distance(unsafe.Pointer(&t.object.fields[0]), unsafe.Pointer(f)) / int(unsafe.Sizeof(*f))
}

// Field decodes the value at the cursor into the field numbered n of the struct at v, by its plan.
func (c *Cursor) Field(v any, n int) {
	d, start := &c.d, c.d.cursor
	r, p := structAt(v)
	if p == nil {
		panic(misfit)
	}
	t := r.plan
	f := &t.object.members()[n]
	switch {
	case c.faulted:
		c.faulted, start = false, 0
	case f.op == opRoundabout:
		d.cursor = d.roundabout(start, p, t, f)
	default:
		d.cursor = d.value(start, unsafe.Add(p, f.offset), f.plan)
	}
	if !compat.V2 && d.fault.at >= start {
		d.place(t, f)
	}
}

// Null passes null if that comes next, and otherwise any white space.
func (c *Cursor) Null() bool {
	d := &c.d
	if _, d.cursor = d.Peek(d.cursor); mem.Load32(d.Base, d.cursor) != jsonscan.Null {
		return false
	}
	d.cursor += len("null")
	return true
}

// String decodes a string.
func (c *Cursor) String(p *string) bool {
	d, i := &c.d, c.d.cursor
	if d.At(i) != '"' {
		return false
	}
	if j := d.Stop(i + 1); d.At(j) == '"' && j-i-1 <= mem.ShortString && d.memory.FitsShort() {
		*p, d.cursor = d.memory.Short(unsafe.Add(d.Base, i+1), j-i-1), j+1
	} else {
		*p, d.cursor = d.str(i)
	}
	return true
}

// The generic functions here only convert. They are compiled with the user's package, where little could be inlined.

// ReadString is String for any string type.
func ReadString[T ~string](c *Cursor, p *T) bool { return c.String((*string)(unsafe.Pointer(p))) }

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

func (c *Cursor) integer(p unsafe.Pointer, size uintptr, signed bool) bool {
	d, i := &c.d, c.d.cursor
	sign, most := uint64(0), uint64(math.MaxUint64)>>((64-8*size)&63)
	if signed {
		if most >>= 1; d.At(i) == '-' {
			i, sign = i+1, ^sign
		}
	}
	v, end := number.ParseUint(d.Base, i)
	if end == 0 || v > most-sign || number.Continues(d.At(end)) {
		return false
	}
	storeInteger(p, int(size), v^sign-sign)
	d.cursor = end
	return true
}

func (c *Cursor) float(p unsafe.Pointer, size uintptr) bool {
	d := &c.d
	if size == 8 {
		if v, end := number.ParseFloat(d.Base, d.cursor); end > 0 {
			*(*float64)(p), d.cursor = v, end
			return true
		}
	} else if v, end := number.ParseFloat32(d.Base, d.cursor); end > 0 {
		*(*float32)(p), d.cursor = v, end
		return true
	}
	return false
}

// boolean has no branch on the value, which is often as likely true as false.
func (c *Cursor) boolean(p *bool) bool {
	w := mem.Load64(c.d.Base, c.d.cursor)
	n := int(w >> 4 & 1) // 1 for t, 0 for f
	if w<<(uint(24+8*n)&63) != boolWords[n] {
		return false
	}
	*p = n == 1
	c.d.cursor += 5 - n
	return true
}

// Time decodes a time that is written the usual way.
func (c *Cursor) Time(p *time.Time) bool {
	d := &c.d
	if d.At(d.cursor) != '"' {
		return false
	}
	v, end := number.ParseTime(d.Base, d.cursor+1)
	if end == 0 || d.At(end) != '"' {
		return false
	}
	*p, d.cursor = v, end+1
	return true
}

// ReadSlice decodes an array into a slice that has no room, each element by read(arg, element).
func ReadSlice[S ~[]E, E, A any](c *Cursor, p *S, arg A, read func(A, *E) bool) bool {
	return c.slice(p, func(element unsafe.Pointer) bool { return read(arg, (*E)(element)) })
}

func (c *Cursor) slice(v any, read func(element unsafe.Pointer) bool) bool {
	d, start := &c.d, c.d.cursor
	r, p := dialects[0].rootOf(v)
	t, h := r.plan, (*mem.Slice)(p)
	if d.At(start) != '[' || t.op != opSlice || h.Cap > 0 || d.depth >= jsonscan.MaxDepth || t.elem.size == 0 {
		return false
	}
	next, i := d.Peek(start + 1)
	if next == ']' {
		*h, d.cursor = mem.EmptySlice(), i+1
		return true
	}
	d.depth++
	s := d.slabs.Idle(t.slab)
	data, room := d.slabs.Open(s)
	for n := 0; ; _, i = d.Peek(i + 1) {
		if n == room {
			data, room = d.slabs.Grow(s, data, n)
		}
		element := unsafe.Add(data, n*t.elem.size)
		if d.cursor, n = i, n+1; !read(element) && !c.faulted {
			d.cursor = d.value(d.cursor, element, t.elem)
		}
		c.faulted = false
		if next, i = d.Peek(d.cursor); next != ',' {
			*h = mem.Slice{Data: s.Close(data, n), Len: n, Cap: n}
			c.leave(i, next == ']')
			return c.Close(start)
		}
	}
}
