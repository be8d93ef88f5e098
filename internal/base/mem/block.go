package mem

import "unsafe"

// A sharedBlock is the part of a Slab that builds short slices side by side. A block of elements with
// pointers serves one call, so it is sized by what recent calls have needed.
type sharedBlock struct {
	block vector // Len counts the elements handed out

	built       int  // slices built in this call
	handedOut   int  // elements from this call's earlier blocks
	usualNeed   int  // about as many elements as recent calls needed
	lastWasLong bool // the last slice built in scratch space needed to be, so the next goes straight there
	lastWasLone bool // the last call built just one slice, so a block would be shared with nothing
}

// restOfBlock returns the elements that are not yet handed out.
func (s *Slab) restOfBlock() (data unsafe.Pointer, room int) {
	room = s.block.Cap - s.block.Len
	if room > 0 { // a pointer to the end would keep the next object alive
		data = unsafe.Add(s.block.Data, s.block.Len*s.size)
	}
	return data, room
}

// belongsInBlock reports whether a slice that has outgrown the block with n elements should go on in a new one.
func (s *Slab) belongsInBlock(n int) bool {
	return 2*n <= s.perBlock && !s.lastWasLong && (!s.lastWasLone || s.built > 0)
}

// renewBlock starts a block of at least the given number of elements.
func (s *Slab) renewBlock(least int) {
	s.handedOut += s.block.Len
	want := s.perBlock
	if s.pointers {
		want = min(want, max(s.usualNeed-s.handedOut, s.handedOut))
	}
	s.block.renew(max(want, least))
}

// moveToNewBlock is Grow into a block. What was built in the old one is left there, as user code may hold its address.
func (s *Slab) moveToNewBlock(data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	s.renewBlock(max(2*n, min(2, s.perBlock)))
	s.Copy(s.block.Data, data, n)
	return s.block.Data, s.block.Cap
}

// takeFromNewBlock is Take for n elements that the present block has no room for.
func (all *Slabs) takeFromNewBlock(s *Slab, n int) unsafe.Pointer {
	all.list(s)
	s.built++
	if n > s.perBlock/2 || s.lastWasLone && s.built == 1 {
		return s.allocate(n)
	}
	s.renewBlock(n)
	s.block.Len = n
	return s.block.Data
}

// advanceBlock hands out the n elements that have been built in the block.
func (s *Slab) advanceBlock(n int) {
	s.block.Len += n
	// Only exposed elements grow a block past its size, and then it is too large to share.
	if s.exposed && n > s.perBlock/2 && s.block.Cap > s.perBlock+s.perBlock/8 {
		s.block.Slice = Slice{}
	}
}

// releaseBlock ends a call. The usual need rises at once, and falls by an eighth a call.
func (s *Slab) releaseBlock() {
	if s.pointers {
		s.usualNeed = max(s.handedOut+s.block.Len, s.usualNeed-s.usualNeed/8-1)
		s.block.Slice = Slice{}
	}
	s.lastWasLone = s.pointers && s.built == 1
	s.handedOut, s.built = 0, 0
}
