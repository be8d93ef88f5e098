package jsonscan

import (
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// This file watches for a name that comes twice in an object whose members nothing else keeps track of.
// Whatever passes a name only logs where it is, which is little enough for assembly to do.
// The names are then hashed a batch at a time.

// Names is the state of that. The decoder's assembly adds to its log too.
type Names struct {
	on     bool
	log    []loggedName
	tables []nameTable // by depth, for the last object that was opened there
	size   int         // of the tables, in bytes
}

// A loggedName has the offset of a name's quote, then its object's depth, and in
// the lowest bit whether it is the first that is logged of that object.
type loggedName uint64

// NameOffsetShift is where the offset starts in an entry of the log of names.
const NameOffsetShift = 16

// A nameTable holds the hashes of one object's names. A slot has an object's number above
// a hash, and is free unless that is the present object's. So it is never cleared.
type nameTable struct {
	slots  []uint64
	object uint32
	count  int
}

// What needs more than these is in doubt, so that no input makes the watch slow or large.
const (
	maxTables = 64
	maxSlots  = 1 << 17
	maxProbes = 32
)

const logSize, minSlots = 256, 64

func (n *Names) begin(on bool) {
	n.on, n.log = on, n.log[:0]
	if on && n.log == nil {
		n.log = make([]loggedName, 0, logSize)
	}
}

// slide follows a text that drops its first bytes.
func (n *Names) slide(dropped int) {
	for k := range n.log {
		n.log[k] -= loggedName(dropped) << NameOffsetShift
	}
}

// LogsNames reports whether LogName is wanted.
func (t *Text) LogsNames() bool { return t.names.on }

// LogName notes the name whose quote is at i, in an object at the given depth.
// It may unescape earlier ones, and so ends the life of a borrowed string.
func (t *Text) LogName(i, depth int, first bool) {
	n := &t.names
	if len(n.log) == cap(n.log) {
		t.checkNames(len(n.log))
	}
	entry := loggedName(i)<<NameOffsetShift | loggedName(depth)<<1
	if first {
		entry |= 1
	}
	n.log = append(n.log, entry)
}

// checkNames takes the first count names off the log.
func (t *Text) checkNames(count int) {
	n := &t.names
	if n.on && !t.addNames(n.log[:count]) {
		t.Doubt()
	}
	n.log = append(n.log[:0], n.log[count:]...)
}

// addNames puts names into their tables, and reports whether each is surely new to its object.
func (t *Text) addNames(names []loggedName) bool {
	n := &t.names
	for _, entry := range names {
		quote, depth := int(entry>>NameOffsetShift), int(uint16(entry)>>1)
		end := t.Stop(quote + 1)
		name := t.String(quote+1, end)
		if t.At(end) != '"' {
			name, _ = t.Unescape(quote+1, end)
			if name == "" {
				return false
			}
		}
		hash := hashName(mem.StringData(name), len(name))

		if depth >= len(n.tables) && !n.deepen(depth) {
			return false
		}
		table := &n.tables[depth]
		table.object += uint32(entry & 1)
		table.count = table.count&(int(entry&1)-1) + 1 // 1 for a first name, with no branch to mispredict
		if 4*table.count > len(table.slots) && !n.grow(table) {
			return false
		}
		if !table.add(hash) {
			return false
		}
	}
	return true
}

// add reports whether hash was new to the table.
func (table *nameTable) add(hash uint32) bool {
	entry := uint64(table.object)<<32 | uint64(hash)
	for k := range uint32(maxProbes) {
		slot := &table.slots[int(hash+k)&(len(table.slots)-1)]
		if *slot == entry {
			break
		}
		if uint32(*slot>>32) != table.object {
			*slot = entry
			return true
		}
	}
	return false
}

// deepen makes a table for depth, unless that is too deep.
func (n *Names) deepen(depth int) bool {
	if depth >= maxTables {
		return false
	}
	n.tables = append(n.tables, make([]nameTable, depth+1-len(n.tables))...)
	return true
}

// grow doubles a table, and reports whether it could.
func (n *Names) grow(table *nameTable) bool {
	old := table.slots
	if len(old) == maxSlots {
		return false
	}
	table.slots = make([]uint64, max(minSlots, 2*len(old)))
	n.size += 8 * (len(table.slots) - len(old))
	for _, slot := range old {
		if uint32(slot>>32) == table.object && !table.add(uint32(slot)) {
			return false
		}
	}
	return true
}

// nameSeed keeps a sender from knowing which names collide.
var nameSeed = rand.Uint64()

// hashName hashes the n bytes at p, after which a word must be readable.
func hashName(p unsafe.Pointer, n int) uint32 {
	const odd = 0x9e3779b97f4a7c15
	mix := func(w uint64) uint64 {
		high, low := bits.Mul64(w, odd)
		return high ^ low
	}
	hash := nameSeed + uint64(n)<<56
	for i := 16; i < n; i += 8 {
		hash = mix(hash ^ mem.Load64(p, i-8))
	}
	// The first and the last word may overlap, or be the same.
	last := max(n-8, 0)
	mask := ^(^uint64(0) << (uint(n-last) * 8))
	hash = mix(hash ^ mem.Load64(p, 0)&mask)
	return uint32(mix(hash ^ mem.Load64(p, last)&mask))
}
