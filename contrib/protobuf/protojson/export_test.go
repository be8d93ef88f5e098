package protojson

import (
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Results alone can't show that a call wasn't simply passed to the official package. These functions can.

// HasPlan reports whether m's type is served here.
func HasPlan(m proto.Message) bool {
	t, _ := planOf(m)
	return t != nil
}

// Decodes reports whether Unmarshal needs no second try.
func (o UnmarshalOptions) Decodes(b []byte, m proto.Message) bool { return decode(b, m, &o) }

// Encodes reports whether Marshal needs no second try, for a type that has a plan.
func (o MarshalOptions) Encodes(m proto.Message) bool {
	t, p := planOf(m)
	e := newEncoder(&o)
	defer e.release(0)
	return e.message(mem.BytesData(e.buffer), p, t) != nil
}
