package msgpackdec

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// maxRepeated is the length up to which a field's text is looked for among the recent strings.
// Longer ones are mostly IDs and prose, for which the search costs more than it saves.
const maxRepeated = 16

// object decodes the value at i into the struct at p.
func (d *decoder) object(i int, p unsafe.Pointer, t *plan) int {
	start, n := i, d.shortHeader(i, wire.FixMap)
	if i++; n < 0 {
		if n, i = d.header(start, wire.FixMap); n < 0 {
			return d.tuple(i, p, t)
		}
	}
	if t.required != nil {
		d.expect(t)
	}
	base := d.base
	for f := &t.fields[0]; n > 0; n-- {
		// Most often the key is that of the field after the last one.
		if uint(i) < d.safe && (mem.Load64(base, i)&f.mask[0]^f.word[0])|(mem.Load64(base, i+8)&f.mask[1]^f.word[1]) == 0 &&
			(f.width <= 16 || (mem.Load64(base, i+16)&f.mask[2]^f.word[2])|(mem.Load64(base, i+24)&f.mask[3]^f.word[3]) == 0) {
			i += f.width
		} else {
			var found *field
			if found, i = d.key(i, t); i == failed {
				return failed
			} else if found == nil {
				continue
			}
			if f = found; uint(i) >= d.safe {
				if i, f = d.field(i, p, t, f), f.next(); i == failed {
					return failed
				}
				continue
			}
		}
		this, q, c := f, unsafe.Add(p, f.offset), mem.Load8(base, i)
		f = f.next()
		switch this.op {
		case opString:
			if size := int(c - wire.FixStr); size <= wire.MaxFixStr && size < len(d.data)-i {
				switch {
				case d.memory.FitsShort():
					*(*string)(q) = d.memory.Short(unsafe.Add(base, i+1), size)
				case size <= maxRepeated:
					*(*string)(q) = d.memory.Padded(unsafe.Add(base, i+1), size)
				default:
					*(*string)(q) = d.memory.Unique(mem.String(base, i+1, size))
				}
				i += 1 + size
				continue
			}
			if s, end := d.str(i); end != failed {
				*(*string)(q), i = s, end
				continue
			}
		case opInteger:
			if v, size := wire.LoadInt(base, i, c); this.plan.holds(v, size, c) {
				mem.StoreInteger(q, this.plan.size, uint64(v))
				i += size
				continue
			}
		case opFloat64:
			if c == wire.Double {
				*(*uint64)(q) = wire.Big64(base, i+1)
				i += 9
				continue
			}
		case opBool:
			if c|1 == wire.True {
				*(*bool)(q) = c == wire.True
				i++
				continue
			}
		}
		switch {
		case this.op == opAwkward || c == wire.FixExt1:
			i = d.field(i, p, t, this)
		case this.op == opStruct:
			i = d.object(i, q, this.plan)
		case this.op == opSlice:
			i = d.slice(i, (*mem.Slice)(q), this.plan)
		default:
			i = d.element(i, q, this.plan)
		}
		if i == failed {
			return failed
		}
	}
	if t.required != nil {
		i = d.settle(start, i, t)
	}
	return d.leave(i)
}

// key reads the key at i. If it names no field, key passes over the value too.
func (d *decoder) key(i int, t *plan) (f *field, end int) {
	var token wire.Token
	if uint(i) < d.safe {
		if n := int(mem.Load8(d.base, i) - wire.FixStr); n <= wire.MaxFixStr && n < len(d.data)-i {
			token = wire.Token{Kind: wire.Str, Bits: uint64(n), End: i + 1 + n}
		}
	}
	if token.Kind != wire.Str {
		token = wire.Next(d.data, i)
	}
	switch {
	case token.IsText():
		f = t.find(mem.AsString(token.Payload(d.data)))
	case token.IsInteger():
		f = t.find(format(token))
	}
	switch {
	case f != nil && f.plan == nil:
		return nil, d.refuse(i, f.info.refusal, nil)
	case f != nil:
		return f, token.End
	case !token.IsText(): // whoever numbers the fields has a schema that the struct doesn't know
		return nil, d.refuse(i, "expected the name of a field, found "+token.Kind.String(), nil)
	}
	return nil, d.unknown(i, token.End)
}

// unknown passes over the value at i, for which there is no field. The member starts at key.
func (d *decoder) unknown(key, i int) int {
	if d.options.RejectUnknownFields {
		return d.refuse(key, "unknown field", nil)
	}
	return d.skip(i)
}

// field decodes the value at i into any field f of the struct at p.
func (d *decoder) field(i int, p unsafe.Pointer, t *plan, f *field) int {
	if d.isUndefined(i, f.plan) {
		return i + len(wire.Undefined)
	}
	if f.info.Options.Required {
		if !f.plan.holdsNil() && d.isNil(i) {
			return d.refuse(i, fmt.Sprintf("the required field %q is nil", f.name), nil)
		}
		d.seen[len(d.seen)-len(t.required)+f.info.required] = true
	}
	for k, via := range f.info.Via {
		pointer := (*unsafe.Pointer)(unsafe.Add(p, via.Offset))
		if *pointer == nil {
			*pointer = f.info.embedded[k].New()
		}
		p = *pointer
	}
	return d.element(i, unsafe.Add(p, f.info.Offset), f.plan)
}

// tuple decodes what isn't a map into the struct at p. An array has the fields in their order.
func (d *decoder) tuple(start int, p unsafe.Pointer, t *plan) int {
	n, i := d.list(start, p, t)
	if n < 0 {
		return i
	}
	if n > 0 && slices.Contains(t.disputed, n) {
		return d.refuse(start, `the array may hold the fields that another library's tags select, as with json:"-" or codec:"-"; give them msgpack tags`, nil)
	}
	d.expect(t)
	fields := t.members()
	for k := 0; k < n && i != failed; k++ {
		switch {
		case k >= len(fields):
			i = d.unknown(i, i)
		case fields[k].op != opAwkward && !d.isUndefined(i, fields[k].plan):
			i = d.element(i, unsafe.Add(p, fields[k].offset), fields[k].plan)
		case d.isNil(i) && schema.Locate(p, fields[k].info.Field) == nil && !fields[k].info.Options.Required:
			i++ // that is how the nil pointer was written
		default:
			i = d.field(i, p, t, &fields[k])
		}
	}
	if i == failed {
		return failed
	}
	return d.leave(d.settle(start, i, t))
}

// expect starts to keep track of the required fields of t.
func (d *decoder) expect(t *plan) { d.seen = append(d.seen, make([]bool, len(t.required))...) }

// settle passes end on if the struct at start had all its required fields.
func (d *decoder) settle(start, end int, t *plan) int {
	mark := len(d.seen) - len(t.required)
	if k := slices.Index(d.seen[mark:], false); k >= 0 {
		return d.missing(start, t.required[k])
	}
	d.seen = d.seen[:mark]
	return end
}

func (d *decoder) missing(i int, f *field) int {
	return d.refuse(i, fmt.Sprintf("the required field %q is missing", f.name), nil)
}

// holdsNil reports whether a nil meets the requirement for a field of type t, as a null does in JSON.
func (t *plan) holdsNil() bool {
	return t.kind == msgpacktype.Pointer || t.kind == msgpacktype.Interface || t.kind == msgpacktype.Optional
}

func (d *decoder) isNil(i int) bool { return i < len(d.data) && d.data[i] == wire.NilByte }

// isUndefined reports whether the value at i is JavaScript's undefined, and t has no use for that extension.
func (d *decoder) isUndefined(i int, t *plan) bool {
	return i < len(d.data) && strings.HasPrefix(mem.AsString(d.data[i:]), wire.Undefined) && !t.takesExtensions()
}

func (t *plan) takesExtensions() bool {
	for t.kind == msgpacktype.Pointer || t.kind == msgpacktype.Optional || t.kind == msgpacktype.Wrapper {
		if t.method != nil {
			break
		}
		t = t.elem
	}
	return t.kind == msgpacktype.Interface || t.method != nil && (t.method.whole != nil || t.method.msgp != nil || t.method.ext != nil)
}
