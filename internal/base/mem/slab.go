package mem

import (
	"reflect"
	"sync"
	"unsafe"
)

// An Element describes the element type of slices that slabs build.
type Element struct {
	id       int
	size     int
	limit    int // elements in a full block
	slice    Type
	pointers bool
	exposed  bool
	// words, for the commonest types, is the number of pointer-sized words, of which only
	// the first is a pointer. Those are made, copied and cleared without reflection.
	words int
}

type elementKey struct {
	t       reflect.Type
	exposed bool
}

var elements struct {
	sync.Mutex
	all map[elementKey]*Element
}

// ElementOf describes t, or a byte if t has no size. An element is exposed if user code
// is given its address while it is being built, and so may keep that address.
func ElementOf(t reflect.Type, exposed bool) *Element {
	key := elementKey{t, exposed}
	if t.Size() == 0 {
		key = elementKey{t: reflect.TypeFor[byte]()}
	}
	elements.Lock()
	defer elements.Unlock()
	if elements.all == nil {
		elements.all = map[elementKey]*Element{}
	}
	if elements.all[key] == nil {
		elements.all[key] = newElement(len(elements.all), key.t, key.exposed)
	}
	return elements.all[key]
}

// Exposed reports what ElementOf was given.
func (e *Element) Exposed() bool { return e.exposed }

func newElement(id int, t reflect.Type, exposed bool) *Element {
	const mallocHeader = 8
	return &Element{
		id:       id,
		size:     int(t.Size()),
		limit:    max(1, (BlockSize-mallocHeader)/int(t.Size())),
		slice:    TypeOf(reflect.SliceOf(t)),
		pointers: HasPointers(t),
		exposed:  exposed,
		words:    leadingPointerWords(t),
	}
}

func leadingPointerWords(t reflect.Type) int {
	switch t.Kind() {
	case reflect.String, reflect.Slice, reflect.Pointer, reflect.Map:
		return int(t.Size() / unsafe.Sizeof(uintptr(0)))
	}
	return 0
}

// A Slab builds slices of one type, one at a time, whose length is not known ahead.
// A short slice is built in place in a shared block. A long or lone one is built in
// scratch space and copied once. Elements not yet handed out are zero.
type Slab struct {
	block   vector // Len counts the elements handed out
	open    bool   // a slice is being built
	long    bool   // the last slice built in scratch needed to be, so the next goes straight there
	listed  bool   // in Slabs.used
	Element        // a copy, to save a load
	closed  int    // slices built in this call
	alone   bool   // the last call built just one, so a block would be shared with nothing
	total   int    // elements handed out from earlier blocks in this call
	hint    int    // about as many as recent calls needed
	kept    int    // its part of Slabs.size

	scratch  vector
	from, to vector // arguments for reflect

	// A recursive type needs a slab for each level. The outermost lists the others.
	inner  []*Slab
	nested int // no slab in inner[nested:] is open
}

// Slabs holds the slabs of one codec. The zero value is ready to use.
//
// Each slice gets an allocation of its own, of just its size. After Share(true) the short ones
// are built in place in blocks, so that keeping one keeps its neighbours and what they point to.
type Slabs struct {
	byID   []*Slab
	used   []*Slab // those that Release must visit
	size   int     // see Size
	shares bool
}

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

func (all *Slabs) idleSlow(e *Element) *Slab {
	if e.id >= len(all.byID) {
		all.byID = append(all.byID, make([]*Slab, e.id+1-len(all.byID))...)
	}
	s := all.byID[e.id]
	if s == nil {
		all.byID[e.id] = newSlab(e)
		return all.byID[e.id]
	}
	for s.nested > 0 && !s.inner[s.nested-1].open {
		s.nested--
	}
	if s.nested == len(s.inner) {
		s.inner = append(s.inner, newSlab(e))
		all.list(s)
	}
	s.nested++
	return s.inner[s.nested-1]
}

func (all *Slabs) list(s *Slab) {
	if !s.listed {
		s.listed, all.used = true, append(all.used, s)
	}
}

// Open starts a slice. It returns where to build it and how many elements fit there.
// Exposed elements can be built only with sharing, as they can't lie in scratch space.
func (all *Slabs) Open(s *Slab) (data unsafe.Pointer, room int) {
	if all.shares {
		return s.openInBlock()
	}
	s.open = true
	return s.scratch.Data, s.scratch.Cap
}

func (s *Slab) openInBlock() (data unsafe.Pointer, room int) {
	s.open = true
	if room = s.block.Cap - s.block.Len; room > 0 {
		data = unsafe.Add(s.block.Data, s.block.Len*s.size)
	}
	return data, room
}

// OpenScratch starts a slice that grows by GrowScratch and will end in Discard.
// Exposed elements get lasting memory all the same.
func (s *Slab) OpenScratch() (data unsafe.Pointer, room int) {
	if s.open = true; s.exposed {
		return s.openInBlock()
	}
	return s.scratch.Data, s.scratch.Cap
}

// OpenScratchFor is OpenScratch for a known number of elements.
func (all *Slabs) OpenScratchFor(s *Slab, n int) unsafe.Pointer {
	if s.open = true; s.scratch.Cap < n {
		all.list(s)
		s.scratch.renew(max(n, 2*s.scratch.Cap))
	}
	return s.scratch.Data
}

// Grow moves the n elements at data to a place with more room, and returns it and its capacity.
func (all *Slabs) Grow(s *Slab, data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	all.list(s)
	if n > 0 && data == s.scratch.Data || !all.shares && !s.exposed {
		return all.GrowScratch(s, data, n)
	}
	if s.exposed || 2*n <= s.limit && !s.long && (!s.alone || s.closed > 0) {
		want := s.limit
		if s.total += s.block.Len; s.pointers {
			want = min(want, max(s.hint-s.total, s.total, 2))
		}
		s.block.renew(max(want, 2*n))
		s.copy(s.block.Data, data, n)
		return s.block.Data, s.block.Cap
	}
	if s.scratch.Cap <= n {
		s.scratch.renew(2*n + 1)
	}
	s.copy(s.scratch.Data, data, n)
	s.clear(data, n)
	return s.scratch.Data, s.scratch.Cap
}

// GrowScratch is Grow for a slice that OpenScratch has started.
func (all *Slabs) GrowScratch(s *Slab, data unsafe.Pointer, n int) (unsafe.Pointer, int) {
	if s.exposed {
		return all.Grow(s, data, n)
	}
	all.list(s)
	s.scratch.Len = n
	s.scratch.value.Grow(n + 1)
	return s.scratch.Data, s.scratch.Cap
}

// Close ends the slice of n > 0 elements that was built at data, and returns its lasting place.
func (s *Slab) Close(data unsafe.Pointer, n int) unsafe.Pointer {
	s.closed++
	if data == s.scratch.Data || s.exposed {
		return s.closeSlow(data, n)
	}
	s.open = false
	s.block.Len += n
	return data
}

func (s *Slab) closeSlow(data unsafe.Pointer, n int) unsafe.Pointer {
	if s.exposed {
		s.open = false
		if s.block.Len += n; n > s.limit/2 && s.block.Cap > s.limit+s.limit/8 {
			s.block.Slice = Slice{} // too large to share
		}
		return data
	}
	s.long = 2*n > s.limit
	exact := s.exactly(n)
	s.copy(exact, data, n)
	s.Discard(n)
	return exact
}

// Discard ends the slice of n elements that was built in scratch space.
func (s *Slab) Discard(n int) {
	if s.open = false; s.exposed {
		s.closeSlow(nil, n)
	} else {
		s.clear(s.scratch.Data, n)
	}
}

func (s *Slab) copy(to, from unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case s.words == 1:
		copy(unsafe.Slice((*unsafe.Pointer)(to), n), unsafe.Slice((*unsafe.Pointer)(from), n))
	case s.words == 2:
		copy(unsafe.Slice((*string)(to), n), unsafe.Slice((*string)(from), n))
	case s.words == 3:
		copy(unsafe.Slice((*[]byte)(to), n), unsafe.Slice((*[]byte)(from), n))
	case s.pointers:
		s.to.Slice, s.from.Slice = Slice{to, n, n}, Slice{from, n, n}
		reflect.Copy(s.to.value, s.from.value)
		s.to.Data, s.from.Data = nil, nil
	default:
		copy(Bytes(to, 0, n*s.size), Bytes(from, 0, n*s.size))
	}
}

func (s *Slab) clear(p unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case s.words == 1:
		clear(unsafe.Slice((*unsafe.Pointer)(p), n))
	case s.words == 2:
		clear(unsafe.Slice((*string)(p), n))
	case s.words == 3:
		clear(unsafe.Slice((*[]byte)(p), n))
	case s.pointers:
		s.from.Slice = Slice{p, n, n}
		s.from.value.Clear()
		s.from.Data = nil
	default:
		clear(Bytes(p, 0, n*s.size))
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
	for i, s := range all.used {
		s.listed, all.used[i] = false, nil
		if s.pointers {
			s.hint = max(s.total+s.block.Len, s.hint-s.hint/8-1)
			s.block.Slice = Slice{}
		}
		s.total, s.alone, s.closed = 0, s.pointers && s.closed == 1, 0
		if len(s.inner) > maxKeptLevels {
			s.inner, s.nested = nil, 0
		}
		scratch += s.scratch.Cap * s.size
		kept := int(unsafe.Sizeof(*s))*(1+len(s.inner)) + (s.scratch.Cap+s.block.Cap)*s.size
		all.size, s.kept = all.size+kept-s.kept, kept
	}
	all.used = all.used[:0]
	return scratch
}

// Forget drops every slab.
func (all *Slabs) Forget() { *all = Slabs{shares: all.shares} }

// Size returns about how many bytes the slabs kept after the last Release.
func (all *Slabs) Size() int { return all.size }
