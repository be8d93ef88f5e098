package jsondec

import (
	"math"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// compile is planSet.compile for encoding/json/v2. The mode noMethods marks the key of a map.
// brisk's tags, unions and types have no effect here.
func (v *PlansV2) compile(t reflect.Type, m mode) *plan {
	key := planKey{t: t, mode: m}
	if p := v.set.plans[key]; p != nil {
		return p
	}
	if v.set.plans == nil {
		v.set.plans = map[planKey]*plan{}
	}
	p := &plan{op: opStandard, class: schema.ClassOf(t), size: int(t.Size()), typ: mem.TypeOf(t)}
	v.set.plans[key] = p

	switch {
	case schema.RegisteredText(t) != nil:
	case t == schema.Time:
		p.op = opTime
	case t == compat.RawMessage:
		p.op = opRaw
	case t == schema.Duration && !v.flags.Has(compat.FormatDurationAsNano), schema.Has(t, compat.UnmarshalerFrom):
	case schema.Has(t, schema.JSONUnmarshaler):
		p.op, p.methods = opUnmarshaler, mem.MethodsOf[compat.Unmarshaler](p.typ)
	case schema.Has(t, schema.TextUnmarshaler):
		p.op, p.readText = opText, schema.TextReaderOf(p.typ)
	case p.class != schema.Other:
		v.compileScalar(p, m)
	default:
		v.compileComposite(p, m)
	}
	p.inRuns = fitsRuns(p)
	return p
}

func (v *PlansV2) compileScalar(p *plan, m mode) {
	t := p.typ.Type
	p.op = opForKind(t)
	switch {
	case p.op == opString || p.op == opBool:
	case m&quoted != 0 || m&noMethods == 0 && v.flags.Has(compat.StringifyNumbers):
		p.op, p.decode, p.elem = opFunc, quotedNumber, v.compile(t, noMethods)
		if p.elem.op == opFloat32 {
			p.decode = quotedFloat32
		}
	case p.op == opInteger:
		p.max = math.MaxUint64 >> (64 - t.Bits())
		if p.class == schema.Int {
			p.max >>= 1
		}
	}
}

// compileComposite leaves the op opStandard to a type that the engine doesn't take.
// The op is set before any part is compiled, as a recursive type's fields copy it.
func (v *PlansV2) compileComposite(p *plan, m mode) {
	switch t := p.typ.Type; {
	case schema.IsBase64InV2(t):
		p.op, p.decode = opFunc, base64Bytes
	case t.Kind() == reflect.Slice:
		p.op = opSlice
		p.elem, p.slab = v.compile(t.Elem(), 0), slabOf(t.Elem())
	case t.Kind() == reflect.Array:
		p.op, p.length = opArray, t.Len()
		p.elem = v.compile(t.Elem(), 0)
	case t.Kind() == reflect.Pointer:
		p.op = opPointer
		p.elem = v.compile(t.Elem(), m&quoted)
	case t.Kind() == reflect.Map && schema.IsPlainKey(t.Key()):
		p.op, p.decode = opFunc, freshMap
		p.elem = v.compileMap(p.typ)
	case t.Kind() == reflect.Struct:
		v.compileStruct(p)
	// With both options, numbers in an interface are read by other rules.
	case t == reflect.TypeFor[any]() && !(v.flags.Has(compat.StringifyNumbers) && v.flags.Has(compat.AllowDuplicateNames)):
		p.op = opAny
	}
}

// compileMap returns the plan for a map that is empty.
func (v *PlansV2) compileMap(typ mem.Type) *plan {
	t := typ.Type
	p := &plan{op: opForMap(t), size: int(t.Size()), typ: typ, elem: v.compile(t.Elem(), 0)}
	if p.op == opMap || p.elem.op == opStandard {
		p.op, p.slab = opMap, slabOf(t.Elem())
		p.mapPlan = &mapPlan{key: v.compile(t.Key(), noMethods), keys: slabOf(t.Key()), Map: mem.MapOf(t)}
	}
	return p
}

func (v *PlansV2) compileStruct(p *plan) {
	s := schema.ResolveV2(p.typ.Type)
	// The standard library judges the tags. An empty object comes to no field, and so to no method.
	if s == nil || compat.StandardV2.Unmarshal([]byte("{}"), p.typ.Pointer(p.typ.New())) != nil {
		return
	}
	rivals := s.LooseNames(v.flags.Has(compat.MatchCaseInsensitiveNames))
	p.op = opStruct
	if len(rivals) > 0 || len(s.CatchAll) > 0 {
		p.op, p.decode, p.loose = opFunc, looseObject, &loosePlan{rivals: rivals}
	}
	p.object = v.set.compileObject(s)
	p.object.owner = p.typ.Type
	if len(s.CatchAll) > 0 {
		rest := &s.CatchAll[0]
		p.loose.rest, p.loose.restOffset = new(mem.TypeOf(rest.Type)), int(rest.Offset)
		if rest.Type != compat.RawMessage {
			p.elem = v.compile(rest.Type.Elem(), 0)
		}
	}
}
