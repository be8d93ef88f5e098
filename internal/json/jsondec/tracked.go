package jsondec

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file decodes the structs that need to know which of their fields have appeared: for
// required ones, and for the names and payloads of unions.

// seenFields holds a bit for each field of the tracked structs that are open.
type seenFields struct {
	words []uint64
	base  int // the first word of the innermost struct
}

// has reports whether the innermost object has had the field f.
func (m *seenFields) has(f *field) bool {
	return m.words[m.base+f.info.number>>6]>>(f.info.number&63)&1 != 0
}
func (m *seenFields) set(f *field) { m.words[m.base+f.info.number>>6] |= 1 << (f.info.number & 63) }

// needsTracking reports whether a struct must track its fields under any settings.
func needsTracking(s *schema.Struct) bool {
	return slices.ContainsFunc(s.Fields, func(f schema.Field) bool { return f.Options.Required || f.Options.Payload })
}

// trackedObject is object for a tracked struct.
func (d *decoder) trackedObject(i int, p unsafe.Pointer, t *plan) int {
	// Each open struct has its own words on one stack, so nesting allocates nothing.
	m, outer := &d.seen, d.seen.base
	m.base = len(m.words)
	for n := 0; n < len(t.object.fields); n += 64 {
		m.words = append(m.words, 0)
	}
	end := d.object(i, p, t)
	for _, f := range t.object.required {
		if !m.has(f) {
			d.recordRejection(i, func() string { return fmt.Sprintf("the required field %q is missing", f.info.Name) })
		}
	}
	for _, f := range t.object.payloads {
		if !m.has(f.info.namedBy) || m.has(f) {
			continue
		}
		// What the target held may be of another case. Clearing it can't be undone.
		held := (*mem.Interface)(unsafe.Add(p, f.info.Offset))
		if held.Type != nil && d.validate() {
			*held = mem.Interface{}
		}
	}
	m.words, m.base = m.words[:m.base], outer
	return end
}

// slowField decodes a field of the struct at p that is tracked, or lies behind embedded pointers.
func (d *decoder) slowField(i int, p unsafe.Pointer, t *plan, f *field) int {
	c, i := d.Peek(i)
	info := f.info
	if !info.tracked {
		return d.embedded(i, p, t, f)
	}
	// A second name or payload could pick another case than the one that was decoded.
	if d.seen.has(f) && (info.namesCase || info.Options.Payload) {
		d.recordRejection(i, func() string { return appearsTwice(info.Name) })
		return d.skip(i)
	}
	d.seen.set(f)
	if info.namesCase && c != '"' && f.plan != nil && f.plan.op == opString && len(info.Via) == 0 {
		*(*string)(unsafe.Add(p, info.Offset)) = "" // what the target held must not pick a case
	}
	switch {
	case (c == 'n' || info.String && d.String(i, i+len(`"null"`)) == `"null"`) && info.Options.Required && !holdsNull(info.Type):
		d.recordRejection(i, func() string { return fmt.Sprintf("the required field %q is null", info.Name) })
	case f.plan == nil:
		return d.skip(i) // the name of a case, which has no place in the struct
	case info.Options.Payload && c != 'n':
		return d.payload(i, p, t, f)
	}
	return d.embedded(i, p, t, f)
}

func appearsTwice(field string) string { return fmt.Sprintf("the field %q appears twice", field) }

// holdsNull reports whether null is a value of t, and so satisfies a required field.
func holdsNull(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || schema.IsOptional(t)
}

// track marks the fields that need it.
func (o *structPlan) track(variant *schema.Case) {
	fields := o.members()
	if variant != nil {
		o.exact[variant.Union.Key].info.namesCase = true
	}
	for i, f := range fields {
		if f.info.Options.Payload {
			o.payloads = append(o.payloads, &fields[i])
			f.info.namedBy = o.exact[schema.UnionOf(f.info.Type).Key]
			f.info.namedBy.info.namesCase = true
		}
	}
	for i := range fields {
		f := &fields[i]
		if f.info.Options.Required {
			o.required = append(o.required, f)
		}
		if f.info.Options.Required || f.info.Options.Payload || f.info.namesCase {
			f.op, f.offset, f.info.number, f.info.tracked = opSlowField, 0, i, true
		}
	}
}
