package msgpackdec

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// patternBytes is the size of the longest key that is compared as words.
const patternBytes = 1 + wire.MaxFixStr

// An object is the part of a plan for a struct.
type object struct {
	fields   []field // and then one that matches nothing
	required []*field
	aliases  map[string]*field
	disputed []int    // see msgpacktype.Type
	slots    []*field // a hash table of the names
	shift    uint
	unicode  bool // a name has letters whose case the hash doesn't ignore
}

// A field is a member of a struct.
type field struct {
	// The input has this field's key at i if its words equal word under mask.
	word, mask [patternBytes / 8]uint64
	width      int
	offset     int
	op         op
	plan       *plan
	name       string
	info       *fieldInfo
}

type fieldInfo struct {
	*schema.Field
	embedded []mem.Type // the structs of Via
	required int        // its place in object.required
	refusal  string     // of an alias that can't be read
}

// next returns the field that is declared after f.
func (f *field) next() *field { return (*field)(unsafe.Add(unsafe.Pointer(f), unsafe.Sizeof(*f))) }

func (o *object) members() []field { return o.fields[:max(len(o.fields)-1, 0)] }

func compileObject(d *msgpacktype.Type) object {
	fields := d.Fields
	order := bits.Len(uint(len(fields))) + 2
	o := object{fields: make([]field, len(fields)+1), slots: make([]*field, 1<<order), shift: uint(64 - order)}
	for i := range o.fields {
		o.fields[i].word[0] = 1 // under a mask of zero, that matches nothing
	}
	for i := range fields {
		f := &o.fields[i]
		f.compile(&fields[i])
		if f.info.Options.Required {
			f.info.required, o.required = len(o.required), append(o.required, f)
		}
		o.unicode = o.unicode || utf8.RuneCountInString(f.name) < len(f.name)
		h := o.slot(f.name)
		for o.slots[h] != nil {
			h = (h + 1) & (len(o.slots) - 1)
		}
		o.slots[h] = f
	}
	o.aliases, o.disputed = make(map[string]*field, len(d.Aliases)), d.Disputed
	for i := range d.Aliases {
		o.aliases[d.Aliases[i].Name] = o.compileAlias(&d.Aliases[i])
	}
	return o
}

// compileAlias returns the field that a stands for, which is one of o.fields if it can be.
func (o *object) compileAlias(a *msgpacktype.Alias) *field {
	own := slices.IndexFunc(o.members(), func(f field) bool { return slices.Equal(f.info.Index, a.Index) })
	if own >= 0 && a.Refusal == "" {
		return &o.fields[own]
	}
	pair := make([]field, 2) // see next
	pair[1].word[0] = 1
	if a.Refusal == "" {
		pair[0].compile(&a.Field)
	} else {
		pair[0].info = &fieldInfo{refusal: a.Refusal}
	}
	return &pair[0]
}

func (f *field) compile(sf *schema.Field) {
	f.plan, f.name, f.offset, f.info = planOf(sf.Type), sf.Name, int(sf.Offset), &fieldInfo{Field: sf}
	if sf.Options.Form.Kind == schema.UnixTime {
		f.plan = f.plan.withTimeUnit(sf.Options.Form.Digits)
	}
	if f.op = f.plan.op; len(sf.Via) > 0 || sf.Options.Required {
		f.op, f.offset = opAwkward, 0
	}
	for _, e := range sf.Via {
		f.info.embedded = append(f.info.embedded, mem.TypeOf(e.Struct))
	}
	if len(f.name) > wire.MaxFixStr {
		return
	}
	key := wire.AppendPayload(nil, wire.Str8, 0, []byte(f.name))
	f.width, f.word[0] = len(key), 0
	for i, c := range key {
		f.word[i/8] |= uint64(c) << (i % 8 * 8)
		f.mask[i/8] |= 0xff << (i % 8 * 8)
	}
}

// slot hashes the ends of a name that isn't empty, whatever the case of its ASCII letters.
func (o *object) slot(name string) int {
	const caseBits = 0x20 * mem.Ones
	p, n := mem.StringData(name), len(name)
	var ends uint64
	if n >= 4 {
		ends = uint64(mem.Load32(p, 0))<<32 | uint64(mem.Load32(p, n-4))
	} else {
		ends = uint64(name[0])<<16 | uint64(name[n/2])<<8 | uint64(name[n-1])
	}
	return int((ends | caseBits + uint64(n)<<8) * 0x9e3779b97f4a7c15 >> (o.shift & 63))
}

// find returns the field of the given name, or else of that alias, or else the first that has the name in
// another case, or nil.
func (o *object) find(name string) (alike *field) {
	if name == "" {
		return nil
	}
	for h := o.slot(name); o.slots[h] != nil; h = (h + 1) & (len(o.slots) - 1) {
		switch f := o.slots[h]; {
		case len(f.name) != len(name):
		case f.name == name:
			return f
		case alike == nil && strings.EqualFold(f.name, name):
			alike = f
		}
	}
	if f := o.aliases[name]; f != nil {
		return f
	}
	for i := 0; o.unicode && alike == nil && i < len(o.fields)-1; i++ {
		if strings.EqualFold(o.fields[i].name, name) {
			alike = &o.fields[i]
		}
	}
	return alike
}
