// Package cycle finds a value that contains itself, for the encoders that bound their depth.
package cycle

import "math/bits"

// A Trail holds the open values whose depth is a power of two. V identifies a value.
type Trail[V comparable] [16]V

// Repeats notes that here is open at a depth below 1<<15, and reports whether it is its own
// ancestor at the last power of two. That is Brent's algorithm, which keeps no set, and finds
// a cycle within a few turns, before its copies have filled the memory.
func (t *Trail[V]) Repeats(depth int, here V) bool {
	ancestor := &t[bits.Len(uint(depth))]
	if depth&(depth-1) == 0 {
		*ancestor = here
		return false
	}
	return *ancestor == here
}
