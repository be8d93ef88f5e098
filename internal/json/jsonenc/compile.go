package jsonenc

import (
	"math"
	"math/bits"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// compiling guards every PlanSet's plans, which refer to each other.
var compiling sync.Mutex

// A compiler makes the ops of one plan.
type compiler struct {
	plans   *PlanSet
	ops     []op
	runs    []omittableRun
	pending string         // text that the next op will write
	budget  int            // the most bytes written since a check of capacity
	open    []reflect.Type // the types that are being inlined
	flat    bool           // call the plans of nested values, and inline none
	masked  bool           // the plan is a mask's, so its size must follow the mask's and not the types'
	reach   int            // the greatest depth so far
	// followed says that the next pointer isn't nil, and that its probe has loaded it into the next frame.
	followed bool
	scope
}

// A scope is what the compiler knows about the frame that it is in.
type scope struct {
	frame     int
	depth     int
	aligned   bool // to a word, so probes may read it
	overrides fieldOverrides
}

// planOf returns the one plan for key. While its type is being compiled, that has no ops yet.
func (s *PlanSet) planOf(key planKey) *plan {
	store := s.storeOf(key.overrides.mask)
	p := store.byKey[key]
	if p != nil {
		return p
	}
	p = &plan{typ: mem.TypeOf(key.t), key: key}
	store.byKey[key] = p // before compiling, as a recursive type will ask for it
	p.first, p.reach = s.compile(key, false)
	if addsNoDepth(key.t) {
		p.reach = math.MaxInt32 / 2 // so that every call of it looks for cycles
	}
	return p
}

// addsNoDepth reports whether t is a pointer that can be part of a cycle in which the depth never grows.
func addsNoDepth(t reflect.Type) bool {
	if !compat.V2 || t.Kind() != reflect.Pointer {
		return false
	}
	for t = t.Elem(); schema.IsOptional(t); {
		t = schema.ElemOf(t)
	}
	return isReference(t) || schema.IsMasked(t)
}

// compile returns the ops for key, and the greatest depth within them. If flat, they inline nothing.
func (s *PlanSet) compile(key planKey, flat bool) (first *op, reach int) {
	c := compiler{plans: s, flat: flat, masked: key.overrides.mask != nil, scope: scope{aligned: wordAligned(key.t), overrides: key.overrides}}
	c.value(key.t, 0, key.mode)
	return c.finish(), c.reach
}

// compileMembers returns ops that write a map's members and a closing bracket, given
// a first frame that lists them.
func (s *PlanSet) compileMembers(elem reflect.Type, overrides fieldOverrides, flat bool) (first *op, reach int) {
	// The entry in open makes the value count as nested.
	c := compiler{plans: s, open: []reflect.Type{nil}, flat: flat, masked: overrides.mask != nil, scope: scope{overrides: overrides}}
	c.emit(opMember, 0, nil)
	c.pending = ":"
	c.inFrame(elem, func() { c.value(elem, 0, 0) })
	c.repeat(0, int(unsafe.Sizeof(member{})))
	return c.finish(), c.reach
}

// finish ends the ops, which never move afterwards, and returns the first.
func (c *compiler) finish() *op {
	c.emit(opEnd, 0, nil)
	c.linkRuns()
	return &c.ops[0]
}

func wordAligned(t reflect.Type) bool { return t.Align() >= int(wordSize) }

// maxOpBytes bounds what one op writes without checking capacity itself.
const maxOpBytes = 32 + 1 + number.Room

// emit adds an op that first writes the pending text, and returns its index.
func (c *compiler) emit(code opcode, offset int, aux unsafe.Pointer) int {
	for len(c.pending) > len(op{}.text) {
		c.push(opText, 0, nil)
	}
	return c.push(code, offset, aux)
}

// push adds one op with as much of the pending text as it holds.
// It keeps the invariant that at most opSlack bytes are written between two checks of capacity.
func (c *compiler) push(code opcode, offset int, aux unsafe.Pointer) int {
	c.budget += maxOpBytes
	if c.budget > opSlack {
		c.ops, c.budget = append(c.ops, op{code: opCheck, handler: handlerOf(opCheck)}), maxOpBytes
	}
	o := op{code: code, handler: handlerOf(code), offset: offset, aux: aux, frame: uint8(c.frame * frameSize), depth: uint8(c.depth)}
	o.length = uint8(copy(o.text[:], c.pending))
	c.pending = c.pending[o.length:]
	c.ops = append(c.ops, o)
	return len(c.ops) - 1
}

// flush writes the pending text here, so that a jump to the next op skips it.
func (c *compiler) flush() {
	if c.pending != "" {
		c.emit(opText, 0, nil)
	}
}

// emitFunc emits a call of f with the address at offset.
func (c *compiler) emitFunc(offset int, f encodeFunc) { c.emit(opFunc, offset, unsafe.Pointer(&f)) }

// branch emits an op that may jump over the ops that body emits.
func (c *compiler) branch(code opcode, offset int, aux unsafe.Pointer, body func(at int)) {
	at := c.emit(code, offset, aux)
	budget := c.budget
	body(at)
	c.flush()
	c.ops[at].jump = int32((len(c.ops) - at) * opSize)
	c.budget = max(c.budget, budget)
}

// inFrame compiles body in the next frame, which holds a t.
func (c *compiler) inFrame(t reflect.Type, body func()) {
	outer := c.scope
	c.frame, c.aligned = c.frame+1, wordAligned(t)
	body()
	c.scope = outer
}

// value emits the t that lies at offset in the current frame. A tag's form comes
// first, then the type's own, and last its kind.
func (c *compiler) value(t reflect.Type, offset int, m mode) {
	if c.plans.isV2() {
		c.valueV2(t, offset, m)
		return
	}
	if c.overrides.form.Kind != schema.Usual && schema.ElemOf(t) == nil {
		c.emitFormatted(t, offset, m&quoted != 0)
		return
	}
	if schema.IsOptional(t) {
		c.emitFunc(offset, refuseAbsent)
		c.optional(t, offset, m&addressable)
		return
	}
	f := c.ownFormFunc(t, m)
	if f != nil {
		c.emitFunc(offset, f)
		return
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Pointer, reflect.Slice, reflect.Array:
		c.composite(t, offset, m)
	case reflect.Map:
		c.emitFunc(offset, c.plans.mapFunc(t, c.overrides))
	case reflect.Interface:
		u := schema.UnionOf(t)
		if u != nil {
			c.emitFunc(offset, c.plans.unionFunc(u))
		} else {
			c.iface(t, offset)
		}
	default:
		c.scalar(t, offset, m&quoted != 0)
	}
}

// iface emits an interface that is no union.
func (c *compiler) iface(t reflect.Type, offset int) {
	if t.NumMethod() == 0 {
		c.emit(opAny, offset, nil)
	} else {
		c.emitFunc(offset, interfaceFunc(t))
	}
}

// scalar emits a bool, number or string, inside a string if quoted. Any other kind is an error at run time.
func (c *compiler) scalar(t reflect.Type, offset int, quoted bool) {
	class := schema.ClassOf(t)
	// The opcodes of a class go from 64 bits down, by halves.
	narrowing := opcode(3 - bits.TrailingZeros(uint(t.Size())))
	switch {
	case class == schema.Other:
		c.emitFunc(offset, unsupportedFunc(t))
	case class == schema.String && quoted:
		c.emitFunc(offset, quoteTwice)
	case class == schema.String:
		c.emit(opString, offset, nil)
	case quoted:
		c.pending += `"`
		c.scalar(t, offset, false)
		c.pending += `"`
	case class == schema.Int:
		c.emit(opInt64+narrowing, offset, nil)
	case class == schema.Uint:
		c.emit(opUint64+narrowing, offset, nil)
	case class == schema.Float:
		c.emit(opFloat64+narrowing, offset, unsafe.Pointer(&t))
	default:
		c.emit(opBool, offset, nil)
	}
}

// Inlining stops at these sizes, so that a plan grows with its type and not with all that it leads to.
const (
	maxInlineOps   = 400
	maxInlineDepth = 32
	maxUnrolled    = 4
)

// inlines reports whether the ops of t belong in this plan. A small recursive type is
// inlined a few levels deep, which saves most of its calls.
func (c *compiler) inlines(t reflect.Type) bool {
	size := len(c.ops) + len(c.pending)/len(op{}.text)
	switch {
	case len(c.open) == 0:
		return true
	case c.flat || addsNoDepth(t) || len(c.open) >= maxInlineDepth || c.frame >= maxFrames-1:
		return false
	case t.Kind() != reflect.Struct:
		return true
	case c.masked && c.overrides.mask == nil:
		return false
	case slices.Contains(c.open, t):
		return size < maxInlineOps/4
	}
	return size < maxInlineOps
}

// composite emits a struct, pointer, slice or array: in line, or as a call of its own plan.
func (c *compiler) composite(t reflect.Type, offset int, m mode) {
	if !c.inlines(t) {
		c.emit(opCall, offset, unsafe.Pointer(c.plans.planOf(planKey{t, m, c.overrides})))
		return
	}
	c.open = append(c.open, t)
	depth := c.depth
	if countsAsDepth(t) {
		c.depth++
	}
	c.reach = max(c.reach, depth+1)
	switch t.Kind() {
	case reflect.Struct:
		c.object(t, offset, m&addressable)
	case reflect.Pointer:
		c.pointer(t, offset, m)
	case reflect.Slice:
		code := opSlice
		if c.plans.options&NilAsEmpty != 0 {
			code = opList
		}
		c.branch(code, offset, nil, func(at int) { c.loop(at, t.Elem(), addressable) })
	default:
		c.array(t, offset, m&addressable)
	}
	c.depth, c.open = depth, c.open[:len(c.open)-1]
}

// pointer emits a pointer and its target.
func (c *compiler) pointer(t reflect.Type, offset int, m mode) {
	target := func(int) {
		c.inFrame(t.Elem(), func() { c.value(t.Elem(), 0, targetMode(t, m)) })
	}
	if c.followed {
		c.followed = false
		target(0)
	} else {
		c.branch(opPointer, offset, nil, target)
	}
}

// countsAsDepth follows the toolchain: Go 1.26 counts pointers and slices, and Go 1.27 what opens a bracket.
func countsAsDepth(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || (t.Kind() == reflect.Pointer) != compat.V2
}

// targetMode is the mode of what a pointer of the type t and the mode m points to.
func targetMode(t reflect.Type, m mode) mode {
	target := addressable
	if !compat.V2 && t.NumMethod() > 0 && schema.HasCodecMethods(t.Elem()) {
		target |= behindPointerType
	}
	if t.Elem().Kind() != reflect.Pointer && (compat.V2 || t.Name() == "") {
		target |= m & quoted
	}
	return target
}

// array unrolls a short array, and loops over any other.
func (c *compiler) array(t reflect.Type, offset int, m mode) {
	size := int(t.Elem().Size())
	if size == 0 {
		offset = 0 // such a value may lie at the very end of its frame
	}
	if t.Len() > maxUnrolled || t.Len() > 1 && schema.ClassOf(t.Elem()) == schema.Other {
		c.loop(c.emit(opArray, offset, unsafe.Pointer(new(t.Len()))), t.Elem(), m)
		return
	}
	c.pending += "["
	for i := range t.Len() {
		if i > 0 {
			c.pending += ","
		}
		c.value(t.Elem(), offset+i*size, m)
	}
	c.pending += "]"
}

// loop emits the elements of the slice or array that the op at opens.
func (c *compiler) loop(at int, elem reflect.Type, m mode) {
	c.inFrame(elem, func() {
		c.value(elem, 0, m)
		c.repeat(at+1, int(elem.Size()))
	})
}

// repeat goes back to the op at first for each further element, of the given size.
func (c *compiler) repeat(first, size int) {
	next := c.emit(opNext, size, nil)
	c.ops[next].jump, c.budget = int32((first-next)*opSize), 0
}
