package msgpackenc

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	// groupSize is how many fields one word of presence bits covers.
	groupSize = 64
	// keyBytes is the size of the longest key that is kept encoded.
	keyBytes = 1 + wire.MaxFixStr
)

// An object is the part of a plan for a struct.
type object struct {
	fields []field
	header byte // wire.FixMap or wire.FixArray
	// plain says that there are few enough fields for a header of one byte, and all are written.
	plain       bool
	shortHeader byte   // of a plain struct
	all         uint64 // its presence bits
	pinned      bool   // the struct itself asks to be an array
	groups      []group
	// An array can't leave a field out, so a value in which one of optionals is absent is written by asMap.
	optionals []*schema.Field
	asMap     *plan
}

// A field is a member of a struct.
type field struct {
	key     [2][keyBytes / 2]byte // encoded, unless op is opAwkward
	keySize uint8
	op      op
	offset  int
	plan    *plan
	info    *schema.Field
}

func (s *style) compileStruct(p *plan, d *msgpacktype.Type) {
	// With omitzero, an Optional asks for a form that can leave it out, whatever the value.
	mayBeAbsent := slices.IndexFunc(d.Fields, func(f schema.Field) bool { return f.OmitZero && schema.IsOptional(f.Type) })
	if d.AsArray && mayBeAbsent >= 0 {
		p.op, p.err = opFail, fmt.Errorf("unsupported type %v: as an array, it can't leave out %q", p.typ.Type, d.Fields[mayBeAbsent].Name)
		return
	}
	fields := make([]field, len(d.Fields))
	for i := range fields {
		fields[i] = field{info: &d.Fields[i], plan: s.planOf(d.Fields[i].Type)}
	}
	p.object = newObject(slices.Clone(fields), d.AsArray || s.arrays && mayBeAbsent < 0)
	p.pinned = d.AsArray
	for _, f := range fields {
		if p.header == wire.FixArray && schema.IsOptional(f.info.Type) {
			p.optionals = append(p.optionals, f.info)
		}
	}
	if p.optionals != nil {
		p.plain, p.asMap = false, &plan{op: opStruct, typ: p.typ, object: newObject(fields, false)}
	}
}

// newObject completes fields, of which info and plan are set.
func newObject(fields []field, asArray bool) object {
	fields = append(fields, field{})[:len(fields)] // see after
	o := object{fields: fields, header: wire.FixMap, plain: len(fields) <= wire.MaxFixCount}
	if asArray {
		o.header = wire.FixArray
	}
	o.groups = make([]group, max(1, (len(fields)+groupSize-1)/groupSize))
	for i := range fields {
		f, g, bit := &fields[i], &o.groups[i/groupSize], uint64(1)<<(i%groupSize)
		f.op, f.offset = f.plan.op, int(f.info.Offset)
		switch {
		case len(f.info.Via) > 0 || f.info.Options.Required && !f.op.isScalar() || !asArray && len(f.info.Name) > wire.MaxFixStr:
			f.op, f.offset = opAwkward, 0
		case !asArray:
			key := wire.AppendPayload(nil, wire.Str8, 0, []byte(f.info.Name))
			f.keySize = uint8(copy(mem.Bytes(unsafe.Pointer(&f.key), 0, keyBytes), key))
		}
		if asArray || f.info.Options.Required || !g.addTest(f.info, bit) {
			g.always |= bit
		} else {
			o.plain = false
		}
	}
	o.shortHeader, o.all = o.header|byte(len(fields)), o.groups[0].always
	return o
}

// object writes the struct at p.
func (e *encoder) object(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	if depth >= watchFrom && !e.enter(visit{p, t, 0}, depth) {
		return nil
	}
	if t.asMap != nil && t.hasAbsent(p) {
		t = t.asMap
	}
	if len(t.groups) > 1 {
		return e.wideObject(dst, p, t, depth)
	}
	present := t.groups[0].present(p)
	return e.fields(wire.PutCount(dst, t.header, bits.OnesCount64(present)), p, t, unsafe.SliceData(t.fields), present, depth)
}

func (o *object) hasAbsent(p unsafe.Pointer) bool {
	return slices.ContainsFunc(o.optionals, func(f *schema.Field) bool {
		state := (*schema.Presence)(schema.Locate(p, f))
		return state != nil && *state == schema.Absent
	})
}

func (e *encoder) wideObject(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	present, n := make([]uint64, 0, 8), 0
	for i := range t.groups {
		present = append(present, t.groups[i].present(p))
		n += bits.OnesCount64(present[i])
	}
	dst = wire.PutCount(dst, t.header, n)
	for i := 0; i < len(present) && dst != nil; i++ {
		dst = e.fields(dst, p, t, &t.fields[i*groupSize], present[i], depth)
	}
	return dst
}

// structure is object, with a short cut for the usual struct.
func (e *encoder) structure(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	if !t.plain || depth >= watchFrom {
		return e.object(dst, p, t, depth)
	}
	return e.fields(mem.Put(dst, t.shortHeader), p, t, unsafe.SliceData(t.fields), t.all, depth)
}

// fields writes those of the struct at p whose bits are set in present, counting from f.
func (e *encoder) fields(dst, p unsafe.Pointer, t *plan, f *field, present uint64, depth int) unsafe.Pointer {
	for ; present != 0; f, present = f.after(1), present>>1 {
		if f.op.isScalar() || present&1 == 0 {
			if dst, f, present = putScalars(dst, e.limit, p, f, present); present == 0 {
				break
			}
		}
		if dst = f.putKey(e.reserve(dst, 0)); f.op == opAwkward {
			dst = e.awkward(dst, p, t, f, depth+1)
		} else {
			dst = e.value(dst, unsafe.Add(p, f.offset), f.plan, depth+1)
		}
		if dst == nil {
			return e.fail(inField(e.err, t, f))
		}
	}
	return dst
}

// after returns the field that is n further on, which may be the spare one behind the last.
func (f *field) after(n int) *field {
	return (*field)(unsafe.Add(unsafe.Pointer(f), n*int(unsafe.Sizeof(*f))))
}

func (f *field) putKey(dst unsafe.Pointer) unsafe.Pointer {
	if *(*[16]byte)(dst) = f.key[0]; f.keySize > 16 {
		*(*[16]byte)(unsafe.Add(dst, 16)) = f.key[1]
	}
	return unsafe.Add(dst, f.keySize)
}

func (e *encoder) awkward(dst, p unsafe.Pointer, t *plan, f *field, depth int) unsafe.Pointer {
	if t.header == wire.FixMap {
		dst = e.payload(dst, wire.Str8, f.info.Name)
	}
	p = schema.Locate(p, f.info)
	switch {
	case f.info.Options.Required:
		return e.required(dst, p, f.plan, depth)
	case p == nil:
		return mem.Put(dst, wire.NilByte)
	}
	return e.value(dst, p, f.plan, depth)
}

var errRequired = errors.New("it is required, but has no value")

// emptyForms has the encoding of an empty value, for each op that writes a nil slice or map as nil.
var emptyForms = [opAwkward]string{opSlice: "\x90", opBytes: "\xc4\x00", opMap: "\x80", opStringMap: "\x80", opAnyMap: "\x80"}

// required writes a required field, with an empty slice or map for a nil one. p is nil behind a nil embedded pointer.
func (e *encoder) required(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	switch {
	case p == nil || t.op == opOptional && *(*schema.Presence)(p) == schema.Absent:
		return e.fail(errRequired)
	case emptyForms[t.op] != "" && *(*unsafe.Pointer)(p) == nil:
		return e.write(dst, emptyForms[t.op])
	}
	return e.value(dst, p, t, depth)
}
