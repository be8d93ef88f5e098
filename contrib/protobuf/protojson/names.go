package protojson

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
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

// A naming says which of its names a field is written with.
type naming uint8

const (
	byJSONName naming = iota
	byProtoName
)

// An enum has the names of an enum's numbers.
type enum struct {
	numbers nameTable
	small   []label // by number, or "" if that has no name
	others  map[int32]label
}

func planEnum(desc protoreflect.EnumDescriptor) *enum {
	if known := plans.enums[desc]; known != nil {
		return known
	}
	values := desc.Values()
	e := &enum{numbers: newNameTable(values.Len()), small: make([]label, 2*values.Len()), others: map[int32]label{}}
	for i := range values.Len() {
		number := values.Get(i).Number()
		e.numbers.add(string(values.Get(i).Name()), int32(number))
		name := newLabel(string(values.ByNumber(number).Name()), "") // of several, the first
		if uint(number) < uint(len(e.small)) {
			e.small[number] = name
		} else {
			e.others[int32(number)] = name
		}
	}
	plans.enums[desc] = e
	return e
}

// labelOf returns the name of a number, or "".
func (e *enum) labelOf(number int32) label {
	if uint(number) < uint(len(e.small)) {
		return e.small[number]
	}
	return e.others[number]
}
