package mem

import "unsafe"

// recentStrings is a hash table of strings that keep coming, such as the keys of maps and the
// values of enumerations, so that each is allocated once.
//
// A string gets in only when it is seen twice with no other newcomer to its slot in between. So IDs
// and the like neither push the useful ones out, nor are kept alive by a pool.
type recentStrings struct {
	table *recentTable
	// Until warmUp strings have been made there is no table, which spares its size to the
	// allocators that live briefly, such as one for each level of a nested call.
	made  int
	empty recentString // stands for every slot until then
}

const (
	recentBits = 9
	warmUp     = 64
	maxRecent  = 128 // the length of the longest string that the table takes
)

type recentTable struct {
	slots [1 << recentBits]recentString
	// headers has the data word of an interface, for each string that has been put in one.
	headers [1 << recentBits]*string
}

type recentString struct {
	head, tail uint64 // up to tinySize, the text with zeros after it; beyond that, a sample of it
	text       unsafe.Pointer
	length     uint32
	newcomer   uint32 // part of the hash of the last string that missed
}

// notRecent stands for the slot of a string that the table lacks.
const notRecent = -1

// header returns a header of s, which is the string in the given slot.
func (t *recentTable) header(slot int, s string) *string {
	if t.headers[slot] == nil {
		t.headers[slot] = new(s)
	}
	return t.headers[slot]
}

// hashWords hashes a string of n bytes. The high bits are the good ones.
func hashWords(head, tail uint64, n int) uint64 {
	const odd1, odd2 = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	return head*odd1 + (tail+uint64(n))*odd2
}

// slotOf returns the one place where a string with the given hash can be.
func slotOf(hash uint64) int { return int(hash >> (64 - recentBits)) }

func (r *recentStrings) slot(index int) *recentString {
	if r.table == nil {
		return &r.empty
	}
	return &r.table.slots[index]
}

// admits reports whether the string with the given hash, which has missed, is to take over its slot.
func (r *recentStrings) admits(slot *recentString, hash uint64) bool {
	if r.table == nil {
		r.made++
		if r.made == warmUp {
			r.table = new(recentTable)
		}
		return false
	}
	last := slot.newcomer
	slot.newcomer = uint32(hash >> 24)
	return slot.newcomer == last
}
