// Package simd holds the byte kernels. Each has a portable form in Go that works a word at
// a time, and most have vector forms in assembly, chosen once at start-up.
//
// Assembly may read past the end of an argument, but never into another page. It can't be
// preempted, so no call is given more than about 100 µs of work.
package simd

// A tier is a set of kernels.
type tier uint8

const (
	portable tier = iota
	avx2
	avx512

	neon = avx2 // the one vector tier of arm64
)

var current = detect()

// AVX2 reports whether the tier in use is AVX2 or AVX-512, which have every kernel.
func AVX2() bool { return hasAVX2Code && current != portable }

// vectorized reports whether the tier in use is one of those or NEON, which has the kernels
// that index, quote, find CSV's delimiters and spell an Alphabet.
func vectorized() bool { return (hasAVX2Code || hasNEONCode) && current != portable }

// TierName names the kernels in use.
func TierName() string {
	if hasNEONCode && current == neon {
		return "NEON"
	}
	return [...]string{"portable", "AVX2", "AVX-512"}[current]
}

// Yield lets the runtime stop the goroutine if it has asked to. A loop around assembly must call
// it, since a signal to preempt hardly ever lands in the few instructions between two calls.
//
//go:noinline
func Yield() { leaf() }

// leaf makes its caller one that checks its stack, which is where a goroutine yields.
//
//go:noinline
func leaf() {}

// EachTier calls f under every tier that the machine has, with the tier's name. It is for tests,
// and nothing else may use a kernel meanwhile.
func EachTier(f func(name string)) {
	best := current
	defer func() { current = best }()
	for current = portable; current <= best; current++ {
		f(TierName())
	}
}
