// Package published makes messages of Protobuf schemas that other projects publish, in the Go types
// that their own modules hold. The contents are random, from a fixed seed.
package published

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"google.golang.org/protobuf/proto"
)

// A Workload is a set of different messages of one type.
type Workload struct {
	Name string
	// Messages makes them, and gives equal ones each time.
	Messages func() []proto.Message
}

// All returns the workloads.
func All() []Workload {
	return []Workload{
		{"otlp-traces", rotating(64, traces)},
		{"otlp-logs", rotating(64, logs)},
		{"prometheus", rotating(64, remoteWrite)},
		{"pprof", rotating(32, profile)},
		{"vitess-query", rotating(256, query)},
		{"vitess-rows", rotating(256, rows)},
		{"struct", rotating(256, document)},
		{"descriptors", descriptors},
	}
}

func rotating[M proto.Message](n int, generate func(*rand.Rand) M) func() []proto.Message {
	return func() []proto.Message {
		r := rand.New(rand.NewPCG(1, 2))
		return list(r, n, n, func() proto.Message { return generate(r) })
	}
}

// list returns from least to most elements.
func list[T any](r *rand.Rand, least, most int, element func() T) []T {
	elements := make([]T, least+r.IntN(most-least+1))
	for i := range elements {
		elements[i] = element()
	}
	return elements
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

var vocabulary = strings.Fields(`account address basket billing carrier catalog checkout coupon customer delivery
	invoice item ledger order payment price product refund review search session shipment stock supplier user warehouse`)

func word(r *rand.Rand) string { return pick(r, vocabulary...) }

func sentence(r *rand.Rand, least, most int) string {
	return strings.Join(list(r, least, most, func() string { return word(r) }), " ")
}

func randomBytes(r *rand.Rand, n int) []byte {
	return list(r, n, n, func() byte { return byte(r.Uint32()) })
}

func hexID(r *rand.Rand, bytes int) string { return fmt.Sprintf("%x", randomBytes(r, bytes)) }

func address(r *rand.Rand) string {
	return fmt.Sprintf("10.%d.%d.%d", r.IntN(4), r.IntN(256), r.IntN(256))
}

// moment returns nanoseconds since 1970.
func moment(r *rand.Rand) int64 { return 1.7e18 + r.Int64N(1e17) }
