package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

var vocabulary = strings.Fields(`amber basement bright cable ceiling copper desk east garden hallway kitchen lamp
	level maple north office outlet porch quiet river sensor signal south station upstairs valley west window
	Zürich café`)

func words(r *rand.Rand, n int) string {
	out := make([]string, n)
	for i := range out {
		out[i] = pick(r, vocabulary...)
	}
	return strings.Join(out, " ")
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func id(r *rand.Rand) string { return fmt.Sprintf("%016x%016x", r.Uint64(), r.Uint64()) }

func money(r *rand.Rand) float64 { return float64(r.IntN(1e6)) / 100 }

func moment(r *rand.Rand) time.Time { return time.UnixMilli(1.7e12 + r.Int64N(1e11)).UTC() }

func phrase(r *rand.Rand) string { return words(r, 1+r.IntN(3)) }

// magnitude returns a number of at most the given bits. Short and long ones are equally likely.
func magnitude(r *rand.Rand, bits int) uint64 { return r.Uint64() >> (64 - bits + r.IntN(bits)) }

// signed is like magnitude, with one bit for a sign that is negative in a quarter of cases.
func signed(r *rand.Rand, bits int) int64 {
	return int64(magnitude(r, bits-1)) * pick[int64](r, 1, 1, 1, -1)
}

func randomByte(r *rand.Rand) byte { return byte(r.Uint32()) }

// sometimes returns v in one case out of n, and otherwise zero.
func sometimes[T any](r *rand.Rand, n int, v T) (zero T) {
	if r.IntN(n) == 0 {
		return v
	}
	return zero
}

// mostly returns a pointer to v in three cases out of four, and otherwise nil.
func mostly[T any](r *rand.Rand, v T) *T { return pick(r, &v, &v, &v, nil) }

// listOf returns a generator of slices with least to most elements.
func listOf[T any](least, most int, element func(*rand.Rand) T) func(*rand.Rand) []T {
	return func(r *rand.Rand) []T {
		list := make([]T, least+r.IntN(most-least+1))
		for i := range list {
			list[i] = element(r)
		}
		return list
	}
}

// mapOf returns a generator of maps with 4 to 24 entries, less any keys that come up twice.
func mapOf[K comparable, V any](key func(*rand.Rand) K, element func(*rand.Rand) V) func(*rand.Rand) map[K]V {
	return func(r *rand.Rand) map[K]V {
		m := map[K]V{}
		for range 4 + r.IntN(21) {
			m[key(r)] = element(r)
		}
		return m
	}
}
