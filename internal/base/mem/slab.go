package mem

import "unsafe"

// Slabs builds the slices of one codec. The zero value is ready to use.
//
// Each slice gets an allocation of its own, of just its size. After Share(true) the short ones
// are built in place in blocks, so that keeping one keeps its neighbours and what they point to.
type Slabs struct {
	byID   []*Slab
	used   []*Slab // those that Release must visit
	size   int     // see Size
	shares bool
}

// A Slab builds slices of one type, one at a time. One whose length is not known ahead is as a
// rule built in scratch space, and copied once. Elements that are not yet handed out are zero.
type Slab struct {
	Element // a copy, to save a load

	open   bool // a slice is being built
	listed bool // in Slabs.used
	kept   int  // its part of Slabs.size

	scratch  vector
	from, to vector // arguments for reflect

	// Many lists have the same length every time. Once that has been so, one is built
	// in memory of that length, which saves the copy.
	lastLength int
	repeats    int // how many times in a row lastLength has come again

	sharedBlock

	// A recursive type needs a slab for each level. The outermost lists the others.
	inner  []*Slab
	nested int // no slab in inner[nested:] is open
}

// A length is expected after it has come again minRepeats times, unless a wrong guess would waste much.
const minRepeats, maxExpectedSize = 2, 32 << 10

// Share says whether short slices share blocks. No slab may be open.
func (all *Slabs) Share(on bool) { all.shares = on }

func newSlab(e *Element) *Slab {
	s := &Slab{Element: *e}
	for _, v := range []*vector{&s.block, &s.scratch, &s.from, &s.to} {
		v.init(&s.slice)
	}
	return s
}

// Idle returns a slab of e that is not open.
func (all *Slabs) Idle(e *Element) *Slab {
	if e.id < len(all.byID) {
		if s := all.byID[e.id]; s != nil && !s.open {
			return s
		}
	}
	return all.idleSlow(e)
}

// idleSlow makes the first slab of e, or finds one for a deeper level of a recursive type.
func (all *Slabs) idleSlow(e *Element) *Slab {
	if e.id >= len(all.byID) {
		all.byID = append(all.byID, make([]*Slab, e.id+1-len(all.byID))...)
	}
	outermost := all.byID[e.id]
	if outermost == nil {
		all.byID[e.id] = newSlab(e)
		return all.byID[e.id]
	}
	for outermost.nested > 0 && !outermost.inner[outermost.nested-1].open {
		outermost.nested--
	}
	if outermost.nested == len(outermost.inner) {
		outermost.inner = append(outermost.inner, newSlab(e))
		all.list(outermost)
	}
	outermost.nested++
	return outermost.inner[outermost.nested-1]
}

// list has Release visit s.
func (all *Slabs) list(s *Slab) {
	if !s.listed {
		s.listed = true
		all.used = append(all.used, s)
	}
}

// Take returns lasting memory for a slice of n > 0 zero elements, for formats that give
// a length ahead of the elements. They never move, so they may be exposed.
func (all *Slabs) Take(e *Element, n int) unsafe.Pointer {
	s := all.Idle(e)
	if !all.shares {
		return s.allocate(n)
	}
	if n > s.block.Cap-s.block.Len {
		return all.takeFromNewBlock(s, n)
	}
	s.built++
	s.block.Len += n
	return unsafe.Add(s.block.Data, (s.block.Len-n)*s.size)
}

// Open starts a slice. It returns where to build it and how many elements fit there. Grow makes more
// room, and Close ends it. Exposed elements never lie in scratch space.
func (all *Slabs) Open(s *Slab) (data unsafe.Pointer, room int) {
	s.open = true
	switch {
	case all.shares:
		return s.restOfBlock()
	case s.exposed:
		return nil, 0
	case s.repeats >= minRepeats:
		return s.allocate(s.lastLength), s.lastLength
	}
	return s.scratch.Data, s.scratch.Cap
}

// Grow moves the n elements at data to a place with more room, and returns it and its capacity.
func (all *Slabs) Grow(s *Slab, data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	if n > 0 && data == s.scratch.Data {
		return all.GrowScratch(s, data, n)
	}
	if s.exposed && !all.shares {
		return s.growAsAppend(data, n)
	}
	all.list(s)
	if s.exposed || all.shares && s.belongsInBlock(n) {
		return s.moveToNewBlock(data, n)
	}
	if s.scratch.Cap <= n {
		s.scratch.renew(2*n + 1)
	}
	s.Copy(s.scratch.Data, data, n)
	if all.shares {
		s.clear(data, n) // the rest of a block is zero
	}
	return s.scratch.Data, s.scratch.Cap
}

// Close ends the slice of n > 0 elements that was built at data, and returns its lasting place.
func (all *Slabs) Close(s *Slab, data unsafe.Pointer, n int) unsafe.Pointer {
	s.open = false
	inScratch := data == s.scratch.Data
	if all.shares {
		s.built++
		if !inScratch {
			s.advanceBlock(n)
			return data
		}
		s.lastWasLong = 2*n > s.perBlock
	} else if s.exposed || s.noteLength(n) && !inScratch {
		return data
	}
	exact := s.allocate(n)
	s.Copy(exact, data, n)
	if inScratch {
		s.clear(data, n)
	}
	return exact
}

// noteLength reports whether n is the length of the last slice too.
func (s *Slab) noteLength(n int) bool {
	if n == s.lastLength && n*s.size <= maxExpectedSize {
		s.repeats = min(s.repeats+1, minRepeats)
		return true
	}
	// A wrong guess has cost an allocation, so the next one needs a longer run.
	s.lastLength = n
	if s.repeats >= minRepeats {
		s.repeats = -minRepeats
	} else {
		s.repeats = min(s.repeats, 0)
	}
	return false
}

// OpenScratch starts a slice that grows by GrowScratch and will end in Discard.
// Exposed elements get lasting memory all the same.
func (s *Slab) OpenScratch() (data unsafe.Pointer, room int) {
	s.open = true
	if s.exposed {
		return s.restOfBlock()
	}
	return s.scratch.Data, s.scratch.Cap
}

// OpenScratchFor is OpenScratch for a known number of elements.
func (all *Slabs) OpenScratchFor(s *Slab, n int) unsafe.Pointer {
	s.open = true
	if s.scratch.Cap < n {
		all.list(s)
		s.scratch.renew(max(n, 2*s.scratch.Cap))
	}
	return s.scratch.Data
}

// GrowScratch is Grow for a slice that OpenScratch has started.
func (all *Slabs) GrowScratch(s *Slab, data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	all.list(s)
	if s.exposed {
		return s.moveToNewBlock(data, n)
	}
	s.scratch.Len = n
	s.scratch.value.Grow(n + 1)
	return s.scratch.Data, s.scratch.Cap
}

// Discard ends the slice of n elements that OpenScratch has started.
func (s *Slab) Discard(n int) {
	s.open = false
	if s.exposed {
		s.advanceBlock(n)
	} else {
		s.clear(s.scratch.Data, n)
	}
}

// maxKeptLevels bounds the slabs that a recursive type keeps between calls.
const maxKeptLevels = 64

// Release ends a call. It returns about how many bytes of scratch space the call
// made, which the slabs keep until Forget.
func (all *Slabs) Release() (scratch int) {
	if len(all.used) == 0 {
		return 0
	}
	return all.release()
}

func (all *Slabs) release() (scratch int) {
	for _, s := range all.used {
		s.listed = false
		s.releaseBlock()
		if len(s.inner) > maxKeptLevels {
			s.inner, s.nested = nil, 0
		}
		scratch += s.scratch.Cap * s.size
		kept := int(unsafe.Sizeof(*s))*(1+len(s.inner)) + (s.scratch.Cap+s.block.Cap)*s.size
		all.size += kept - s.kept
		s.kept = kept
	}
	clear(all.used)
	all.used = all.used[:0]
	return scratch
}

// Forget drops every slab.
func (all *Slabs) Forget() { *all = Slabs{shares: all.shares} }

// Size returns about how many bytes the slabs kept after the last Release.
func (all *Slabs) Size() int { return all.size }
