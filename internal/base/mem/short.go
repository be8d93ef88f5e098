package mem

import "unsafe"

// This file makes short strings that own their memory. An allocation costs more than all the rest
// of decoding one, so they avoid it in two ways: equal strings are shared, and the shortest are
// packed together as the runtime would pack them.

// tinySize is the size of the blocks in which the runtime packs small objects without pointers.
const tinySize = 16

// A tinyBlock is such a block that is being filled. Keeping a value in it costs what it would if
// the runtime had made that.
type tinyBlock struct {
	words *[tinySize / 8]uint64
	free  int // bytes at the end, which are zero
}

// pack stores the n <= 8 bytes of the little-endian word w, and returns their address.
func (t *tinyBlock) pack(w uint64, n int) unsafe.Pointer {
	if t.free < 8 {
		t.words, t.free = new([tinySize / 8]uint64), tinySize
	}
	p := unsafe.Add(unsafe.Pointer(t.words), tinySize-t.free)
	Store64(p, 0, w)
	t.free -= n
	return p
}

// word returns an aligned word that is zero.
func (t *tinyBlock) word() *uint64 {
	if t.free < 8 {
		t.words, t.free = new([tinySize / 8]uint64), tinySize
	}
	t.free = t.free&^7 - 8
	return &t.words[1-t.free>>3&1]
}

// recentStrings remembers the last string that fell into each slot of a hash table.
type recentStrings struct {
	table *[1 << recentBits]recentString
	// Until warmUp strings have been made there is no table, which spares its size to the codecs
	// that live briefly, such as one for each level of a nested call.
	made int
}

const recentBits, warmUp = 9, 64

type recentString struct {
	head, tail uint64 // the first two words of a short text, with zeros after it; or the first and the last
	text       string
}

// slot returns the entry for a string of n bytes, or nil while there is no table.
func (r *recentStrings) slot(head, tail uint64, n int) *recentString {
	if r.table == nil {
		return nil
	}
	const odd1, odd2 = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	return &r.table[(head*odd1+(tail+uint64(n))*odd2)>>(64-recentBits)]
}

// remember puts a string in the entry that slot has returned for it.
func (r *recentStrings) remember(entry *recentString, head, tail uint64, s string) {
	if entry != nil {
		entry.head, entry.tail, entry.text = head, tail, s
	} else if r.made++; r.made == warmUp {
		r.table = new([1 << recentBits]recentString)
	}
}

// keep holds, for each length up to tinySize, the bytes of two words that a string that long covers.
var keep = func() (masks [tinySize + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// Padded is a quicker String for the n bytes at src, where at least ShortString bytes are readable.
func (a *Allocator) Padded(src unsafe.Pointer, n int) string {
	if a.shares || uint(n-1) >= tinySize {
		if n <= ShortString && a.FitsShort() {
			return a.Short(src, n)
		}
		if a.shares {
			return a.String(String(src, 0, n))
		}
		return string(Bytes(src, 0, n))
	}
	head, tail := Load64(src, 0)&keep[n][0], Load64(src, 8)&keep[n][1]
	entry := a.recent.slot(head, tail, n)
	if entry != nil && entry.head^head|(entry.tail^tail)|uint64(len(entry.text)^n) == 0 {
		return entry.text
	}
	var p unsafe.Pointer
	if n <= 8 {
		p = a.tiny.pack(head, n)
	} else {
		p = unsafe.Pointer(new([tinySize / 8]uint64))
		Store64(p, 0, head)
		Store64(p, 8, tail)
	}
	s := String(p, 0, n)
	a.recent.remember(entry, head, tail, s)
	return s
}

// maxKey is the length of the longest key that is shared.
const maxKey = 64

// Key is Padded for the key of a map. Even long ones tend to come again.
func (a *Allocator) Key(src unsafe.Pointer, n int) string {
	if n <= tinySize || n > maxKey || a.shares {
		return a.Padded(src, n)
	}
	head, tail := Load64(src, 0), Load64(src, n-8)
	entry := a.recent.slot(head, tail, n)
	if entry != nil && entry.head == head && entry.tail == tail && entry.text == String(src, 0, n) {
		return entry.text
	}
	s := string(Bytes(src, 0, n))
	a.recent.remember(entry, head, tail, s)
	return s
}
