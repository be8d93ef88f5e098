package msgpackdec

import (
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
)

// A plan says how to read one type. It never changes once it is compiled.
type plan struct {
	kind msgpacktype.Kind
	op   op
	flat bool // see isFlat
	size int
	// An integer is in range if it is between these. For a uint64, that is not the whole story.
	min, max  int64
	elem      *plan
	offset    int   // of elem, in an Optional or a wrapper
	length    int   // of an array
	perSecond int64 // how many of a number's units make a second, for a time that may be read from one
	slab      *mem.Element
	object
	table  *table
	method *method
	typ    mem.Type
	err    error // if the kind is Unsupported
}

// An op is the short cut that the loops take for a type. All else goes by the kind, in value.
type op uint8

const (
	opGeneral op = iota
	opBool
	opInteger
	opFloat32
	opFloat64
	opString
	opTime
	opStruct
	opSlice
	opMap
	opBytes
	opAny
	opAwkward // only of a field: it is required, or lies behind an embedded pointer
)

var shortCuts = map[msgpacktype.Kind]op{
	msgpacktype.Bool: opBool, msgpacktype.Int: opInteger, msgpacktype.Uint: opInteger,
	msgpacktype.Float32: opFloat32, msgpacktype.Float64: opFloat64, msgpacktype.String: opString,
	msgpacktype.Time: opTime, msgpacktype.Struct: opStruct, msgpacktype.Slice: opSlice, msgpacktype.Map: opMap,
	msgpacktype.Bytes: opBytes, msgpacktype.JSON: opBytes,
}

var (
	compiling sync.Mutex
	plans     = map[reflect.Type]*plan{}
	// targets holds the plan of T by the type of *T, and nil for a type that is no pointer.
	targets mem.TypeCache[*plan]
)

func compileTarget(t reflect.Type) *plan {
	if t.Kind() != reflect.Pointer {
		return nil
	}
	return compile(t.Elem())
}

func compile(t reflect.Type) *plan {
	compiling.Lock()
	defer compiling.Unlock()
	return planOf(t)
}

// planOf compiles t under compiling. Of a plan that is still being compiled, kind and op are set.
func planOf(t reflect.Type) *plan {
	if p := plans[t]; p != nil {
		return p
	}
	p := new(plan)
	plans[t] = p
	build(p, t, msgpacktype.Of(t))
	if schema.RegisteredText(t) != nil {
		if d := msgpacktype.Unregistered(t); d.Err == nil || d.Methods&msgpacktype.Readers != 0 {
			p.method.unregistered = new(plan)
			build(p.method.unregistered, t, d)
		}
	}
	return p
}

// build makes p the plan of t, which d describes.
func build(p *plan, t reflect.Type, d msgpacktype.Type) {
	*p = plan{kind: d.Kind, size: int(t.Size()), offset: d.Offset, typ: mem.TypeOf(t), err: d.Err}
	if p.method = methodOf(p.typ, &d); p.method == nil {
		p.op = shortCuts[d.Kind]
	} else if !p.method.byKindToo {
		p.kind, p.err = msgpacktype.Unsupported, nil
		return
	}
	switch spare := 64 - 8*p.size; d.Kind {
	case msgpacktype.Int:
		p.min, p.max = int64(math.MinInt64)>>spare, int64(math.MaxInt64)>>spare
	case msgpacktype.Uint:
		p.max = int64(min(uint64(math.MaxUint64)>>spare, math.MaxInt64))
	case msgpacktype.Interface:
		if t.NumMethod() == 0 {
			p.op = opAny
		}
	case msgpacktype.Slice, msgpacktype.Bytes:
		p.slab = mem.ElementOf(d.Elem, false)
	case msgpacktype.Array, msgpacktype.ByteArray:
		p.length = t.Len()
	case msgpacktype.Map:
		p.table = tableOf(t)
	case msgpacktype.Struct:
		p.object = compileObject(&d)
		p.flat = p.isFlat()
	case msgpacktype.Masked:
		p.kind, p.err = msgpacktype.Unsupported, fmt.Errorf("unsupported type %v: it is only for encoding", t)
	}
	if d.Elem != nil {
		p.elem = planOf(d.Elem)
	}
}

// withTimeUnit returns a copy of t, which is or holds times, that reads them from numbers too.
// Their unit is 10^-digits seconds.
func (t *plan) withTimeUnit(digits int) *plan {
	p := *t
	if p.elem != nil {
		p.elem = p.elem.withTimeUnit(digits)
	} else {
		p.perSecond = int64(math.Pow10(digits))
	}
	return &p
}

// check returns the error of the first unsupported type within t. A Masked is passed over,
// since whoever has one means only to encode it.
func (t *plan) check(seen map[*plan]bool) error {
	if t == nil || seen[t] || t.method != nil || schema.IsMasked(t.typ.Type) {
		return nil
	}
	if seen[t] = true; t.err != nil {
		return t.err
	}
	for _, f := range t.members() {
		if err := f.plan.check(seen); err != nil {
			return fmt.Errorf("field %s of %v: %w", t.typ.Type.FieldByIndex(f.info.Index).Name, t.typ.Type, err)
		}
	}
	if t.table != nil {
		if err := t.table.key.check(seen); err != nil {
			return err
		}
	}
	return t.elem.check(seen)
}

// Prewarm compiles t, and reports what in it can't be decoded.
func Prewarm(t reflect.Type) error {
	if err := compile(t).check(map[*plan]bool{}); err != nil {
		return fmt.Errorf("msgpack: %w", err)
	}
	return nil
}
