package protocodec

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// place fills in the plan of a generated struct.
func (m *message) place(layout *protoschema.Layout) {
	m.runtime, m.unknown, m.new = layout.Runtime, layout.Unknown, layout.New
	if layout.Extensions >= 0 {
		m.guards = append(m.guards, field{op: opForeign, offset: layout.Extensions, nilable: true})
	}
	var steps []field // in the order of output
	for i := range layout.Fields {
		s := &layout.Fields[i]
		if s.Required {
			check := field{op: opRequired, offset: s.Offset, source: &s.Field}
			m.required, steps = append(m.required, &check), append(steps, check)
		}
		switch {
		case s.Foreign:
			m.guards = append(m.guards, field{op: opForeign, offset: s.Offset, nilable: true, wrapper: s.Table})
		case s.Wrapper != nil:
			if len(steps) == 0 || steps[len(steps)-1].offset != s.Offset {
				steps = append(steps, field{op: opOneof, offset: s.Offset, nilable: true, vector: true})
			}
			oneof, member := &steps[len(steps)-1], newMember(s)
			oneof.members = append(oneof.members, *member)
			choice := *member
			choice.op, choice.offset, choice.inner = opMember, s.Offset, fused(member.inner)
			m.accept(member, &choice)
		default:
			f := newPlacedField(s)
			steps = append(steps, *f)
			m.accept(f, f)
		}
	}
	steps = append(steps, field{op: opUnknown, offset: m.unknown, nilable: true})
	slices.Reverse(steps)
	// The guards come first, so that nothing has been written when one gives the message away.
	m.steps = slices.Concat(m.guards, steps)
	for i := range m.guards {
		m.steps[i].message = m
	}
}

func newPlacedField(s *protoschema.PlacedField) *field {
	f := newField(&s.Field, s.Offset)
	switch {
	case f.op == opBytes:
		f.always, f.emptyIsNil = s.Shape == protoschema.Explicit, s.Shape == protoschema.Plain
	case f.op == opMap:
		f.table.isLevel, f.table.quietsNaN = true, s.Value.Kind == protoschema.Float
	}
	for link := f; link != nil; link = link.inner {
		link.allowSharing()
	}
	return f
}

// newMember returns the field for the second word of a oneof's interface, which points to the wrapper.
func newMember(s *protoschema.PlacedField) *field {
	value := newElement(&s.Field, s.Value, s.Number, true)
	value.allowSharing()
	f := blankField(opPointer, &s.Field, reflect.PointerTo(s.Wrapper), s.Number, wireOf(s.Value.Kind))
	f.inner, f.wrapper, f.offset = value, s.Table, int(unsafe.Offsetof(mem.Interface{}.Data))
	f.slab = mem.ElementOf(value.typ.Type, false)
	return f
}

// allowSharing lets the message that f points to, if it does, lie in a shared block.
func (f *field) allowSharing() {
	if f.isLink() {
		f.slab = mem.ElementOf(f.inner.typ.Type, false)
	}
}

// member returns the member of the oneof f that an interface with this first word holds, or nil.
func (f *field) member(wrapper unsafe.Pointer) *field {
	for i := range f.members {
		if f.members[i].wrapper == wrapper {
			return &f.members[i]
		}
	}
	return nil
}

// givesAway reports whether the guard f finds something at q that only the runtime can encode.
func (f *field) givesAway(q unsafe.Pointer) bool {
	word := *(*unsafe.Pointer)(q)
	return word != nil && (f.wrapper == nil || f.wrapper == word)
}
