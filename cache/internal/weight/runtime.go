package weight

import (
	"math/bits"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Allocation returns about what the runtime sets aside for an object of n bytes.
func Allocation(n int) int {
	const largest, page = 32 << 10, 8 << 10
	unit := page
	if n <= largest {
		unit = max(16, 1<<bits.Len(uint(n))/16) // sizes are about an eighth apart
	}
	return (n + unit - 1) / unit * unit
}

func boxSize(t reflect.Type) int {
	if mem.PointerShaped(t) {
		return 0
	}
	return Allocation(int(t.Size()))
}

// mapSize estimates a hash table: its slots are a power of two, at least 8, and at most 7/8 full.
func mapSize(t reflect.Type, n int) int {
	const header, fewest, oneTable = 48, 8, 896
	slot, apart := slotSize(t)
	switch {
	case n == 0:
		return header
	case n <= fewest:
		return header + Allocation(fewest*slot) + n*apart
	}
	room := n * 8 / 7
	if n > oneTable { // of several tables, the fullest split early
		room += room / 32
	}
	return 2*header + Allocation(1<<bits.Len(uint(room-1))*slot) + n*apart
}

// slotSize returns what a member of a map takes in its table, and in allocations of its own.
func slotSize(t reflect.Type) (slot, apart int) {
	const largestInline, control = 128, 1
	align := 1
	for _, part := range []reflect.Type{t.Key(), t.Elem()} {
		if part.Size() > largestInline {
			apart, part = apart+Allocation(int(part.Size())), reflect.PointerTo(part)
		}
		slot, align = slot+max(int(part.Size()), 1), max(align, part.Align()) // an empty last field is padded
	}
	return (slot+align-1)/align*align + control, apart
}

// zoneSize is for a zone that may have been made for t alone.
func zoneSize(t time.Time) int {
	if zone := t.Location(); zone == time.UTC || zone == time.Local {
		return 0
	}
	return 24 * bits.UintSize / 8 // a Location with one zone and one transition
}
