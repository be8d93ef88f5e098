package mem

import (
	"math"
	"unsafe"
)

// This file makes the data words of interfaces. What one points to never changes.

// BoxedWord returns the data word for an 8-byte number with the given bits.
func (a *Allocator) BoxedWord(bits uint64) unsafe.Pointer {
	var p unsafe.Pointer
	if a.shares {
		p = a.carveAligned(8)
	} else {
		p = a.scalars.aligned(8)
	}
	*(*uint64)(p) = bits
	return p
}

// smallFloats has the whole numbers that are commonest.
var smallFloats = func() (table [256]float64) {
	for i := range table {
		table[i] = float64(i)
	}
	return table
}()

// BoxedWhole returns the data word for v as a float64.
func (a *Allocator) BoxedWhole(v uint64) unsafe.Pointer {
	if v < uint64(len(smallFloats)) {
		return unsafe.Pointer(&smallFloats[v])
	}
	return a.BoxedWord(math.Float64bits(float64(v)))
}

var emptyString string

// BoxedString returns the data word for a copy of s.
func (a *Allocator) BoxedString(s string) unsafe.Pointer {
	const header = int(unsafe.Sizeof(s))
	switch {
	case s == "":
		return unsafe.Pointer(&emptyString)
	case !a.shares || len(s) > MaxCarved:
		return unsafe.Pointer(new(a.String(s)))
	}
	// The header lies in the same block as the text, unseen by the collector.
	// That is safe because whatever keeps the header keeps the whole block.
	p := a.carveAligned(header + len(s))
	copy(Bytes(p, header, len(s)), s)
	*(*[2]uintptr)(p) = [2]uintptr{uintptr(p) + uintptr(header), uintptr(len(s))}
	return p
}

// BoxedPadded is BoxedString for what Padded takes.
func (a *Allocator) BoxedPadded(src unsafe.Pointer, n int) unsafe.Pointer {
	if a.shares || n == 0 {
		return a.BoxedString(String(src, 0, n))
	}
	s, slot := a.padded(src, n)
	if slot == notRecent {
		return unsafe.Pointer(new(s))
	}
	return unsafe.Pointer(a.recent.table.header(slot, s))
}

// BoxedList returns the data word for a list of n nil items, which the caller fills.
func (a *Allocator) BoxedList(n int) *[]any {
	if !a.shares {
		return new(make([]any, n))
	}
	a.holdsPointers = true
	list := &a.lists.Take(1)[0]
	*list = a.items.Take(n)
	return list
}
