package jsondec

import (
	"fmt"
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file compiles types to plans. A plan is made once for each type and planSet, under one lock,
// and is only read afterwards. So decoders on any number of goroutines share it.

// A plan is what reflection found out about one type.
type plan struct {
	op      op
	class   schema.Class
	inRuns  bool // see elements
	size    int
	max     uint64       // of an integer
	length  int          // of an array; for an Optional, the offset of its value
	elem    *plan        // of what it holds or points to; for opQuoted, of the type without the option
	slab    *mem.Element // of a slice's or map's elements
	object  *structPlan  // of a struct
	mapPlan *mapPlan     // of a map
	typ     mem.Type

	// Each of the rest serves one or two ops.
	methods       mem.Methods       // of opUnmarshaler
	readText      schema.TextReader // of opText
	wrapperStruct *mem.Type         // see viaStandard
	traits        schema.Traits     // of a type that is left to the standard library, and has no method
	form          *schema.Form
	union         *union
	err           error                                                  // of opInvalid
	decode        func(d *decoder, i int, p unsafe.Pointer, t *plan) int // of opFunc, for a value other than null
	loose         *loosePlan
}

// A mode is what decoding depends on besides the type.
type mode uint8

const (
	// noMethods marks the places where Go 1.26 doesn't look for methods: an unnamed type
	// that no pointer leads to, and the target of a named pointer type.
	noMethods mode = 1 << iota
	quoted         // a field with the string option
	// The keys of maps have their own rules for choosing a method.
	asText
	asUnmarshaler
	asUnionPayload // a union whose name lies beside it
)

// A fieldOverrides is what a tag or a union changes about the core of a value; see schema.Core.
type fieldOverrides struct {
	form    schema.Form
	variant *schema.Case // whose name the object holds
}

// A planKey is all that a plan depends on within a planSet.
type planKey struct {
	t reflect.Type
	mode
	fieldOverrides
}

// A planSet is a way to match names to fields, with the plans that were made for it.
type planSet struct {
	roots mem.TypeCache[root]
	plans map[planKey]*plan
	v2    *PlansV2 // that the set belongs to, if any
}

// planSets has each at the index of the flag that asks for it.
var planSets [ExactCase + 1]planSet

func (set *planSet) is(f Flags) bool { return set == &planSets[f] }

// compiling guards the making of plans, which refer to each other. None changes once a root has published it.
var compiling sync.Mutex

// methodsIf returns the mode for a place where Go 1.26 looks for methods only if wanted.
func methodsIf(wanted bool) mode {
	if wanted || compat.V2 {
		return 0
	}
	return noMethods
}

// memberMode is the mode of a field or an element of type t.
func memberMode(t reflect.Type) mode {
	return methodsIf(t.Name() != "" || t.Kind() != reflect.Struct)
}

// targetMode is the mode of what the pointer type t points to.
func targetMode(t reflect.Type) mode { return methodsIf(t.Name() == "") }

// compile returns the plan of t. The plan is listed before its parts are compiled, so that a recursive type finds it.
// So a part's plan may be unfinished when this returns: only its op, class and size can be relied on.
func (set *planSet) compile(t reflect.Type, m mode, l fieldOverrides) *plan {
	if set.v2 != nil {
		return set.v2.compile(t, m)
	}
	key := planKey{t, m, l}
	if p := set.plans[key]; p != nil {
		return p
	}
	if set.plans == nil {
		set.plans = map[planKey]*plan{}
	}
	p := &plan{op: opFor(t, m), class: schema.ClassOf(t), size: int(t.Size()), typ: mem.TypeOf(t)}
	set.plans[key] = p
	if l.form.Kind != schema.Usual && schema.ElemOf(t) == nil {
		p.op, p.form = opTimeInForm, &l.form
	}
	switch p.op {
	case opInteger:
		p.max = math.MaxUint64 >> (64 - t.Bits())
		if p.class == schema.Int {
			p.max >>= 1
		}
	case opStruct:
		set.compileStruct(p, l.variant)
	case opArray:
		p.length, p.elem = t.Len(), set.compile(t.Elem(), memberMode(t.Elem()), l)
	case opSlice, opBytes:
		p.elem, p.slab = set.compile(t.Elem(), memberMode(t.Elem()), l), slabOf(t.Elem())
	case opMap:
		set.compileMap(p, l)
	case opStringMap, opAnyMap, opWordMap, opRawMap:
		p.elem = set.compile(t.Elem(), 0, l)
	case opPointer:
		p.elem = set.compile(t.Elem(), targetMode(t), l)
	case opOptional:
		elem, offset, _ := schema.OptionalOf(t)
		p.length, p.elem = offset, set.compile(elem, 0, l)
	case opUnion:
		p.union = set.compileUnion(schema.UnionOf(t), m&asUnionPayload != 0)
	case opQuoted:
		if compat.V2 && t.Kind() == reflect.Pointer {
			p.elem = set.compile(t.Elem(), quoted, l)
		} else {
			p.elem = set.compile(t, m&^quoted, l)
		}
	case opUnmarshaler:
		p.methods = mem.MethodsOf[compat.Unmarshaler](p.typ)
	case opText:
		p.readText = schema.TextReaderOf(p.typ)
	case opStandard:
		p.compileForStandard(m, l)
	}
	p.inRuns = fitsRuns(p)
	return p
}

// compileForStandard finishes the plan of a type that only the standard library can decode.
func (p *plan) compileForStandard(m mode, l fieldOverrides) {
	hasMethod := schema.Has(p.typ.Type, compat.UnmarshalerFrom)
	if !hasMethod || m&quoted != 0 {
		p.wrapperStruct = new(mem.TypeOf(compat.WrapperStruct(p.typ.Type, m&quoted != 0)))
	}
	if hasMethod {
		return
	}
	p.traits = schema.TraitsOf(p.typ.Type)
	if l.form.Kind != schema.Usual {
		p.traits |= schema.OptedIn
	}
	if err := schema.CheckForeign(p.typ.Type, p.traits); err != nil {
		p.invalid(err)
	}
}

func (p *plan) invalid(err error) { p.op, p.err = opInvalid, fmt.Errorf("json: %w", err) }

func slabOf(t reflect.Type) *mem.Element { return mem.ElementOf(t, exposed(t)) }

// exposed reports whether decoding a value of type t may give a user's method an address within it.
func exposed(t reflect.Type) bool {
	for part, enter := range schema.Walk(t) {
		switch op := opFor(part, 0); {
		case op == opArray || op == opOptional:
			enter(schema.ElemOf(part))
		case op == opStruct:
			enter(schema.Resolve(part, schema.JSON).InlineTypes()...)
		case op.callsUser():
			return true
		}
	}
	return false
}

// nilable reports whether null may clear a value whose op can't decode it otherwise.
func (p *plan) nilable() bool {
	return p.typ.Type.Kind() == reflect.Map || p.typ.Type.Kind() == reflect.Slice
}

func (o op) callsUser() bool { return o == opUnmarshaler || o == opText || o == opStandard }
