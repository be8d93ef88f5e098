package mem

// recentStrings is a hash table of strings that keep coming, such as the keys of maps and the
// values of enumerations, so that each is allocated once.
//
// A string gets in only when it is seen twice with no other newcomer to its slot in between. So IDs
// and the like neither push the useful ones out, nor are kept alive by a pool.
type recentStrings struct {
	table *[1 << recentBits]recentString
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

type recentString struct {
	head, tail uint64  // up to tinySize, the text with zeros after it; beyond that, a sample of it
	text       *string // which also serves as the data word of an interface
	length     uint32
	newcomer   uint32 // part of the hash of the last string that missed
}

// fill puts s in the slot, and returns its header.
func (r *recentString) fill(head, tail uint64, s string) *string {
	r.head, r.tail, r.length, r.text = head, tail, uint32(len(s)), &s
	return r.text
}

// hashWords hashes a string of n bytes. The high bits are the good ones.
func hashWords(head, tail uint64, n int) uint64 {
	const odd1, odd2 = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	return head*odd1 + (tail+uint64(n))*odd2
}

// slot returns the one place where a string with the given hash can be.
func (r *recentStrings) slot(hash uint64) *recentString {
	if r.table == nil {
		return &r.empty
	}
	return &r.table[hash>>(64-recentBits)]
}

// admits reports whether the string with the given hash, which has missed, is to take over its slot.
func (r *recentStrings) admits(slot *recentString, hash uint64) bool {
	if r.table == nil {
		r.made++
		if r.made == warmUp {
			r.table = new([1 << recentBits]recentString)
		}
		return false
	}
	last := slot.newcomer
	slot.newcomer = uint32(hash >> 24)
	return slot.newcomer == last
}
