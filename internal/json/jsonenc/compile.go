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

// compiling guards every Style's plans, which refer to each other.
var compiling sync.Mutex

// A compiler makes the ops of one plan.
type compiler struct {
	style   *Style
	ops     []op
	runs    []run
	pending string         // text that the next op will write
	budget  int            // the most bytes written since a check of capacity
	open    []reflect.Type // the types that are being inlined
	flat    bool           // call the plans of nested values, and inline none
	masked  bool           // the plan is a mask's, so its size must follow the mask's and not the types'
	reach   int
	place
}

// A place is what the compiler knows about the frame that it is in.
type place struct {
	frame   int
	depth   int
	aligned bool // to a word, so probes may read it
	lens
}

func (s *Style) planOf(key planKey) *plan {
	store := s.storeOf(key.mask)
	if p := store.plans[key]; p != nil {
		return p
	}
	p := &plan{typ: mem.TypeOf(key.t), key: key}
	store.plans[key] = p
	p.first, p.reach = s.compile(key, false)
	if isHop(key.t) {
		p.reach = math.MaxInt32 / 2
	}
	return p
}

// isHop reports whether t is a pointer that can be part of a cycle in which the depth never grows.
func isHop(t reflect.Type) bool {
	if !compat.V2 || t.Kind() != reflect.Pointer {
		return false
	}
	for t = t.Elem(); schema.IsOptional(t); {
		t = schema.ElemOf(t)
	}
	return isReference(t) || schema.IsMasked(t)
}

func (s *Style) compile(key planKey, flat bool) (first *op, reach int) {
	c := compiler{style: s, flat: flat, masked: key.mask != nil, place: place{aligned: wordAligned(key.t), lens: key.lens}}
	c.value(key.t, 0, key.mode)
	return c.finish(), c.reach
}

// compileMembers returns ops that write a map's members and a closing bracket, given
// a first frame that lists them.
func (s *Style) compileMembers(elem reflect.Type, l lens, flat bool) (first *op, reach int) {
	// The entry in open makes the value count as nested.
	c := compiler{style: s, open: []reflect.Type{nil}, flat: flat, masked: l.mask != nil, place: place{lens: l}}
	c.emit(opMember, 0, nil)
	c.pending = ":"
	c.inFrame(elem, func() { c.value(elem, 0, 0) })
	c.repeat(0, int(unsafe.Sizeof(member{})))
	return c.finish(), c.reach
}

func (c *compiler) finish() *op {
	c.emit(opEnd, 0, nil)
	c.linkRuns()
	return &c.ops[0]
}

func wordAligned(t reflect.Type) bool { return t.Align() >= int(wordSize) }

// maxOpBytes bounds what one op writes without checking capacity itself.
const maxOpBytes = 32 + 1 + number.Room

func (c *compiler) emit(code opcode, offset int, aux unsafe.Pointer) int {
	for len(c.pending) > len(op{}.text) {
		c.push(opText, 0, nil)
	}
	return c.push(code, offset, aux)
}

func (c *compiler) push(code opcode, offset int, aux unsafe.Pointer) int {
	if c.budget += maxOpBytes; c.budget > opSlack {
		c.ops, c.budget = append(c.ops, op{code: opCheck, handler: handlerOf(opCheck)}), maxOpBytes
	}
	o := op{code: code, handler: handlerOf(code), offset: offset, aux: aux, frame: uint8(c.frame * frameSize), depth: uint8(c.depth)}
	o.length = uint8(copy(o.text[:], c.pending))
	c.pending = c.pending[o.length:]
	c.ops = append(c.ops, o)
	return len(c.ops) - 1
}

func (c *compiler) flush() {
	if c.pending != "" {
		c.emit(opText, 0, nil)
	}
}

func (c *compiler) leaf(offset int, f leaf) { c.emit(opLeaf, offset, unsafe.Pointer(&f)) }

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
	outer := c.place
	c.frame, c.aligned = c.frame+1, wordAligned(t)
	body()
	c.place = outer
}

func (c *compiler) value(t reflect.Type, offset int, m mode) {
	if c.form.Kind != schema.Usual && schema.ElemOf(t) == nil {
		c.formed(t, offset, m&quoted != 0)
		return
	}
	if schema.IsOptional(t) {
		c.optional(t, offset, m&addressable)
		return
	}
	if f := c.special(t, m); f != nil {
		c.leaf(offset, f)
		return
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Pointer, reflect.Slice, reflect.Array:
		c.composite(t, offset, m)
	case reflect.Map:
		c.leaf(offset, c.style.tableLeaf(t, c.lens))
	case reflect.Interface:
		if u := schema.UnionOf(t); u != nil {
			c.leaf(offset, c.style.unionLeaf(u))
		} else {
			c.iface(t, offset)
		}
	default:
		c.scalar(t, offset, m&quoted != 0)
	}
}

func (c *compiler) iface(t reflect.Type, offset int) {
	if t.NumMethod() == 0 {
		c.emit(opAny, offset, nil)
	} else {
		c.leaf(offset, interfaceLeaf(t))
	}
}

func (c *compiler) scalar(t reflect.Type, offset int, quoted bool) {
	class, narrowing := schema.ClassOf(t), opcode(3-bits.TrailingZeros(uint(t.Size())))
	switch {
	case class == schema.Other:
		c.leaf(offset, unsupportedLeaf(t))
	case class == schema.String && quoted:
		c.leaf(offset, quoteTwice)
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
	case c.flat || isHop(t) || len(c.open) >= maxInlineDepth || c.frame >= maxFrames-1:
		return false
	case t.Kind() != reflect.Struct:
		return true
	case c.masked && c.mask == nil:
		return false
	case slices.Contains(c.open, t):
		return size < maxInlineOps/4
	}
	return size < maxInlineOps
}

func (c *compiler) composite(t reflect.Type, offset int, m mode) {
	if !c.inlines(t) {
		c.emit(opCall, offset, unsafe.Pointer(c.style.planOf(planKey{t, m, c.lens})))
		return
	}
	c.open = append(c.open, t)
	depth := c.depth
	if k := t.Kind(); k == reflect.Slice || (k == reflect.Pointer) != compat.V2 {
		c.depth++
	}
	c.reach = max(c.reach, depth+1)
	switch t.Kind() {
	case reflect.Struct:
		c.object(t, offset, m&addressable)
	case reflect.Pointer:
		c.branch(opPointer, offset, nil, func(int) {
			c.inFrame(t.Elem(), func() { c.value(t.Elem(), 0, targetMode(t, m)) })
		})
	case reflect.Slice:
		code := opSlice
		if c.style.options&NilAsEmpty != 0 {
			code = opList
		}
		c.branch(code, offset, nil, func(at int) { c.loop(at, t.Elem(), addressable) })
	default:
		c.array(t, offset, m&addressable)
	}
	c.depth, c.open = depth, c.open[:len(c.open)-1]
}

// targetMode is the mode of what a pointer of the type t and the mode m points to.
func targetMode(t reflect.Type, m mode) mode {
	target := addressable
	if !compat.V2 && t.NumMethod() > 0 && schema.HasCodecMethods(t.Elem()) {
		target |= pointed
	}
	if t.Elem().Kind() != reflect.Pointer && (compat.V2 || t.Name() == "") {
		target |= m & quoted
	}
	return target
}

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
