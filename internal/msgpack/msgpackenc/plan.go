package msgpackenc

import (
	"reflect"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
)

// An op is a way to write a value.
type op uint8

const (
	opFail op = iota
	opBool
	opInt8
	opInt16
	opInt32
	opInt64
	opUint8
	opUint16
	opUint32
	opUint64
	opFloat32
	opFloat64
	opString
	opTime
	opStruct
	opSlice
	opPointer
	opStringMap
	opAnyMap
	opMap
	opAny
	opInterface
	opBytes
	opByteArray
	opArray
	opOptional
	opWrapper
	opNumber
	opMasked
	opMethod
	opAwkward // only of a field: it lies behind an embedded pointer, has a long name, or is required and no scalar
)

// A plan says how to write one type. It never changes once it is compiled.
type plan struct {
	op     op
	size   int
	elem   *plan
	offset int // of elem, in an Optional or a wrapper
	length int // of an array
	object
	table  *table
	method *method
	typ    mem.Type
	err    error // for opFail
}

// A style is a way to write structs, with the plans that were compiled for it.
type style struct {
	arrays bool
	roots  mem.TypeCache[root]
	plans  map[reflect.Type]*plan // under compiling
}

var (
	asMaps    style
	asArrays  style
	compiling sync.Mutex
)

func init() { asArrays.arrays = true } // a literal would put the empty cache into the binary

var simpleOps = map[msgpacktype.Kind]op{
	msgpacktype.Bool: opBool, msgpacktype.Float32: opFloat32, msgpacktype.Float64: opFloat64,
	msgpacktype.String: opString, msgpacktype.Time: opTime, msgpacktype.Number: opNumber,
	msgpacktype.JSON: opBytes, msgpacktype.Bytes: opBytes, msgpacktype.ByteArray: opByteArray,
	msgpacktype.Slice: opSlice, msgpacktype.Array: opArray, msgpacktype.Map: opMap, msgpacktype.Struct: opStruct,
	msgpacktype.Pointer: opPointer, msgpacktype.Interface: opInterface, msgpacktype.Optional: opOptional,
	msgpacktype.Wrapper: opWrapper, msgpacktype.Masked: opMasked,
}

func opOf(t reflect.Type, d *msgpacktype.Type) op {
	widths := map[uintptr]op{1: 0, 2: 1, 4: 2, 8: 3}
	switch {
	case d.Methods.Writer() != 0:
		return opMethod
	case d.Kind == msgpacktype.Int:
		return opInt8 + widths[t.Size()]
	case d.Kind == msgpacktype.Uint:
		return opUint8 + widths[t.Size()]
	case d.Kind == msgpacktype.Interface && t.NumMethod() == 0:
		return opAny
	case d.Kind == msgpacktype.Map && t.ConvertibleTo(reflect.TypeFor[map[string]string]()):
		return opStringMap
	case d.Kind == msgpacktype.Map && t.ConvertibleTo(reflect.TypeFor[map[string]any]()):
		return opAnyMap
	}
	return simpleOps[d.Kind]
}

// planOf compiles t under compiling. Of a plan that is still being compiled, op and size are set.
func (s *style) planOf(t reflect.Type) *plan {
	if p := s.plans[t]; p != nil {
		return p
	}
	d := msgpacktype.Of(t)
	p := &plan{op: opOf(t, &d), size: int(t.Size()), offset: d.Offset, typ: mem.TypeOf(t), err: d.Err}
	if s.plans == nil {
		s.plans = map[reflect.Type]*plan{}
	}
	s.plans[t] = p
	switch p.op {
	case opMethod:
		p.method = methodOf(p.typ, d.Methods)
		return p
	case opStruct:
		s.compileStruct(p, &d)
	case opMap, opStringMap, opAnyMap:
		p.table = s.tableOf(t)
	case opArray, opByteArray:
		p.length = t.Len()
	}
	if d.Elem != nil {
		p.elem = s.planOf(d.Elem)
	}
	return p
}

// check returns the error of the first unsupported type within p.
func (p *plan) check(seen map[*plan]bool) error {
	if p == nil || seen[p] {
		return nil
	}
	seen[p] = true
	if p.op == opFail {
		return p.err
	}
	for i := range p.fields {
		if err := p.fields[i].plan.check(seen); err != nil {
			return inField(err, p, &p.fields[i])
		}
	}
	if p.table != nil {
		if err := p.table.key.check(seen); err != nil {
			return err
		}
	}
	return p.elem.check(seen)
}
