package jsondec

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// An op says how to decode one Go type.
type op uint8

// The assembly relies on the order of the first five.
const (
	opString op = iota
	opInteger
	opFloat64
	opFloat32
	opBool
	opStruct
	opSlice
	opPointer
	opAny
	opArray
	opBytes
	opMap
	opStringMap // map[string]string
	opAnyMap    // map[string]any
	opWordMap   // a map from strings to 64-bit numbers
	opInterface // one with methods
	opTime
	opRaw
	opNumber
	opQuoted        // a field with the string option
	opUnmarshaler   // by UnmarshalJSON
	opText          // by UnmarshalText
	opStandard      // by the standard library
	opSlowField     // a field that is watched or behind embedded pointers; no plan has this op
	opTrackedStruct // a struct with watched fields
	opOptional
	opFormed // a time or duration in the form that a tag gives
	opUnion
	opInvalid // a type with a malformed tag
	opUnsupported
)

// A plan is what reflection found out about one type.
type plan struct {
	op     op
	class  schema.Class
	inRuns bool // see elements
	size   int
	max    uint64 // of an integer
	length int    // of an array; for an Optional, the offset of its value
	elem   *plan
	slab   *mem.Element // of a slice's or map's elements
	object *structPlan  // of a struct
	table  *table       // of a map
	typ    mem.Type

	methods mem.Methods
	carrier *mem.Type     // see foreign
	traits  schema.Traits // of a foreign type with no method
	form    *schema.Form
	union   *union
	err     error // of opInvalid
}

// A mode is what decoding depends on besides the type.
type mode uint8

const (
	// noMethods marks the places where Go 1.26 doesn't look for methods: an unnamed type
	// that no pointer leads to, and the target of a named pointer type.
	noMethods mode = 1 << iota
	quoted
	// The keys of maps have their own rules for choosing a method.
	asText
	asUnmarshaler
	asPayload // a union whose name lies beside it
)

// A lens is what a tag or a union changes about the core of a value; see schema.Core.
type lens struct {
	form    schema.Form
	variant *schema.Case // whose name the object holds
}

type planKey struct {
	t reflect.Type
	mode
	lens
}

// A dialect is a way to match names to fields, with the plans that were made for it.
type dialect struct {
	roots mem.TypeCache[root]
	plans map[planKey]*plan
}

// dialects has each at the index of the flag that asks for it.
var dialects [UniqueKeys + 1]dialect

func (y *dialect) is(f Flags) bool { return y == &dialects[f] }

// compiling guards the making of plans, which refer to each other. None changes once a root has published it.
var compiling sync.Mutex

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

func (y *dialect) compile(t reflect.Type, m mode, l lens) *plan {
	key := planKey{t, m, l}
	if p := y.plans[key]; p != nil {
		return p
	}
	if y.plans == nil {
		y.plans = map[planKey]*plan{}
	}
	p := &plan{op: opFor(t, m), class: schema.ClassOf(t), size: int(t.Size()), typ: mem.TypeOf(t)}
	y.plans[key] = p
	if l.form.Kind != schema.Usual && schema.ElemOf(t) == nil {
		p.op, p.form = opFormed, &l.form
	}
	switch p.op {
	case opInteger:
		if p.max = math.MaxUint64 >> (64 - t.Bits()); p.class == schema.Int {
			p.max >>= 1
		}
	case opStruct:
		y.compileStruct(p, l.variant)
	case opArray:
		p.length, p.elem = t.Len(), y.compile(t.Elem(), memberMode(t.Elem()), l)
	case opSlice, opBytes:
		p.elem, p.slab = y.compile(t.Elem(), memberMode(t.Elem()), l), slabOf(t.Elem())
	case opMap:
		y.compileTable(p, l)
	case opStringMap, opAnyMap, opWordMap:
		p.elem = y.compile(t.Elem(), 0, l)
	case opPointer:
		p.elem = y.compile(t.Elem(), targetMode(t), l)
	case opOptional:
		elem, offset, _ := schema.OptionalOf(t)
		p.length, p.elem = offset, y.compile(elem, 0, l)
	case opUnion:
		p.union = y.compileUnion(schema.UnionOf(t), m&asPayload != 0)
	case opQuoted:
		if compat.V2 && t.Kind() == reflect.Pointer {
			p.elem = y.compile(t.Elem(), quoted, l)
		} else {
			p.elem = y.compile(t, m&^quoted, l)
		}
	case opUnmarshaler:
		p.methods = mem.MethodsOf[json.Unmarshaler](p.typ)
	case opText:
		p.methods = mem.MethodsOf[encoding.TextUnmarshaler](p.typ)
	case opStandard:
		p.compileForeign(m, l)
	}
	p.inRuns = fitsRuns(p)
	return p
}

func (p *plan) compileForeign(m mode, l lens) {
	p.carrier = new(mem.TypeOf(compat.Carrier(p.typ.Type, m&quoted != 0)))
	if schema.Has(p.typ.Type, compat.UnmarshalerFrom) {
		return
	}
	if p.traits = schema.TraitsOf(p.typ.Type); l.form.Kind != schema.Usual {
		p.traits |= schema.OptedIn
	}
	if err := schema.CheckForeign(p.typ.Type, p.traits); err != nil {
		p.invalid(err)
	}
}

func (p *plan) invalid(err error) { p.op, p.err = opInvalid, fmt.Errorf("json: %w", err) }

func opFor(t reflect.Type, m mode) op {
	if m&quoted != 0 {
		plain := opFor(t, m&^quoted)
		if takesQuotes(t, plain) {
			return opQuoted
		}
		return plain
	}
	switch methods := m&noMethods == 0; {
	case m&asText != 0:
		return opText
	case m&asUnmarshaler != 0:
		return opUnmarshaler
	case t == schema.Number:
		return opNumber
	case schema.IsOptional(t):
		return opOptional
	case !methods:
	case t == schema.Time:
		return opTime
	case t == schema.RawMessage:
		return opRaw
	case schema.Has(t, compat.UnmarshalerFrom):
		return opStandard
	case schema.Has(t, schema.JSONUnmarshaler):
		return opUnmarshaler
	case schema.Has(t, schema.TextUnmarshaler):
		return opText
	}
	return opForKind(t)
}

// takesQuotes reports whether the string option has an effect on t, whose op is otherwise plain.
func takesQuotes(t reflect.Type, plain op) bool {
	if !compat.V2 {
		return schema.ClassOf(schema.Indirect(t)) != schema.Other
	}
	if plain == opPointer {
		return t.Elem().Kind() != reflect.Pointer && t.Elem().Kind() != reflect.Interface
	}
	return plain == opNumber || plain == opForKind(t) && schema.ClassOf(t) != schema.Other
}

func opForKind(t reflect.Type) op {
	switch t.Kind() {
	case reflect.String:
		return opString
	case reflect.Bool:
		return opBool
	case reflect.Float64:
		return opFloat64
	case reflect.Float32:
		return opFloat32
	case reflect.Array:
		return opArray
	case reflect.Map:
		return opForMap(t)
	case reflect.Pointer:
		return opPointer
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return opBytes
		}
		return opSlice
	case reflect.Interface:
		if schema.UnionOf(t) != nil {
			return opUnion
		} else if t.NumMethod() == 0 {
			return opAny
		}
		return opInterface
	case reflect.Struct:
		if compat.V2 && schema.Resolve(t, schema.JSON).Foreign() {
			return opStandard
		}
		return opStruct
	}
	if schema.ClassOf(t) != schema.Other {
		return opInteger
	}
	return opUnsupported
}

func slabOf(t reflect.Type) *mem.Element { return mem.ElementOf(t, exposed(t)) }

// exposed reports whether decoding a value of type t may give a user's method an address within it.
func exposed(t reflect.Type) bool {
	switch op := opFor(t, 0); op {
	case opArray, opOptional:
		return exposed(schema.ElemOf(t))
	case opStruct:
		for _, f := range schema.Resolve(t, schema.JSON).Fields {
			if len(f.Via) == 0 && exposed(f.Type) {
				return true
			}
		}
		return false
	default:
		return op.callsUser()
	}
}

// nilable reports whether null may clear a value whose op can't decode it otherwise.
func (p *plan) nilable() bool {
	return p.typ.Type.Kind() == reflect.Map || p.typ.Type.Kind() == reflect.Slice
}

func (o op) callsUser() bool { return o == opUnmarshaler || o == opText || o == opStandard }
