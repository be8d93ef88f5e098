package jsontest

import (
	"math/rand/v2"
	"reflect"
)

// Gen makes random test material. The same seed and the same calls give the
// same material, which is how a test gets two separate copies of a value.
// A Gen is not safe for concurrent use.
type Gen struct {
	*rand.Rand
	Seed uint64

	// Faulty allows material that makes a call fail: unsupported types, NaN,
	// methods that refuse. It is off for most seeds, because the first error
	// hides everything after it.
	Faulty bool

	// TagKey is the key of generated struct tags.
	TagKey string

	// References lists the pointers, maps and slices that Value has made. A
	// caller that keeps one can see whether a decoder reused or replaced it.
	References []reflect.Value

	budget int // parts left for the type or value being made
}

// New returns the generator for a seed.
func New(seed uint64) *Gen {
	g := &Gen{Rand: rand.New(rand.NewPCG(seed, 0x6a736f6e)), Seed: seed, TagKey: "json"}
	g.Faulty = g.OneIn(4)
	return g
}

// OneIn reports true once in n calls, and never if n is zero.
func (g *Gen) OneIn(n int) bool { return n > 0 && g.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

// fault is OneIn for material that makes a call fail.
func (g *Gen) fault(n int) bool { return g.Faulty && g.OneIn(n) }

// spend takes one part from the budget, and reports whether there was one.
func (g *Gen) spend() bool {
	g.budget--
	return g.budget >= 0
}

// count returns the length of a container: mostly small, sometimes past the
// sizes at which slices grow and maps change their layout.
func (g *Gen) count(budget int) int {
	n := g.IntN(4)
	if g.OneIn(10) {
		n = Pick(g, 5, 8, 9, 17, 33, 70, 300)
	}
	return max(0, min(n, budget))
}
