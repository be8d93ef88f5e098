package workload

import (
	"math/rand/v2"
	"slices"
	"time"
)

// ManyTypes returns two workloads, of small and of medium messages. Each has 1,000 messages, and
// each message a struct type of its own. The types are instances of generic ones, with three fields
// of ten types each, so they are compiled in as a program's are. With reflect.StructOf, each new
// target would cost a look-up in reflect's tables, which would be timed as the library's.
func ManyTypes() []Workload {
	all := slices.Concat(
		given1[string](), given1[*string](), given1[[]string](), given1[bool](), given1[int](),
		given1[int64](), given1[uint32](), given1[float64](), given1[time.Time](), given1[Small]())
	r := rand.New(rand.NewPCG(5, 6))
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] }) // no order that a prefetcher could follow
	small, medium := Workload{Name: "small-1000"}, Workload{Name: "medium-1000"}
	for _, v := range all {
		small.addType(r, v.small)
		medium.addType(r, v.medium)
	}
	return []Workload{small, medium}
}

func (w *Workload) addType(r *rand.Rand, fresh func() any) {
	v := fresh()
	fill(r, v)
	w.Messages, w.NewEach = append(w.Messages, marshal(v)), append(w.NewEach, fresh)
}

type smallOf[A, B, C any] struct {
	Key   A `json:"key"`
	Name  B `json:"name"`
	Value C `json:"value"`
}

type mediumOf[A, B, C any] struct {
	ID      int64     `json:"id"`
	Kind    A         `json:"kind"`
	Name    string    `json:"name"`
	Owner   B         `json:"owner"`
	Active  bool      `json:"active"`
	Balance float64   `json:"balance"`
	Status  C         `json:"status"`
	Address Address   `json:"address"`
	Created time.Time `json:"created_at"`
	Tags    []string  `json:"tags"`
}

// A variant makes values of the two types that have one choice of A, B and C.
type variant struct{ small, medium func() any }

func given1[A any]() []variant {
	return slices.Concat(
		given2[A, string](), given2[A, *string](), given2[A, []string](), given2[A, bool](), given2[A, int](),
		given2[A, int64](), given2[A, uint32](), given2[A, float64](), given2[A, time.Time](), given2[A, Small]())
}

func given2[A, B any]() []variant {
	return []variant{
		given3[A, B, string](), given3[A, B, *string](), given3[A, B, []string](), given3[A, B, bool](), given3[A, B, int](),
		given3[A, B, int64](), given3[A, B, uint32](), given3[A, B, float64](), given3[A, B, time.Time](), given3[A, B, Small](),
	}
}

// given3 is kept out of line, or each of its 1,000 instances would be compiled several times.
//
//go:noinline
func given3[A, B, C any]() variant {
	return variant{func() any { return new(smallOf[A, B, C]) }, func() any { return new(mediumOf[A, B, C]) }}
}
