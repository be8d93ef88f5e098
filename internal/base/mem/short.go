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

// aligned returns a zero number of 1, 2, 4 or 8 bytes.
func (t *tinyBlock) aligned(size int) unsafe.Pointer {
	if t.free < size {
		t.words, t.free = new([tinySize / 8]uint64), tinySize
	}
	t.free = t.free&-size - size
	return unsafe.Add(unsafe.Pointer(t.words), tinySize-size-t.free)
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
	s, _ := a.padded(src, n)
	return s
}

// padded also returns the string's slot among the recent ones, or notRecent.
// For more than tinySize bytes it reads no others.
func (a *Allocator) padded(src unsafe.Pointer, n int) (string, int) {
	if a.shares || uint(n-1) >= maxRecent {
		return a.Unique(String(src, 0, n)), notRecent
	}
	var head, tail uint64
	if n <= tinySize {
		head, tail = Load64(src, 0)&keep[n][0], Load64(src, 8)&keep[n][1]
	} else {
		head, tail = Load64(src, 0)^Load64(src, n/2)<<1, Load64(src, n-8)
	}
	hash := hashWords(head, tail, n)
	index := slotOf(hash)
	slot := a.recent.slot(index)
	if slot.head^head|(slot.tail^tail)|uint64(int(slot.length)^n) == 0 && (n <= tinySize || String(slot.text, 0, n) == String(src, 0, n)) {
		return String(slot.text, 0, n), index
	}
	// Each size is one of the runtime's classes. Fixed moves spare a call, and its branches on the length.
	var p unsafe.Pointer
	switch {
	case n <= 8:
		p = a.tiny.pack(head, n)
	case n <= tinySize:
		p = unsafe.Pointer(new([tinySize / 8]uint64))
		Store64(p, 0, head)
		Store64(p, 8, tail)
	case n <= 32:
		if n <= 24 {
			p = unsafe.Pointer(new([24]byte))
		} else {
			p = unsafe.Pointer(new([32]byte))
		}
		*(*[16]byte)(p) = *(*[16]byte)(src)
		*(*[16]byte)(unsafe.Add(p, n-16)) = *(*[16]byte)(unsafe.Add(src, n-16))
	default:
		p = StringData(string(Bytes(src, 0, n)))
	}
	s := String(p, 0, n)
	if a.recent.admits(slot, hash) {
		slot.head, slot.tail, slot.length, slot.text = head, tail, uint32(n), p
		a.recent.table.headers[index] = nil
		return s, index
	}
	return s, notRecent
}

// Unique returns a copy of s without looking for an equal string.
func (a *Allocator) Unique(s string) string {
	switch {
	case s == "":
		return ""
	case a.shares:
		return AsString(a.Clone(AsBytes(s)))
	}
	return string(AsBytes(s))
}
