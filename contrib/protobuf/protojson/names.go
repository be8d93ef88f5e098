package protojson

import (
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// typeKey names the member of an Any that holds its URL.
const typeKey = "@type"

// isExtensionName reports whether name has the brackets of an extension's.
func isExtensionName(name string) bool {
	return strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]")
}

// isOrdinaryName reports whether name can be written, and can mean nothing but a field. A json_name may be any text.
func isOrdinaryName(name string) bool {
	return name != typeKey && !isExtensionName(name) && utf8.ValidString(name)
}

// A nameTable is a hash table from names to numbers. It is at most a quarter full, so most probes end at once.
type nameTable struct {
	slots []*nameEntry
	shift uint8
}

type nameEntry struct {
	ends   nameEnds
	name   string
	number int32
}

// nameEnds is the first and the last word of a name, which is all of it up to wholeInEnds bytes.
type nameEnds struct{ head, tail uint64 }

const wholeInEnds = 16

// newNameTable returns a table with room for n names.
func newNameTable(n int) nameTable {
	order := bits.Len(uint(n)) + 2
	return nameTable{slots: make([]*nameEntry, 1<<order), shift: uint8(64 - order)}
}

// locate returns the slot that name has, or the empty one that it would get. A word must be readable after name.
func (t *nameTable) locate(name string) (**nameEntry, nameEnds) {
	const golden, odd = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	text, last := mem.StringData(name), max(len(name)-8, 0)
	inName := uint64(1)<<(uint(len(name)-last)*8) - 1
	ends := nameEnds{mem.Load64(text, 0) & inName, mem.Load64(text, last) & inName}
	middle := mem.Load64(text, last/2) & inName // the names of an enum often differ only there
	hash := (ends.head+bits.RotateLeft64(middle, 29))*golden + ends.tail*odd
	for i := int(hash >> (t.shift & 63)); ; i = (i + 1) & (len(t.slots) - 1) {
		entry := t.slots[i]
		if entry == nil || entry.ends == ends && len(entry.name) == len(name) && (len(name) <= wholeInEnds || entry.name == name) {
			return &t.slots[i], ends
		}
	}
}

func (t *nameTable) add(name string, number int32) {
	slot, ends := t.locate(padded(name, 8))
	*slot = &nameEntry{ends, name, number}
}

// find returns the entry of a name that a jsonscan.Text has lent, or nil.
func (t *nameTable) find(name string) *nameEntry {
	slot, _ := t.locate(name)
	return *slot
}

// padded returns a copy of s after which n bytes are readable.
func padded(s string, n int) string {
	room := make([]byte, len(s)+n)
	copy(room, s)
	return mem.String(mem.BytesData(room), 0, len(s))
}

// A label is constant text of the output. At least shortLabel bytes of it are readable, so one fixed move copies most.
type label string

const shortLabel = 32

// newLabel returns name as a JSON string, and then suffix.
func newLabel(name, suffix string) label {
	room := make([]byte, simd.QuoteGrowth*len(name)+simd.QuoteSlack)
	start := mem.BytesData(room)
	quoted := room[:mem.Distance(start, simd.Quote(start, name, escapes))]
	return label(padded(string(quoted)+suffix, shortLabel))
}

// A pattern recognises a label in the input. Most take just two comparisons of words.
type pattern struct {
	words, masks [2]uint64
	text         label
}

func patternOf(text label) pattern {
	p := pattern{text: text}
	for i := range p.words {
		p.masks[i] = 1<<(8*max(len(text)-8*i, 0)) - 1
		p.words[i] = mem.Load64(mem.StringData(string(text)), 8*i)
	}
	return p
}

// starts reports whether the text at i starts as p does.
func (p *pattern) starts(text unsafe.Pointer, i int) bool {
	return mem.Load64(text, i)&p.masks[0]^p.words[0]|(mem.Load64(text, i+8)&p.masks[1]^p.words[1]) == 0
}

// isAt finishes what starts has begun.
func (p *pattern) isAt(text *jsonscan.Text, i int) bool {
	return len(p.text) <= 8*len(p.words) || i+len(p.text) <= text.Len && text.String(i, i+len(p.text)) == string(p.text)
}

// A naming says which of its names a field is written with.
type naming uint8

const (
	byJSONName naming = iota
	byProtoName
)

// An enum has the names of an enum's numbers.
type enum struct {
	numbers nameTable
	labels  []numberLabel // a hash table that is at most half full
}

type numberLabel struct {
	number int32
	label  label // "" in an empty slot
}

func planEnum(desc protoreflect.EnumDescriptor) *enum {
	if known := plans.enums[desc]; known != nil {
		return known
	}
	values := desc.Values()
	e := &enum{numbers: newNameTable(values.Len()), labels: make([]numberLabel, 2<<bits.Len(uint(values.Len())))}
	for i := range values.Len() {
		number := values.Get(i).Number()
		e.numbers.add(string(values.Get(i).Name()), int32(number))
		firstName := values.ByNumber(number).Name() // it may have aliases
		*e.slotOf(int32(number)) = numberLabel{int32(number), newLabel(string(firstName), "")}
	}
	plans.enums[desc] = e
	return e
}

// slotOf returns the slot that number has, or the empty one that it would get.
func (e *enum) slotOf(number int32) *numberLabel {
	for i := int(number + number>>8); ; i++ { // small numbers never collide
		slot := &e.labels[i&(len(e.labels)-1)]
		if slot.number == number || slot.label == "" {
			return slot
		}
	}
}
