package mem

import "unsafe"

// An Arena hands out slices of a type known at compile time from blocks that serve one call.
// The zero value is ready to use.
type Arena[T any] struct {
	block []T // len counts the elements handed out
}

// Take returns n zero elements with no spare capacity. Blocks double up to BlockSize.
func (a *Arena[T]) Take(n int) []T {
	used := len(a.block)
	if n > cap(a.block)-used {
		limit := BlockSize/int(unsafe.Sizeof(*new(T))) - 1
		if n > limit/4 {
			return make([]T, n)
		}
		a.block, used = make([]T, 0, max(n, min(limit, 2*cap(a.block)+1))), 0
	}
	a.block = a.block[:used+n]
	return a.block[used : used+n : used+n]
}

// Release ends a call.
func (a *Arena[T]) Release() { a.block = nil }
