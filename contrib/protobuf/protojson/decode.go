package protojson

import (
	"unsafe"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// message reads into the empty struct at p.
func (d *decoder) message(i int, p unsafe.Pointer, t *plan) int {
	if d.levels <= 0 {
		return declined
	}
	d.levels--
	if t.form == formObject {
		i = d.object(i, p, t, false)
	} else {
		i = d.wellKnown(i, p, t)
	}
	d.levels++
	return i
}

// A markSet has a bit for each of a plan's marks.
type markSet []uint64

// add sets a mark, and reports whether it is new.
func (s markSet) add(mark int) bool {
	word, bit := &s[uint(mark)/64], uint64(1)<<(uint(mark)%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// strangers are the members of an object that aren't read into a field at once.
type strangers struct {
	rest          leftovers
	inAny, hasURL bool
}

// object reads the members of an object into the struct at p. If it is the payload of an Any, one is the URL.
func (d *decoder) object(i int, p unsafe.Pointer, t *plan, inAny bool) int {
	var fewMarks [2]uint64
	seen := markSet(fewMarks[:])
	if t.marks > 64*len(seen) {
		seen = make(markSet, t.marks/64+1)
	}
	others := strangers{inAny: inAny}
	expected := t.first
	i, more := d.first(i, '{')
	for more {
		f, value := expected, 0
		if f != nil && f.lead.starts(d.Base, i) && f.lead.isAt(&d.Text, i) {
			_, value = d.Peek(i + len(f.lead.text))
		} else {
			f, value = d.find(i, t, &others)
			if f == nil {
				i, more = d.next(value, '}')
				continue
			}
		}
		expected = f.next

		isAbsent := d.isNull(value) && !f.takesNull
		if !seen.add(f.mark) || f.shape == layout.Member && !isAbsent && !seen.add(f.oneofMark) {
			return declined
		}
		end := value + len("null")
		if !isAbsent {
			end = d.field(value, p, f)
		}
		if end == declined && f.kind != kindMessage {
			end = d.leaveField(&others.rest, i, value, p, f)
		}
		if end != declined && d.At(end) == ',' { // this is next, which is too large to inline
			_, i = d.Peek(end + 1)
			continue
		}
		i, more = d.next(end, '}')
	}
	if i == declined || others.rest != nil && !d.readLeftovers(others.rest, p, t) {
		return declined
	}
	if t.lacksRequired(p) {
		d.mayLackRequired = true
	}
	return i
}

// find returns the field of the member at i, and the offset of its value. If the member names none,
// it deals with that, and returns nil and the member's end.
func (d *decoder) find(i int, t *plan, others *strangers) (*field, int) {
	name, value := d.name(i)
	if value == declined {
		return nil, declined
	}
	if entry := t.names.find(name); entry != nil {
		return &t.fields[entry.number], value
	}
	if others.inAny && name == typeKey {
		if others.hasURL {
			return nil, declined
		}
		others.hasURL = true
		return nil, d.skip(value)
	}
	switch index := t.indexOf(name); {
	case index >= 0: // a group has more names than the table
		return &t.fields[index], value
	case isExtensionName(name):
		return nil, d.leave(&others.rest, i, value)
	case d.options.DiscardUnknown:
		return nil, d.skip(value)
	}
	return nil, declined
}

// leaveField is leave for a member that field has declined.
func (d *decoder) leaveField(rest *leftovers, i, value int, p unsafe.Pointer, f *field) int {
	if f.shape == layout.Map { // which isn't to stay nil, even if it gets no entry
		f.entries.Fill(unsafe.Add(p, f.offset), nil, nil, 0, 0)
	}
	return d.leave(rest, i, value)
}

// field reads a field of the struct at p. If it declines a scalar or a list, that stays unset.
func (d *decoder) field(i int, p unsafe.Pointer, f *field) int {
	v := unsafe.Add(p, f.offset)
	switch f.shape {
	case layout.List:
		return d.list(i, (*mem.Slice)(v), f)
	case layout.Map:
		return d.entries(i, v, f)
	case layout.Member:
		wrapper := d.newValue(f) // which has no other field
		i = d.value(i, wrapper, f)
		if i != declined {
			f.Choose(p, wrapper)
		}
		return i
	case layout.Pointer:
		target := d.newValue(f)
		i = d.value(i, target, f)
		if i != declined {
			*(*unsafe.Pointer)(v) = target
		}
		return i
	}
	return d.value(i, v, f)
}

// newValue allocates a zero of f's kind, as a type with the same size and pointers, which spares reflection.
func (d *decoder) newValue(f *field) unsafe.Pointer {
	switch f.kind {
	case kindString:
		return unsafe.Pointer(new(string))
	case kindBytes:
		return unsafe.Pointer(new([]byte))
	case kindMessage, kindForeign:
		return unsafe.Pointer(new(unsafe.Pointer))
	}
	return d.memory.Scalar(f.size)
}

// value reads one value of f's kind into the zero at v.
func (d *decoder) value(i int, v unsafe.Pointer, f *field) int {
	switch f.kind {
	case kindString:
		return d.str(i, (*string)(v))
	case kindMessage:
		p := f.message.Type.New()
		*(*unsafe.Pointer)(v) = p
		return d.message(i, p, f.message)
	case kindBool:
		return d.boolean(i, (*bool)(v))
	case kindInt32, kindInt64:
		return d.integer(i, v, f.size, true)
	case kindUint32, kindUint64:
		return d.integer(i, v, f.size, false)
	case kindFloat, kindDouble:
		return d.float(i, v, f.size)
	case kindBytes:
		return d.base64(i, (*[]byte)(v), f.shape == layout.Implicit)
	case kindNull:
		if d.isNull(i) {
			return i + len("null")
		}
		return d.enum(i, (*int32)(v), f.enum)
	case kindEnum:
		return d.enum(i, (*int32)(v), f.enum)
	}
	return declined
}
