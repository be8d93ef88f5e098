// Package msgpackdec decodes MessagePack into Go values.
//
// Each type is compiled once into a plan. Plans write values through raw pointers, which is safe
// because their offsets come from reflection. There are two ways to read. The general one, in
// value, checks every bound and knows every form. The loops over fields and elements take short
// cuts for the usual forms, which check only that they start before decoder.safe.
//
// A decoder's methods take an offset in the input and return the next one, or else failed.
package msgpackdec

import (
	"fmt"
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	failed = -1
	// margin is the most that the short cuts read from where they start: a key, then a short string.
	margin = patternBytes + 8 + mem.ShortString
	// maxCopied is the size up to which input is copied to where a margin follows it. Longer input
	// is read in place, and its last few values in the general way.
	maxCopied = 2048
)

// Options say how to decode. SetLimits must have been called, and they must not change once used.
type Options struct {
	given, limits                     brisk.Limits // the second with the defaults filled in
	RejectUnknownFields, SharedBlocks bool
	// Extension makes what an interface gets for an extension other than a timestamp.
	// It must copy the payload. Its error blames the input, unless it wraps ErrNoReader.
	Extension func(code int8, payload []byte) (any, error)
}

// SetLimits sets the limits, or their defaults.
func (o *Options) SetLimits(l brisk.Limits) {
	o.given, o.limits = l, brisk.Limits{
		MaxBytes:    limit.Within(l.MaxBytes, math.MaxInt),
		MaxDepth:    limit.Within(l.MaxDepth, wire.MaxDepth),
		MaxElements: limit.Within(l.MaxElements, wire.Unlimited),
	}
}

// Limits returns what SetLimits was given.
func (o *Options) Limits() brisk.Limits { return o.given }

// A decoder is the state of one call, and the memory that it passes on to the next.
type decoder struct {
	base unsafe.Pointer // of data, or of its copy
	safe uint           // margin bytes can be read at any offset below it
	data []byte
	// depth and elements are what the limits have left. Every element takes a byte of its own,
	// so the input's length is a limit too, which the lengths it claims can't get around.
	depth, elements int
	spent           uint64 // bytes allocated on the strength of such claims
	hops            int    // open pointers that the target had in interfaces
	ignoreMsgp      bool   // within a value that UnmarshalMsg can't read

	options *Options
	memory  mem.Allocator
	slabs   mem.Slabs
	seen    []bool // for each required field of each open struct
	scanner wire.Scanner
	fault   fault
	copy    [maxCopied + margin]byte
}

var decoders = sync.Pool{New: func() any {
	d := new(decoder)
	d.base = unsafe.Pointer(&d.copy)
	return d
}}

// Target checks that v points to something to decode into.
func Target(v any) error {
	if value := reflect.ValueOf(v); value.Kind() != reflect.Pointer {
		return fmt.Errorf("msgpack: can't decode into %T, which is not a pointer", v)
	} else if value.IsNil() {
		return fmt.Errorf("msgpack: can't decode into a nil %T", v)
	}
	return nil
}

// recentTarget is the part of targetOf that inlines. It may return a nil pointer with a plan.
func recentTarget(v any) (unsafe.Pointer, *plan) {
	if t := targets.Find(mem.Unbox(v).Type); t != nil {
		return mem.Unbox(v).Data, *t
	}
	return nil, nil
}

// targetOf returns where v points and the plan for that, unless v is no pointer or a nil one.
func targetOf(v any) (unsafe.Pointer, *plan) {
	words := mem.Unbox(v)
	if words.Data == nil {
		return nil, nil
	}
	t := targets.Find(words.Type)
	if t == nil {
		t = targets.Load(v, compileTarget)
	}
	return words.Data, *t
}

// Unmarshal decodes the one value in data. An error that the input is to blame for is an *Error.
func (o *Options) Unmarshal(data []byte, v any) error {
	p, t := recentTarget(v)
	if t == nil || p == nil {
		if p, t = targetOf(v); t == nil {
			return Target(v)
		}
	}
	if len(data) > o.limits.MaxBytes {
		return o.tooLong()
	}
	if t.flat && !o.SharedBlocks && o.limits.MaxElements >= wire.MaxFixCount && t.readFlat(data, p) {
		return nil
	}
	d := decoders.Get().(*decoder)
	d.start(o, data)
	var end int
	if t.op == opStruct {
		end = d.object(0, p, t)
	} else {
		end = d.value(0, p, t)
	}
	var err error
	if end != len(data) {
		err = d.explain()
	}
	d.release()
	return err
}

func (d *decoder) start(o *Options, data []byte) {
	if d.options != o {
		d.options = o
		d.memory.Share(o.SharedBlocks)
		d.slabs.Share(o.SharedBlocks)
	}
	n := len(data)
	d.data, d.depth, d.elements, d.spent = data, o.limits.MaxDepth, min(n, o.limits.MaxElements), 0
	if n > maxCopied {
		d.base, d.safe = mem.BytesData(data), uint(n-margin)
		return
	}
	// A short cut may read a number that the input cuts off. It mustn't get another message's bytes.
	d.safe = uint(n)
	copy(d.copy[:], data)
	*(*[patternBytes + 16]byte)(unsafe.Add(d.base, n)) = [patternBytes + 16]byte{}
}

func (d *decoder) release() {
	if scratch := d.slabs.Release(); mem.Oversized(scratch, 0) {
		d.slabs.Forget()
	}
	d.memory.Release()
	if d.base != unsafe.Pointer(&d.copy) { // a store would cost a write barrier
		d.base = unsafe.Pointer(&d.copy)
	}
	d.data = nil
	decoders.Put(d)
}

// header reads the header at i, if it starts an array or a map as fix says, and opens that.
// Otherwise n is negative, and end is failed if there is an error.
func (d *decoder) header(i int, fix byte) (n, end int) {
	if n := d.shortHeader(i, fix); n >= 0 {
		return n, i + 1
	}
	t := wire.Next(d.data, i)
	switch {
	case fix == wire.FixMap && t.Kind != wire.Map, fix == wire.FixArray && t.Kind != wire.Array:
		return -1, i
	case t.Bits > uint64(d.elements) || d.depth == 0:
		return -1, d.malformed()
	}
	d.depth--
	d.elements -= int(t.Bits)
	return int(t.Bits), t.End
}

// shortHeader is header for one of a single byte, and otherwise returns -1.
func (d *decoder) shortHeader(i int, fix byte) int {
	if uint(i) < d.safe {
		if n := int(mem.Load8(d.base, i) - fix); n <= wire.MaxFixCount && n <= d.elements && d.depth > 0 {
			d.depth--
			d.elements -= n
			return n
		}
	}
	return -1
}

// leave closes an array or a map, and passes end on.
func (d *decoder) leave(end int) int {
	d.depth++
	return end
}

// afford returns for how many of n values of the given size to allocate before they are read.
// A value of one byte may stand for a large struct, so a false claim could otherwise cost a lot.
func (d *decoder) afford(n, size int) int {
	const perByte, always = 32, 64 << 10
	if cost := uint64(n) * uint64(size); d.spent+cost <= always+perByte*uint64(len(d.data)) {
		d.spent += cost
		return n
	}
	return 1
}

// skip passes over the value at i.
func (d *decoder) skip(i int) int {
	d.scanner.Start(i, d.depth, d.elements)
	if d.scanner.Scan(d.data) != nil {
		return d.malformed()
	}
	d.elements = d.scanner.Elements
	return d.scanner.Pos
}
