package jsonenc

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// An objectState says whether a member of the object has been written.
type objectState uint8

const (
	noMembers      objectState = iota
	mayHaveMembers             // only the output can tell, by its last byte
	hasMembers
)

// An omittableRun is the probes of fields that follow each other and may all be omitted.
// Each field has an opOmit, which is reached only from the field before.
type omittableRun struct {
	probes []probe
	omits  []int // the index of each field's opOmit
	end    int   // and of the op after the last field
}

// object emits the struct t, with the fields that the mask selects.
func (c *compiler) object(t reflect.Type, offset int, m mode) {
	if c.plans.isV2() {
		c.objectV2(t, offset)
		return
	}
	s, overrides := schema.Resolve(t, schema.JSON), c.overrides
	if s.Err != nil {
		c.emitFunc(offset, failingFunc(fmt.Errorf("json: %w", s.Err)))
		return
	}
	var fields []field
	for i, f := range s.Fields {
		if mask, ok := overrides.mask.Select(f.Index); ok {
			fields = append(fields, field{Field: f, mask: mask})
			name := caseNameFunc(s, i, overrides.variant)
			if name != nil {
				fields[len(fields)-1].replace(name)
			}
		}
	}
	c.pending += "{"
	c.members(fields, 0, offset, m, c.caseName(s, overrides.variant))
	c.pending += "}"
	c.overrides = overrides
}

// A field is a field that the mask selects.
type field struct {
	schema.Field
	mask     *schema.Mask
	write    encodeFunc // if set, it writes the value, given the struct
	retracts bool       // the member is taken back if its JSON is empty
}

// replace has f written by an encodeFunc, whatever its tag says.
func (f *field) replace(by encodeFunc) {
	f.write, f.Offset, f.OmitEmpty, f.OmitZero = by, 0, false, false
}

// members emits fields that share their first level embedded pointers, which have been followed.
func (c *compiler) members(fields []field, level, offset int, m mode, p objectState) objectState {
	var r omittableRun
	for len(fields) > 0 {
		f := &fields[0]
		if len(f.Via) > level {
			c.endRun(&r)
			n := 1
			for n < len(fields) && len(fields[n].Via) > level && fields[n].Via[level] == f.Via[level] {
				n++
			}
			c.embedded(fields[:n], level, offset, p)
			fields, p = fields[n:], max(p, mayHaveMembers)
			continue
		}
		fields = fields[1:]
		at := offset + int(f.Offset)
		test, absent := omissionTests(&f.Field, at, m, c.aligned)
		if test.mask == 0 {
			c.endRun(&r)
		} else {
			test.comma = p == mayHaveMembers && absent == nil
			test.follows = f.Type.Kind() == reflect.Pointer && c.frame < maxFrames-1
			r.probes, r.omits = append(r.probes, test), append(r.omits, c.emit(opOmit, 0, nil))
			c.budget = 0
		}
		c.followed = test.follows
		if absent == nil {
			c.member(f, at, m, p, test.comma)
		} else {
			c.branch(opUnless, at, unsafe.Pointer(&absent), func(int) { c.member(f, at, m, p, false) })
		}
		c.followed = false
		p = max(p, mayHaveMembers)
		if test.mask == 0 && absent == nil && !f.retracts {
			p = hasMembers
		}
	}
	c.endRun(&r)
	return p
}

// member emits a field's comma, name and value. hasComma says that its probe writes the comma.
func (c *compiler) member(f *field, offset int, m mode, p objectState, hasComma bool) {
	if p == hasMembers {
		c.pending += ","
	} else if p == mayHaveMembers && !hasComma {
		c.emit(opComma, 0, nil)
	}
	c.pending += c.quote(f.Name) + ":"
	if f.String {
		m |= quoted
	}
	c.overrides = fieldOverrides{form: f.Options.Form, mask: f.mask}
	switch {
	case f.write != nil:
		c.emitFunc(offset, f.write)
	case f.Options.Payload:
		c.emitFunc(offset, payloadFunc(f.Type))
	case schema.IsOptional(f.Type): // which has been left out if it is absent
		c.optional(f.Type, offset, m&addressable)
	default:
		c.value(f.Type, offset, m)
	}
	if f.retracts {
		c.emitFunc(0, retractFunc(len(c.quote(f.Name)+":")))
	}
}

// quote returns s as a JSON string, for an op's text.
func (c *compiler) quote(s string) string {
	text := mem.BytesData(make([]byte, simd.QuoteGrowth*len(s)+simd.QuoteSlack))
	return mem.String(text, 0, mem.Distance(text, simd.Quote(text, s, c.plans.escapes)))
}

// embedded emits the fields that lie behind one embedded pointer.
func (c *compiler) embedded(fields []field, level, offset int, p objectState) {
	link := fields[0].Via[level]
	offset += int(link.Offset)
	if c.frame < maxFrames-1 {
		c.branch(opEmbed, offset, nil, func(int) {
			c.inFrame(link.Struct, func() { c.members(fields, level+1, 0, addressable, p) })
		})
		return
	}
	// The frames are used up, so these fields get ops of their own.
	inner := compiler{plans: c.plans, open: c.open, flat: true, scope: scope{aligned: true}}
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Via = slices.Clone(fields[i].Via)
		fields[i].Via[level].Offset = 0
	}
	inner.embedded(fields, level, 0, p)
	first := inner.finish()
	c.emitFunc(offset, func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		return e.run(dst, first, frame{base: p}, depth)
	})
}

// endRun closes r at the next op, where it goes if all its fields are absent.
func (c *compiler) endRun(r *omittableRun) {
	if len(r.probes) > 0 {
		c.flush()
		r.end = len(c.ops)
		c.runs, *r = append(c.runs, *r), omittableRun{}
	}
}

// linkRuns turns indices into pointers, now that the ops have stopped moving.
func (c *compiler) linkRuns() {
	for _, r := range c.runs {
		probes := append(r.probes, probe{target: &c.ops[r.end]})
		for i, at := range r.omits {
			probes[i].target, c.ops[at].aux = &c.ops[at+1], unsafe.Pointer(&probes[i])
		}
	}
}
