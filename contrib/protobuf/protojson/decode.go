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

// object reads the members of an object into the struct at p. If it is the payload of an Any, one is the URL.
func (d *decoder) object(i int, p unsafe.Pointer, t *plan, awaitsURL bool) int {
	var rest leftovers
	var fewMarks [2]uint64
	seen := markSet(fewMarks[:])
	if t.marks > 64*len(seen) {
		seen = make(markSet, t.marks/64+1)
	}
	inAny := awaitsURL
	i, more := d.first(i, '{')
	for more {
		name, at := d.name(i)
		if at == declined {
			return declined
		}
		switch f := t.fieldNamed(name); {
		case f != nil:
			i = d.member(i, at, p, f, seen, &rest)
		case inAny && name == typeKey:
			if !awaitsURL {
				return declined
			}
			i, awaitsURL = d.skip(at), false
		case isExtensionName(name):
			i = d.leave(&rest, i, at)
		case d.options.DiscardUnknown:
			i = d.skip(at)
		default:
			return declined
		}
		i, more = d.next(i, '}')
	}
	if i == declined || rest != nil && !d.readLeftovers(rest, p, t) {
		return declined
	}
	if t.lacksRequired(p) {
		d.mayLackRequired = true
	}
	return i
}

// fieldNamed returns the field with a name that a decoder has borrowed, or nil.
func (t *plan) fieldNamed(name string) *field {
	if entry := t.names.find(name); entry != nil {
		return &t.fields[entry.number]
	}
	if index := t.indexOf(name); index >= 0 { // a group has more names
		return &t.fields[index]
	}
	return nil
}

// member reads f's member, which starts at i and has its value at value.
func (d *decoder) member(i, value int, p unsafe.Pointer, f *field, seen markSet, rest *leftovers) int {
	if !seen.add(f.mark) {
		return declined
	}
	if d.isNull(value) && !f.takesNull {
		return value + len("null")
	}
	if f.shape == layout.Member && !seen.add(f.oneofMark) {
		return declined
	}
	end := d.field(value, p, f)
	if end != declined || f.kind == kindMessage {
		return end
	}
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
		wrapper := f.Wrapper.New()
		i = d.value(i, wrapper, f)
		if i != declined {
			f.Choose(p, wrapper)
		}
		return i
	case layout.Pointer:
		target := d.newScalar(f)
		i = d.value(i, target, f)
		if i != declined {
			*(*unsafe.Pointer)(v) = target
		}
		return i
	}
	return d.value(i, v, f)
}

func (d *decoder) newScalar(f *field) unsafe.Pointer {
	if f.kind == kindString {
		return unsafe.Pointer(new(string))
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
