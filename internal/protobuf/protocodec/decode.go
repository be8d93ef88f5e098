package protocodec

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// fields merges the records from i to end into the struct at p.
func (d *decoder) fields(i, end int, p unsafe.Pointer, m *message) bool {
	first := i
	for i < end {
		if m.scalars[mem.Load8(d.base, i)] != 0 {
			if i = m.readScalars(d.base, d.size, i, end, p); i == end {
				break
			}
		}
		b, start := d.base, i
		tag := uint64(mem.Load8(b, i))
		if i++; tag >= 0x80 {
			if tag, i = d.varint(start, end); i < 0 {
				return d.malformed(start, end)
			}
		}
		var f *field
		if tag < uint64(len(m.byTag)) {
			f = m.byTag[tag]
		} else if m.rare != nil {
			f = m.rare[tag]
		}
		if f == nil {
			if i = d.unknown(start, end, p, m); i < 0 {
				return false
			}
			continue
		}

		// This is decoder.record in line, for the wire types that a field can have.
		var v uint64
		switch {
		case tag&1 == 0: // a varint, or a length
			if i < end && mem.Load8(b, i) < 0x80 {
				v, i = uint64(mem.Load8(b, i)), i+1
			} else if v, i = d.varint(i, end); i < 0 {
				return d.malformedIn(start, end, m)
			}
			if tag&wireBytes != 0 {
				if v > uint64(end-i) {
					return d.malformedIn(start, end, m)
				}
				i += int(v)
			}
		case tag&wireMask == wireFixed64 && end-i >= 8:
			v, i = mem.Load64(b, i), i+8
		case tag&wireMask == wireFixed32 && end-i >= 4:
			v, i = uint64(mem.Load32(b, i)), i+4
		default:
			return d.malformedIn(start, end, m)
		}

		q, ok := p, false
	unwrap:
		switch q = unsafe.Add(q, f.offset); f.op {
		case opBool:
			*(*bool)(q) = v != 0
			continue
		case opInt32, opUint32, opFixed32:
			*(*uint32)(q) = uint32(v)
			continue
		case opVarint64, opFixed64:
			*(*uint64)(q) = v
			continue
		case opSint32:
			*(*int32)(q) = int32(unzigzag(uint64(uint32(v))))
			continue
		case opSint64:
			*(*int64)(q) = unzigzag(v)
			continue
		case opString:
			if at := i - int(v); d.isShort(at, v) && highBits(b, at, v) == 0 {
				if d.memory.FitsShort() {
					*(*string)(q) = d.memory.Short(unsafe.Add(b, at), int(v))
				} else {
					*(*string)(q) = d.memory.Padded(unsafe.Add(b, at), int(v))
				}
				continue
			}
			*(*string)(q), ok = d.otherText(i-int(v), int(v))
		case opBytes:
			if v == 0 && f.emptyIsNil {
				*(*[]byte)(q) = nil
			} else {
				*(*[]byte)(q) = d.bytes(i-int(v), int(v))
			}
			continue
		case opRawString:
			*(*string)(q) = d.rawText(i-int(v), int(v))
			continue
		case opLink:
			link := (*unsafe.Pointer)(q)
			if *link == nil {
				*link = d.newMessage(f)
			}
			q, f = *link, f.inner
			fallthrough
		case opMessage:
			d.levels--
			ok = (d.levels >= 0 || d.tooDeep(start)) && d.fields(i-int(v), i, q, f.message)
			d.levels++
		case opLinks:
			i = d.links(start, end, tag, (*mem.Slice)(q), f)
			ok = i >= 0
		case opTime:
			ok = d.time(i-int(v), i, (*time.Time)(q), f)
		case opPointer:
			link := (*unsafe.Pointer)(q)
			if f = f.inner; *link == nil {
				if f.op == opString {
					var s string
					s, ok = d.text(i-int(v), int(v))
					*(**string)(q) = d.memory.StringPointer(s)
					break
				}
				if f.op == opRawString {
					*(**string)(q) = d.memory.StringPointer(d.rawText(i-int(v), int(v)))
					continue
				}
				*link = d.allocate(f)
			}
			q = *link
			goto unwrap
		case opOptional:
			if f = f.inner; f.op == opTime && *(*schema.Presence)(q) != schema.Present {
				*(*time.Time)(unsafe.Add(q, f.offset)) = epoch
			}
			*(*schema.Presence)(q) = schema.Present
			goto unwrap
		case opRepeated:
			list := (*mem.Slice)(q)
			if (list.Len == list.Cap || d.merging) && !d.extend(list, f, start, end, tag) {
				break
			}
			if d.elements--; d.elements < 0 {
				d.tooMany(start)
				break
			}
			q, f = unsafe.Add(list.Data, list.Len*f.inner.size), f.inner
			list.Len++
			goto unwrap
		case opPacked:
			ok = d.packed(i-int(v), i, (*mem.Slice)(q), f)
		case opMap:
			i = d.entries(start, end, tag, q, f)
			ok = i >= 0
		case opChoose:
			clearOthers(q, f)
			f = f.inner
			goto unwrap
		case opMember:
			oneof := (*mem.Interface)(q)
			if oneof.Type != f.wrapper {
				oneof.Data = d.newWrapper(f)
				oneof.Type = f.wrapper
			}
			q, f = oneof.Data, f.inner
			goto unwrap
		default:
			ok = d.rare(start, i, v, q, f)
		}
		if !ok {
			return d.within(start, end, p, m)
		}
	}
	return m.required == nil || d.hasRequired(first, end, p, m)
}

// rare stores the record from start to end, whose value is v, in the fields that would only weigh down the loop.
func (d *decoder) rare(start, end int, v uint64, p unsafe.Pointer, f *field) (ok bool) {
	switch n := int(v); f.op {
	case opResized:
		return f.integer.store(p, v) || d.outOfRange(start, &f.integer)
	case opByteArray:
		if n != f.size && n != 0 {
			return d.fail(start, fmt.Sprintf("the length is out of range: found %d bytes, where %d are needed", n, f.size))
		}
		if clear(mem.Bytes(p, 0, f.size)); n > 0 {
			copy(mem.Bytes(p, 0, n), mem.Bytes(d.base, end-n, n))
		}
		return true
	case opText:
		return d.textField(end-n, n, p, f.text)
	case opDuration:
		return d.duration(end-n, end, (*time.Duration)(p))
	case opValue:
		*(*any)(p), ok = d.value(end-n, end, *(*any)(p))
		return ok
	}
	return d.fail(start, "the field is only for output, as it has a field mask")
}

// extend readies the next element of list. If that takes memory, it takes enough for the whole run
// of records at i, so that a slice is as a rule allocated once.
func (d *decoder) extend(list *mem.Slice, f *field, i, end int, tag uint64) bool {
	if list.Len < list.Cap { // the caller's own spare capacity may hold anything
		f.inner.typ.At(unsafe.Add(list.Data, list.Len*f.inner.size)).SetZero()
		return true
	}
	n := d.run(i, end, tag)
	if n > d.elements {
		return d.tooMany(i)
	}
	d.grow(list, n, f)
	return true
}

// grow makes room for n > 0 more elements.
func (d *decoder) grow(list *mem.Slice, n int, f *field) {
	if list.Len == 0 {
		*list = mem.Slice{Data: d.slabs.Take(f.slab, n), Cap: n}
	} else {
		f.typ.At(unsafe.Pointer(list)).Grow(n)
	}
}

// clearOthers unsets the members of a oneof of the struct at p, but for the chosen one.
func clearOthers(p unsafe.Pointer, choice *field) {
	for i := range choice.members {
		f := &choice.members[i]
		switch q := unsafe.Add(p, f.offset); {
		case f == choice.inner:
		case f.typ.Type.Kind() == reflect.Pointer:
			*(*unsafe.Pointer)(q) = nil
		case *(*schema.Presence)(q) != schema.Absent:
			f.typ.At(q).SetZero()
		}
	}
}

// unknown passes over the record at i, which the struct at p has no field for, and keeps it if the struct wants to.
func (d *decoder) unknown(i, end int, p unsafe.Pointer, m *message) (next int) {
	if m.guards != nil {
		return d.foreignRecords(i, end, p, m)
	}
	if next = d.skip(i, end); next < 0 || m.unknown < 0 {
		return next
	}
	kept := (*[]byte)(unsafe.Add(p, m.unknown))
	switch {
	case m.runtime == nil:
		*kept = append(*kept, mem.Bytes(d.base, i, next-i)...)
	case !d.generated.DiscardUnknown: // the official runtime keeps the tag in its shortest form
		tag, value := d.varint(i, end)
		*kept = append(binary.AppendUvarint(*kept, tag), mem.Bytes(d.base, value, next-value)...)
	}
	return next
}

// skip returns the offset after the unknown record or group at i, or -1.
func (d *decoder) skip(i, end int) int {
	next := d.pass(i, end, protoschema.MaxNumber)
	if next >= 0 && d.rejectUnknown {
		tag, _ := d.varint(i, end)
		d.fail(i, fmt.Sprintf("unknown field: number %d, of wire type %d", tag>>3, tag&wireMask))
		return -1
	}
	return next
}

// pass is skip, whatever the options.
func (d *decoder) pass(i, end int, maxNumber uint64) int {
	tag, _, next := d.record(i, end)
	switch number := tag >> 3; {
	case next < 0:
		d.malformed(i, end)
	case number == 0 || number > maxNumber:
		d.fail(i, fmt.Sprintf("%d is not a valid field number", number))
	case tag&wireMask == wireEndGroup:
		d.fail(i, fmt.Sprintf("the group %d ends, but is not the one that is open", number))
	case tag&wireMask == wireStartGroup:
		return d.passGroup(i, next, end, number)
	default:
		return next
	}
	return -1
}

// passGroup returns the offset after the group that has its tag at start and its records at i.
func (d *decoder) passGroup(start, i, end int, number uint64) int {
	if !d.enter(start) {
		return -1
	}
	for i < end {
		if tag, next := d.varint(i, end); next >= 0 && tag == number<<3|wireEndGroup {
			d.levels++
			return next
		}
		// Old message sets have larger numbers within their groups.
		if i = d.pass(i, end, math.MaxInt32); i < 0 {
			return -1
		}
	}
	d.cutShort(start, end, fmt.Sprintf("the group %d", number))
	return -1
}
