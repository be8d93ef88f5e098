package streamio

import (
	"slices"
	"unsafe"
	"weak"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Emptied returns scratch with no elements, or nil if it is too large for a stream to wait with.
func Emptied[T any](scratch []T) []T {
	if isLarge[T](cap(scratch)) {
		return nil
	}
	return scratch[:0]
}

// Fitted returns s, or a copy of it if it is large and mostly unused.
func Fitted[T any](s []T) []T {
	if isLarge[T](cap(s)) && len(s) < cap(s)/8 {
		return append([]T(nil), s...)
	}
	return s
}

func isLarge[T any](n int) bool { return n*int(unsafe.Sizeof(*new(T))) > mem.SmallBuffer }

// A Spare holds a large buffer between two records without keeping it alive. So a run of large
// records uses one buffer, and a stream that waits holds none. The zero value is ready to use.
type Spare struct{ buffer weak.Pointer[[]byte] }

// Shelve is Emptied, but keeps a large buffer for Grow, if its length shows that it was needed.
func (s *Spare) Shelve(b []byte) []byte {
	if cap(b) <= mem.SmallBuffer {
		return b[:0]
	}
	s.shelve(b)
	return nil
}

func (s *Spare) shelve(b []byte) {
	if len(b) >= cap(b)/8 {
		s.buffer = weak.Make(new(b))
	}
}

// Grow returns b with room for n more bytes.
func (s *Spare) Grow(b []byte, n int) []byte {
	if n <= cap(b)-len(b) {
		return b
	}
	return s.grow(b, n)
}

func (s *Spare) grow(b []byte, n int) []byte {
	const least = 128
	need := len(b) + n
	size := max(need, 2*len(b), least)
	if need <= mem.SmallBuffer {
		size = min(size, mem.SmallBuffer) // so that Shelve leaves it be
	} else if shelved := s.take(); cap(shelved) >= need {
		return append(shelved, b...)
	}
	return append(slices.Grow([]byte(nil), size), b...)
}

// take returns the shelved buffer with no elements, or nil.
func (s *Spare) take() []byte {
	shelved := s.buffer.Value()
	if shelved == nil {
		return nil
	}
	s.buffer = weak.Pointer[[]byte]{}
	return (*shelved)[:0]
}
