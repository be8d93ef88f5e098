package jsondec

import (
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A structPlan finds the fields of a struct by name, in three steps of falling speed: the field
// after the last one, a hash table for names written without escapes, and two maps.
type structPlan struct {
	fields []field // and then one that matches nothing
	slots  []*nameKey
	shift  uint
	// tableIsFinal says that an ASCII name which the table lacks matches no field.
	tableIsFinal  bool
	exact, folded map[string]*field
	required      []*field
	payloads      []*field

	owner     reflect.Type // for the errors of encoding/json/v2
	unionKeys []string     // of the unions that the struct is a case of: Marshal writes them, so they are no unknown fields
}

// A field is one member of a struct.
type field struct {
	// The input has this field's `"name":` at i if its words equal word under mask.
	// The mask leaves out the case bit of each letter, if no other field could claim the name.
	word, mask [patternWords]uint64
	width      int
	offset     int
	op         op
	number     uint32 // in a fieldSet
	plan       *plan
	info       *fieldInfo
}

// A name that doesn't fit in this many words, with its quotes and colon, is found by the hash table.
const patternWords = 6

// A fieldInfo is what only the slow paths need of a field. It lies apart, so that fields stay small.
type fieldInfo struct {
	schema.Field
	embedded []mem.Type // the structs of Via

	number    int // among the struct's fields
	tracked   bool
	namesCase bool   // of a union, so it may appear only once
	namedBy   *field // of a payload
}

// next returns the field that is declared after f.
func (f *field) next() *field { return (*field)(unsafe.Add(unsafe.Pointer(f), unsafe.Sizeof(*f))) }

// leads reports whether the text at i is f's key and colon, if those are short.
func (f *field) leads(b unsafe.Pointer, i int) bool {
	return f.width <= 16 && mem.Load64(b, i)&f.mask[0]^f.word[0]|(mem.Load64(b, i+8)&f.mask[1]^f.word[1]) == 0
}

func (o *structPlan) members() []field { return o.fields[:len(o.fields)-1] }

// A nameKey is a name in the hash table, with a mask as in field.
type nameKey struct {
	sample, mask sample
	length       int
	field        *field
	caseless     bool
}

// A sample is the first, the middle and the last word of a name: all of it, up to sampled bytes.
type sample struct{ head, middle, tail uint64 }

const sampled = 24

// sampleOf takes the n > 0 bytes at p, after which a word must be readable.
func sampleOf(p unsafe.Pointer, n int) sample {
	last := max(n-8, 0)
	mask := ^uint64(0) >> (uint(last+8-n) * 8 & 63)
	return sample{mem.Load64(p, 0) & mask, mem.Load64(p, last>>1) & mask, mem.Load64(p, last) & mask}
}

// The parts of a sample's hash, which the assembly computes too.
const (
	caseBits                     = 0x20 * mem.Ones
	middleRotation, tailRotation = 19, 37
	hashFactor                   = 0x9e3779b97f4a7c15 // 2^64 divided by the golden ratio
)

// hash ignores the case of ASCII letters. n is the name's length.
func (s sample) hash(n int) uint64 {
	middle := bits.RotateLeft64(s.middle|caseBits, middleRotation)
	tail := bits.RotateLeft64(s.tail|caseBits, tailRotation)
	return ((s.head | caseBits) + middle + tail + uint64(n)) * hashFactor
}

// compileStruct finishes the plan of a struct, which may be a case of a union that holds its own name.
func (set *planSet) compileStruct(p *plan, variant *schema.Case) {
	s := schema.Resolve(p.typ.Type, schema.JSON)
	if s.Err != nil {
		p.invalid(s.Err)
		return
	}
	// Fields copy the op of their plan, and those of a recursive type are compiled before this returns.
	if variant != nil || needsTracking(s) {
		p.op = opTrackedStruct
	}
	if variant != nil && !slices.ContainsFunc(s.Fields, func(f schema.Field) bool { return f.Name == variant.Union.Key }) {
		s.Fields = slices.Insert(s.Fields, 0, schema.Field{Tag: schema.Tag{Name: variant.Union.Key}})
	}
	p.object = set.compileObject(s)
	for _, c := range schema.CasesOf(p.typ.Type) {
		p.object.unionKeys = append(p.object.unionKeys, c.Union.Key)
	}
	if p.op == opTrackedStruct {
		p.object.track(variant)
	}
}

// compileObject makes the plans of the fields of s, and the three ways to find one.
func (set *planSet) compileObject(s *schema.Struct) *structPlan {
	// The table is at most a quarter full, so most probes end at once.
	order := bits.Len(uint(len(s.Fields))) + 2
	o := &structPlan{
		fields: make([]field, len(s.Fields)+1), slots: make([]*nameKey, 1<<order), shift: uint(64 - order),
		tableIsFinal: true, exact: map[string]*field{}, folded: map[string]*field{},
	}
	// A name may be matched without regard to case only if no other field folds to the same.
	rivals := map[string]int{}
	for i, f := range s.Fields {
		o.fields[i] = set.compileField(f)
		o.fields[i].number = unknownMember + 1 + uint32(i)
		o.exact[f.Name] = &o.fields[i]
		rivals[fold(f.Name)]++
	}
	o.fields[len(s.Fields)].matchNothing()
	for _, i := range s.FoldOrder(schema.JSON) {
		if name := fold(s.Fields[i].Name); o.folded[name] == nil && !set.is(ExactCase) && set.v2 == nil {
			o.folded[name] = &o.fields[i]
		}
	}
	for i, f := range s.Fields {
		name := fold(f.Name)
		o.index(&o.fields[i], rivals[name] == 1 && o.folded[name] != nil)
	}
	o.tableIsFinal = o.tableIsFinal || len(o.folded) == 0
	return o
}

func fold(name string) string { return string(schema.AppendFolded(nil, name)) }

// compileField leaves the pattern of the name to index.
func (set *planSet) compileField(sf schema.Field) field {
	f := field{offset: int(sf.Offset), info: &fieldInfo{Field: sf}}
	if sf.Type == nil {
		return f // the name of a union's case
	}
	m, l := memberMode(sf.Type), fieldOverrides{form: sf.Options.Form}
	if sf.Sealed && !compat.V2 {
		m = noMethods
	}
	if l.form.Kind == schema.Fixed {
		l = fieldOverrides{} // it is read as any float
	}
	if sf.Options.Payload {
		m |= asUnionPayload
	} else if sf.String && l.form.Kind == schema.Usual {
		m |= quoted
	}
	f.plan = set.compile(sf.Type, m, l)
	f.op = f.plan.op
	if len(sf.Via) > 0 || sf.Sealed && sf.Type.Kind() == reflect.Pointer {
		f.op, f.offset = opSlowField, 0
	}
	for _, e := range sf.Via {
		f.info.embedded = append(f.info.embedded, mem.TypeOf(e.Struct))
	}
	return f
}

// matchNothing asks for white space, which is passed before a long key is compared.
func (f *field) matchNothing() { f.word[0], f.mask[0], f.width = ' ', 0xff, 8*patternWords }

// index makes f's name known to the two fast steps.
func (o *structPlan) index(f *field, caseless bool) {
	name := f.info.Name
	o.tableIsFinal = o.tableIsFinal && caseless && !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf })
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
		f.matchNothing() // the input can only hold it escaped
		return
	}
	pattern := `"` + name + `":`
	text, mask := make([]byte, len(pattern)+8*patternWords), make([]byte, len(pattern)+8*patternWords)
	for i, c := range []byte(pattern) {
		mask[i] = 0xff
		if caseless && c|0x20-'a' < 26 {
			mask[i] &^= 0x20
		}
		text[i] = c & mask[i]
	}
	for k := range patternWords {
		f.word[k], f.mask[k] = mem.Load64(mem.BytesData(text), 8*k), mem.Load64(mem.BytesData(mask), 8*k)
	}
	f.width = len(pattern)
	if f.width > 8*patternWords {
		f.matchNothing()
	}
	key := &nameKey{sampleOf(mem.BytesData(text[1:]), len(name)), sampleOf(mem.BytesData(mask[1:]), len(name)), len(name), f, caseless}
	h := int(key.sample.hash(len(name)) >> o.shift)
	for o.slots[h] != nil {
		h = (h + 1) & (len(o.slots) - 1)
	}
	o.slots[h] = key
}

// find returns the field that the n bytes at i name, or nil.
func (d *decoder) find(o *structPlan, i, n int) *field {
	if n == 0 {
		return nil
	}
	s := sampleOf(unsafe.Add(d.Base, i), n)
	for h := int(s.hash(n) >> (o.shift & 63)); o.slots[h] != nil; h = (h + 1) & (len(o.slots) - 1) {
		k := o.slots[h]
		if s.head&k.mask.head^k.sample.head|(s.middle&k.mask.middle^k.sample.middle)|(s.tail&k.mask.tail^k.sample.tail) == 0 &&
			k.length == n && (n <= sampled || k.matches(d.String(i, i+n))) {
			return k.field
		}
	}
	// The table has no such name. One with letters beyond ASCII may still fold to a field's.
	seen := s.head | s.middle | s.tail
	for k := 8; n > sampled && k < n-8; k += 8 {
		seen |= mem.Load64(d.Base, i+k)
	}
	if o.tableIsFinal && seen&mem.Highs == 0 {
		return nil
	}
	return d.findSlowly(o, d.String(i, i+n))
}

// matches compares a name that is too long for its sample to hold.
func (k *nameKey) matches(name string) bool {
	return name == k.field.info.Name || k.caseless && strings.EqualFold(name, k.field.info.Name)
}

// findSlowly takes any name. An exact match comes first, and then the first field that matches by folding.
func (d *decoder) findSlowly(o *structPlan, name string) *field {
	if f := o.exact[name]; f != nil {
		return f
	}
	d.folded = schema.AppendFolded(d.folded[:0], name)
	return o.folded[string(d.folded)]
}
