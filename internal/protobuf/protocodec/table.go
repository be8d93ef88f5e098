package protocodec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A map is a repeated message with these two fields.
const (
	entryKey   = 1
	entryValue = 2

	tagKeyText    = entryKey<<3 | wireBytes
	tagValueBytes = entryValue<<3 | wireBytes
)

// A table is the plan of a map.
type table struct {
	*mem.Map
	key          *field
	keys, values *mem.Element // scratch space for encoding
	compare      func(a, b unsafe.Pointer) int
	punned       bool // it may be treated as a map from strings to strings, to any or to unsafe.Pointer
	// The official runtime passes a map's floats through float64, which makes a signaling NaN quiet.
	quietsNaN bool
	isLevel   bool // of depth, as the official runtime counts its entries

	// An entry is decoded as a struct of a key and a value.
	entry       *message
	entries     *mem.Element
	valueOffset int
}

func newTable(t reflect.Type, key, value *field) *table {
	pair := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key()}, {Name: "Value", Type: t.Elem()}})
	m := &table{
		Map: mem.MapOf(t), key: key, compare: comparer(t.Key()),
		punned: key.op == opString && (mem.CanPun[string, string](t) || mem.CanPun[string, any](t) || mem.CanPun[string, unsafe.Pointer](t)),
		keys:   mem.ElementOf(t.Key(), false), values: mem.ElementOf(t.Elem(), false),
		entry:   &message{size: int(pair.Size()), unknown: -1, entry: true},
		entries: mem.ElementOf(pair, false), valueOffset: int(pair.Field(1).Offset),
	}
	if key.op == opText {
		m.compare = key.text.compare
	}
	placed := *value
	placed.offset = m.valueOffset
	m.entry.route(entryKey, wireOf(key.source.Key.Kind), key)
	m.entry.route(entryValue, wireOf(value.source.Value.Kind), fused(&placed))
	return m
}

func comparer(key reflect.Type) func(a, b unsafe.Pointer) int {
	n := &integer{size: int(key.Size()), signed: schema.ClassOf(key) == schema.Int}
	switch {
	case key.Kind() == reflect.String:
		return func(a, b unsafe.Pointer) int { return cmp.Compare(*(*string)(a), *(*string)(b)) }
	case n.signed:
		return func(a, b unsafe.Pointer) int { return cmp.Compare(n.load(a), n.load(b)) }
	}
	return func(a, b unsafe.Pointer) int { return cmp.Compare(uint64(n.load(a)), uint64(n.load(b))) }
}

// entries writes the map at p. The commonest maps are read in place, as mem.Map would read them.
func (e *encoder) entries(dst, p unsafe.Pointer, f *field) unsafe.Pointer {
	switch {
	case e.sorted || !f.table.punned:
	case f.inner.op == opString:
		return e.textEntries(dst, *mem.Pun[string, string](p), f)
	case f.inner.op == opValue:
		return e.valueEntries(dst, *mem.Pun[string, any](p), f)
	case f.inner.isLink():
		return e.linkEntries(dst, *mem.Pun[string, unsafe.Pointer](p), f)
	}
	t := f.table
	n := t.Len(p)
	if n == 0 {
		return dst
	}
	if !e.enterMap(p, f) {
		return nil
	}
	e.scratch = true
	keySlab := e.slabs.Idle(t.keys)
	keys := e.slabs.OpenScratchFor(keySlab, n)
	valueSlab := e.slabs.Idle(t.values)
	values := e.slabs.OpenScratchFor(valueSlab, n)
	n = t.Read(p, keys, values, n)
	if t.quietsNaN {
		quietNaNs(values, n)
	}
	base := len(e.order)
	if e.sorted {
		e.sort(keys, n, t)
	}
	for k := n - 1; k >= 0; k-- {
		i, mark := k, e.written(dst)
		if e.sorted {
			i = e.order[base+k]
		}
		if dst = e.steps(dst, unsafe.Add(values, i*f.inner.size), f.inner.alone()); dst == nil {
			return nil
		}
		if dst = e.steps(dst, unsafe.Add(keys, i*t.key.size), t.key.alone()); dst == nil {
			return nil
		}
		dst = f.putTag(e.putLength(dst, mark))
	}
	e.maps--
	e.order = e.order[:base]
	valueSlab.Discard(n)
	keySlab.Discard(n)
	return dst
}

// quietNaNs sets the quiet bit of each NaN among the n float32 at p.
func quietNaNs(p unsafe.Pointer, n int) {
	const sign, infinity, quiet = 1 << 31, 0xff << 23, 1 << 22
	floats := unsafe.Slice((*uint32)(p), n)
	for i, bits := range floats {
		if bits&^sign > infinity {
			floats[i] |= quiet
		}
	}
}

// sort pushes the indices of n keys on e.order, from the least key to the greatest.
func (e *encoder) sort(keys unsafe.Pointer, n int, t *table) {
	for i := range n {
		e.order = append(e.order, i)
	}
	slices.SortFunc(e.order[len(e.order)-n:], func(a, b int) int {
		return t.compare(unsafe.Add(keys, a*t.key.size), unsafe.Add(keys, b*t.key.size))
	})
}

func (e *encoder) textEntries(dst unsafe.Pointer, m map[string]string, f *field) unsafe.Pointer {
	left := len(m)
	for key, value := range m {
		mark := e.written(dst)
		if dst = e.closeEntry(e.text(dst, value), key, mark, f); dst == nil {
			return nil
		}
		if left--; left == 0 { // spares the search for a member that isn't there
			break
		}
	}
	return dst
}

func (e *encoder) valueEntries(dst unsafe.Pointer, m map[string]any, f *field) unsafe.Pointer {
	left := len(m)
	for key, value := range m {
		mark := e.written(dst)
		if dst = e.closeEntry(e.value(dst, value), key, mark, f); dst == nil {
			return nil
		}
		if left--; left == 0 {
			break
		}
	}
	return dst
}

func (e *encoder) linkEntries(dst unsafe.Pointer, m map[string]unsafe.Pointer, f *field) unsafe.Pointer {
	left := len(m)
	for key, value := range m {
		mark := e.written(dst)
		if value == nil {
			value = f.inner.empty
		}
		if dst = e.message(dst, value, f.inner.inner.message); dst == nil {
			return nil
		}
		if dst = e.closeEntry(e.putLength(dst, mark), key, mark, f); dst == nil {
			return nil
		}
		if left--; left == 0 {
			break
		}
	}
	return dst
}

// closeEntry writes what comes before the length of an entry's value. It passes on a nil dst.
func (e *encoder) closeEntry(dst unsafe.Pointer, key string, mark int, f *field) unsafe.Pointer {
	if dst == nil {
		return nil
	}
	dst = unsafe.Add(e.reserve(putByte(dst, byte(tagValueBytes)), len(key)), -len(key))
	if !simd.CopyUTF8(dst, key) {
		return e.fail(errInvalidUTF8)
	}
	if size := e.written(dst) - mark + 2; size < 0x80 { // so is the key's length
		return f.putTag(putByte(putByte(putByte(dst, byte(len(key))), byte(tagKeyText)), byte(size)))
	}
	return f.putTag(e.putLength(putByte(putVarint(dst, uint64(len(key))), byte(tagKeyText)), mark))
}

// maxHint bounds the size that a map is made with, so that repeated keys can't inflate it much.
const maxHint = 1 << 14

// entries adds the run of records at i to the map at p. It returns the offset after them, or -1.
func (d *decoder) entries(i, end int, tag uint64, p unsafe.Pointer, f *field) int {
	n := d.run(i, end, tag)
	if !d.spend(i, n) {
		return -1
	}
	levels := d.levels
	if f.table.isLevel && !d.enter(i) {
		return -1
	}
	if f.table.punned {
		switch {
		case f.inner.op == opString:
			i, n = d.textEntries(i, end, n, mem.Pun[string, string](p))
		case f.inner.op == opValue:
			i, n = d.valueEntries(i, end, n, mem.Pun[string, any](p))
		case f.inner.isLink():
			i, n = d.linkEntries(i, end, n, mem.Pun[string, unsafe.Pointer](p), f.inner)
		}
	}
	i = d.remainingEntries(i, end, n, p, f)
	d.levels = levels
	return i
}

// remainingEntries decodes n entries in batches, which bound the scratch space.
func (d *decoder) remainingEntries(i, end, n int, p unsafe.Pointer, f *field) int {
	const batch = 64
	for ; n > 0 && i >= 0; n -= batch {
		i = d.anyEntries(i, end, min(n, batch), min(n, maxHint), p, f)
	}
	return i
}

// anyEntries decodes n entries of any type and in any form.
func (d *decoder) anyEntries(i, end, n, hint int, p unsafe.Pointer, f *field) int {
	t := f.table
	slab := d.slabs.Idle(t.entries)
	pairs := d.slabs.OpenScratchFor(slab, n)
	for k := range n {
		_, size, next := d.record(i, end)
		key := unsafe.Add(pairs, k*t.entry.size)
		value := unsafe.Add(key, t.valueOffset)
		if f.inner.op == opTime {
			*(*time.Time)(value) = epoch // what an entry without a value stands for
		}
		if !d.fields(next-int(size), next, key, t.entry) || !d.hasRequiredValue(next-int(size), next, f) {
			d.withinEntry(next-int(size), next, key, t)
			return -1
		}
		if f.inner.op == opPointer && *(*unsafe.Pointer)(value) == nil {
			*(*unsafe.Pointer)(value) = f.inner.inner.typ.New() // an entry always has a value
		}
		if t.quietsNaN {
			quietNaNs(value, 1)
		}
		t.Fill(p, key, value, 1, hint)
		i = next
	}
	slab.Discard(n)
	return i
}

// withinEntry adds to the path the key of the faulty entry from i to end, which it reads into key,
// as that may come after the fault. If the key can't be known, the path ends at the map.
func (d *decoder) withinEntry(i, end int, key unsafe.Pointer, t *table) {
	fault, keyTag, known := d.fault, makeTag(entryKey, wireOf(t.key.source.Key.Kind)), false
	for i >= 0 && i < end {
		tag, _ := d.varint(i, end)
		next := d.pass(i, end, protoschema.MaxNumber)
		if tag == keyTag {
			if known = next >= 0 && d.fields(i, next, key, t.entry); !known {
				next = -1
			}
		}
		i = next
	}
	if d.fault = fault; known || i == end { // an entry without a key has the zero one
		d.path = append(d.path, t.keyName(key))
	} else {
		d.path = nil
	}
}

// keyName returns the key at p as text, and calls no String method for that.
func (t *table) keyName(p unsafe.Pointer) string {
	if t.key.op == opText {
		text, _ := t.key.text.textOf(p) // an error leaves the name empty
		return string(text)
	}
	key := t.Key.At(p)
	switch schema.ClassOf(key.Type()) {
	case schema.Bool:
		return fmt.Sprint(key.Bool())
	case schema.Int:
		return fmt.Sprint(key.Int())
	case schema.Uint:
		return fmt.Sprint(key.Uint())
	}
	return key.String()
}

// usualEntry reads the entry at i, which run has counted, if it is a short string key and then one
// value with a length. It returns the key, where the value starts and where it ends, or 0 for that.
func (d *decoder) usualEntry(i, end int) (key string, value, next int) {
	b := d.base
	size := uint64(mem.Load8(b, i+1))
	if next = i + 2 + int(size); mem.Load8(b, i)|byte(size) >= 0x80 {
		_, size, next = d.record(i, end)
	}
	if i = next - int(size); size < 4 || uint64(mem.Load8(b, i)) != tagKeyText {
		return "", 0, 0
	}
	n := int(mem.Load8(b, i+1))
	value = i + 2 + n + 2
	if n >= 0x80 || value > next || uint64(mem.Load8(b, value-2)) != tagValueBytes {
		return "", 0, 0
	}
	if size = uint64(mem.Load8(b, value-1)); size >= 0x80 {
		size, value = d.varint(value-1, next)
	}
	if value < 0 || size != uint64(next-value) {
		return "", 0, 0
	}
	if d.isShort(i+2, uint64(n)) && highBits(b, i+2, uint64(n)) == 0 {
		if d.memory.FitsShort() {
			return d.memory.Short(unsafe.Add(b, i+2), n), value, next
		}
		return d.memory.Padded(unsafe.Add(b, i+2), n), value, next
	}
	key, ok := d.otherText(i+2, n)
	if !ok {
		return "", 0, 0
	}
	return key, value, next
}

// textEntries decodes as many of n entries as are usual. It returns where it stopped and how many are left.
func (d *decoder) textEntries(i, end, n int, p *map[string]string) (_, left int) {
	m := *p
	if m == nil {
		m = make(map[string]string, min(n, maxHint))
		*p = m
	}
	for ; n > 0; n-- {
		key, at, next := d.usualEntry(i, end)
		if next == 0 {
			break
		}
		value, ok := d.text(at, next-at)
		if !ok {
			d.path = append(d.path, key)
			return -1, 0
		}
		m[key], i = value, next
	}
	return i, n
}

// valueEntries is textEntries for Values.
func (d *decoder) valueEntries(i, end, n int, p *map[string]any) (_, left int) {
	m := *p
	if m == nil {
		m = make(map[string]any, min(n, maxHint))
		*p = m
	}
	for ; n > 0; n-- {
		key, at, next := d.usualEntry(i, end)
		if next == 0 {
			break
		}
		value, ok := d.value(at, next, nil)
		if !ok {
			d.path = append(d.path, key)
			return -1, 0
		}
		m[key], i = value, next
	}
	return i, n
}

// linkEntries is textEntries for pointers to messages.
func (d *decoder) linkEntries(i, end, n int, p *map[string]unsafe.Pointer, link *field) (_, left int) {
	m := *p
	if m == nil {
		m = make(map[string]unsafe.Pointer, min(n, maxHint))
		*p = m
	}
	for ; n > 0 && d.levels > 0; n-- {
		key, at, next := d.usualEntry(i, end)
		if next == 0 {
			break
		}
		value := d.newMessage(link)
		d.levels--
		if !d.fields(at, next, value, link.inner.message) {
			d.path = append(d.path, key)
			return -1, 0
		}
		d.levels++
		m[key], i = value, next
	}
	return i, n
}
