package mem

import "unsafe"

// An Allocator makes the strings, bytes, scalars and boxed values of decoded results.
//
// The zero value is ready to use, and gives each value memory of its own, so that keeping one
// keeps no other alive. After Share(true) it carves them from blocks, which is quicker.
type Allocator struct {
	// The present block, whose last free bytes are unused and may hold anything.
	// Without sharing free stays zero, so the inlined paths never ask about the mode.
	block unsafe.Pointer
	free  int

	shares  bool
	tiny    tinyBlock // of short strings
	scalars tinyBlock // of numbers and bools, which must be aligned
	recent  recentStrings

	// Shared values that hold pointers. They serve one call; see Release.
	holdsPointers bool
	headers       []string // see StringPointer
	headersFrom   uintptr  // the block that the strings in headers lie in
	lists         Arena[[]any]
	items         Arena[any]
}

const (
	// ShortString is how many bytes Short and Padded may read, whatever the string's length.
	ShortString = 32
	// MaxCarved is the longest value that a block serves, so that at most a quarter is wasted.
	MaxCarved = BlockSize / 4
	// quickToZero is the size up to which zeroing costs less than the detour that Unzeroed takes.
	quickToZero = 512
	// The number of *string that share an allocation doubles in a call, between these.
	fewHeaders, mostHeaders = 8, 32
)

// Share says whether values are carved from blocks, so that keeping one keeps its whole block.
func (a *Allocator) Share(on bool) {
	a.shares = on
	if !on && a.block != nil {
		a.block, a.free = nil, 0
	}
}

// Shares reports what Share was last given.
func (a *Allocator) Shares() bool { return a.shares }

// FitsShort reports whether Short may be called. It never may without sharing.
func (a *Allocator) FitsShort() bool { return a.free > ShortString }

// Short is Padded for n <= ShortString, when FitsShort has said yes. It inlines.
func (a *Allocator) Short(src unsafe.Pointer, n int) string {
	p := unsafe.Add(a.block, BlockSize-a.free)
	Copy32(p, src)
	a.free -= n
	return *(*string)(unsafe.Pointer(&stringHeader{p, n}))
}

// String returns a copy of s, or an equal string that it has returned before.
func (a *Allocator) String(s string) string {
	if a.shares || len(s) > tinySize {
		return a.Padded(StringData(s), len(s))
	}
	var padded [ShortString]byte
	copy(padded[:], s)
	return a.Padded(unsafe.Pointer(&padded), len(s))
}

// Take returns n bytes with any contents, and no spare capacity.
func (a *Allocator) Take(n int) []byte {
	if n >= a.free {
		if n <= quickToZero && !a.shares {
			return make([]byte, n)
		}
		if n > MaxCarved || !a.shares {
			return Unzeroed(n)
		}
		a.renew()
	}
	b := Bytes(a.block, BlockSize-a.free, n)
	a.free -= n
	return b
}

func (a *Allocator) renew() { a.block, a.free = BytesData(Unzeroed(BlockSize)), BlockSize }

// Clone returns a copy of b with no spare capacity.
func (a *Allocator) Clone(b []byte) []byte {
	if a.shares {
		out := a.Take(len(b))
		copy(out, b)
		return out
	}
	// The compiler fuses these two steps, and zeroes nothing.
	out := make([]byte, len(b))
	copy(out, b)
	return out
}

// carveAligned returns n bytes of a shared block, at a multiple of 8.
func (a *Allocator) carveAligned(n int) unsafe.Pointer {
	a.free &^= 7
	if a.free <= n {
		a.renew()
	}
	a.free -= n
	return unsafe.Add(a.block, BlockSize-a.free-n)
}

// Scalar returns a zero number or bool of the given size, for a pointer that a user will see.
func (a *Allocator) Scalar(size int) unsafe.Pointer {
	if !a.shares {
		return a.scalars.aligned(size)
	}
	p := a.carveAligned(8)
	*(*uint64)(p) = 0
	return p
}

// StringPointer returns a pointer to s, which a must have returned last.
//
// Without sharing, the text can't lie in the pointer's own allocation: an object that points into
// itself never has its finalizer run. With it, pointers share an allocation only with others into
// the same block, so that none pins a second block.
func (a *Allocator) StringPointer(s string) *string {
	if !a.shares || len(s) > MaxCarved {
		return new(s)
	}
	if len(a.headers) == cap(a.headers) || a.headersFrom != uintptr(a.block) {
		a.headers = make([]string, 0, min(max(2*len(a.headers), fewHeaders), mostHeaders))
		a.headersFrom, a.holdsPointers = uintptr(a.block), true
	}
	a.headers = append(a.headers, s)
	return &a.headers[len(a.headers)-1]
}

// Release ends a call. Blocks that hold pointers serve no later one, or one kept value would keep
// a chain of other messages alive.
func (a *Allocator) Release() {
	if a.holdsPointers { // the stores would cost write barriers
		a.holdsPointers, a.headers = false, nil
		a.lists.Release()
		a.items.Release()
	}
}
