// Package published makes messages of Protobuf schemas that other projects publish, in the Go types
// that their own modules hold. The contents are random, from a fixed seed.
package published

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
)

// A Workload is a set of different messages of one type.
type Workload struct {
	Name string
	// Messages makes them, and gives equal ones each time.
	Messages func() []proto.Message
	// New returns an empty message of their type.
	New func() proto.Message
}

// All returns the workloads.
func All() []Workload {
	return []Workload{
		rotating("otlp-traces", 64, traces),
		rotating("otlp-logs", 64, logs),
		rotating("prometheus", 64, remoteWrite),
		rotating("pprof", 32, profile),
		rotating("vitess-query", 256, query),
		rotating("vitess-rows", 256, rows),
		rotating("struct", 256, document),
		{"descriptors", descriptors, func() proto.Message { return new(descriptorpb.FileDescriptorProto) }},
	}
}

// A pointerTo is a generated message whose struct is T.
type pointerTo[T any] interface {
	*T
	proto.Message
}

func rotating[T any, M pointerTo[T]](name string, n int, generate func(*rand.Rand) M) Workload {
	messages := func() []proto.Message {
		r := rand.New(rand.NewPCG(1, 2))
		return list(r, n, n, func() proto.Message { return generate(r) })
	}
	return Workload{name, messages, func() proto.Message { return M(new(T)) }}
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
