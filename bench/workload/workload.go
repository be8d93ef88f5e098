// Package workload holds the messages that the benchmarks time, and their Go types.
// Generated messages are the same on every run.
package workload

import (
	"encoding/json"
	"math/rand/v2"
)

// A Workload is a set of JSON messages and the Go type that holds one.
type Workload struct {
	Name     string
	Messages [][]byte
	New      func() any // a pointer to a fresh zero value
	// NewEach stands in for New where the messages differ in type. It has an element for each.
	NewEach []func() any
	// DecodeOnly marks a workload whose point is lost once it is decoded.
	DecodeOnly bool
}

// distinct is how many different messages a generated workload rotates through,
// so that neither a branch predictor nor a cache can learn a single input.
const distinct = 256

func of[T any](name string, messages ...[]byte) Workload {
	return Workload{Name: name, Messages: messages, New: func() any { return new(T) }}
}

func (w Workload) decodeOnly() Workload {
	w.DecodeOnly = true
	return w
}

// Generated returns a workload of what build makes from a fixed seed, as encoding/json writes it.
func Generated[T any](name string, build func(*rand.Rand) T) Workload {
	return holding(name, values(build))
}

// holding returns a workload of values, as encoding/json writes them.
func holding[T any](name string, values []T) Workload {
	messages := make([][]byte, len(values))
	for i, v := range values {
		messages[i] = marshal(v)
	}
	return of[T](name, messages...)
}

func marshal(v any) []byte { return must(json.Marshal(v)) }

// must is for steps that fail only if this package has a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
