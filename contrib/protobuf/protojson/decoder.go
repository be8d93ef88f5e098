package protojson

import (
	"cmp"
	"sync"
	"unsafe"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A decoder is the state of one call of Unmarshal, and the memory that it passes on to the next.
//
// Its methods take the offset of a value's first byte, and return the offset after the value. They know
// the usual spellings and judge nothing: for anything else they return declined. A rare spelling of a scalar
// then goes to the official package by itself. What that refuses too is wrong, so the official package
// gets the whole call, and words the error. No part is tried again at each level, so time stays linear.
type decoder struct {
	jsonscan.Text
	memory  mem.Allocator
	slabs   mem.Slabs
	options UnmarshalOptions

	// levels is how many more messages, lists and maps may nest. The official package counts messages in
	// some places and brackets in others. This counts both, and so leaves it the calls that come near its limit.
	levels          int
	mayLackRequired bool
}

const declined = -1

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decode reports whether it has done all of Unmarshal. If not, m may hold anything.
func decode(data []byte, m proto.Message, o *UnmarshalOptions) bool {
	t, p := planOf(m)
	if t == nil {
		return false
	}
	proto.Reset(m)
	// There is no defer: after a panic in a resolver, d is left to the collector.
	d := decoders.Get().(*decoder)
	d.options, d.mayLackRequired = *o, false
	d.levels = cmp.Or(o.RecursionLimit, protowire.DefaultRecursionLimit)
	d.LoadValue(data, true)
	d.Watch(jsonscan.Rules{ValidUTF8: true}, 0, 0)

	_, start := d.Peek(0)
	end := d.message(start, p, t)
	done := end != declined && d.EndsAt(end) && d.Len == len(data) && !d.HasDoubt()
	mayLackRequired := d.mayLackRequired
	d.release()
	return done && (!mayLackRequired || o.AllowPartial || proto.CheckInitialized(m) == nil)
}

func (d *decoder) release() {
	d.options = UnmarshalOptions{}
	oversized := mem.Oversized(d.slabs.Release(), 4*d.Len)
	if d.Release() || oversized {
		d.slabs.Forget()
	}
	decoders.Put(d)
}

// askOfficial has the official package read text into m, and reports whether it could.
func (d *decoder) askOfficial(text []byte, m proto.Message) bool {
	o := official.UnmarshalOptions(d.options)
	o.AllowPartial, o.RecursionLimit = true, d.levels
	d.mayLackRequired = true
	return d.levels > 0 && o.Unmarshal(text, m) == nil
}

// byOfficial has the official package read the value at i into the struct at p.
func (d *decoder) byOfficial(i int, p unsafe.Pointer, t *plan) int {
	end := d.skip(i)
	if end == declined || !d.askOfficial(d.Bytes(i, end), t.At(p)) {
		return declined
	}
	return end
}

// leftovers are the members of one object that are for the official package, each after a comma.
type leftovers []byte

// leave adds to rest the member that starts at i, and has its value at value.
func (d *decoder) leave(rest *leftovers, i, value int) int {
	end := d.skip(value)
	if end != declined {
		*rest = append(append(*rest, ','), d.Bytes(i, end)...)
	}
	return end
}

// readLeftovers has the official package read rest, and sets those fields in the struct at p.
func (d *decoder) readLeftovers(rest leftovers, p unsafe.Pointer, t *plan) bool {
	rest[0] = '{'
	target := t.At(p).ProtoReflect()
	part := target.New()
	if !d.askOfficial(append(rest, '}'), part.Interface()) {
		return false
	}
	part.Range(func(desc protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		target.Set(desc, value)
		return true
	})
	return true
}

// skip passes any value that nests no deeper than is allowed here.
func (d *decoder) skip(i int) int { return d.Skip(i, max(jsonscan.MaxDepth-d.levels, 0)) }

// first enters the array or object at i. It returns the offset of the first element or member, and
// true. If there is none it returns what the methods that read values do.
func (d *decoder) first(i int, opener byte) (_ int, more bool) {
	if d.At(i) != opener {
		return declined, false
	}
	c, i := d.Peek(i + 1)
	if c == jsonscan.CloserOf(opener) {
		return i + 1, false
	}
	return i, true
}

// next is first for what comes after the element or member that ends at i, which may be declined.
func (d *decoder) next(i int, closer byte) (_ int, more bool) {
	if i == declined {
		return declined, false
	}
	c, i := d.Peek(i)
	switch c {
	case ',':
		_, i = d.Peek(i + 1)
		return i, true
	case closer:
		return i + 1, false
	}
	return declined, false
}

// borrow returns the string at i, which lasts until the next is read. After it, mem.ShortString bytes are readable.
func (d *decoder) borrow(i int) (string, int) {
	if d.At(i) != '"' {
		return "", declined
	}
	return d.Borrow(i)
}

// name borrows the name of the member at i, and returns the offset of its value.
func (d *decoder) name(i int) (string, int) {
	if d.At(i) != '"' {
		return "", declined
	}
	name, i := d.Borrow(i)
	if i == declined {
		return "", declined
	}
	c, i := d.Peek(i)
	if c != ':' {
		return "", declined
	}
	_, i = d.Peek(i + 1)
	return name, i
}
