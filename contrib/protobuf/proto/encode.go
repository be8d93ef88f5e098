package proto

import (
	"fmt"

	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// MarshalOptions changes how messages are encoded. Its fields are those of the official type.
type MarshalOptions struct {
	_ struct{}

	// AllowPartial accepts a message that lacks required fields.
	AllowPartial bool
	// Deterministic sorts the entries of maps, so that equal messages give equal bytes.
	Deterministic bool
	// UseCachedSize promises that Size has been called on the message, and that it hasn't changed since.
	// It has no effect here, since encoding needs no sizes. Size fills no cache, so don't follow it with
	// the official runtime's UseCachedSize.
	UseCachedSize bool
}

func (o MarshalOptions) official() official.MarshalOptions {
	return official.MarshalOptions{AllowPartial: o.AllowPartial, Deterministic: o.Deterministic}
}

// Marshal returns the wire format of m.
func Marshal(m Message) ([]byte, error) { return MarshalOptions{}.Marshal(m) }

// Marshal returns the wire format of m.
func (o MarshalOptions) Marshal(m Message) ([]byte, error) {
	plan, p := planOf(m)
	if plan == nil {
		return o.official().Marshal(m)
	}
	out, outcome := plan.Append(nil, p, o.Deterministic)
	if outcome == protocodec.Declined {
		return o.official().Marshal(m)
	}
	err := o.verdict(m, outcome)
	if err != nil && len(out) == 0 {
		return nil, err
	}
	return out, err
}

// MarshalAppend appends the wire format of m to b.
func (o MarshalOptions) MarshalAppend(b []byte, m Message) ([]byte, error) {
	plan, p := planOf(m)
	if plan == nil {
		return o.official().MarshalAppend(b, m)
	}
	out, outcome := plan.Append(b, p, o.Deterministic)
	if outcome == protocodec.Declined {
		return o.official().MarshalAppend(b, m)
	}
	if len(out) == 0 {
		out = b // which stays nil if it is
	}
	return out, o.verdict(m, outcome)
}

var errCycle = fmt.Errorf("%w: the message contains itself", Error)

// verdict returns the error of a call that the engine hasn't declined.
func (o MarshalOptions) verdict(m Message, outcome protocodec.Outcome) error {
	switch {
	case outcome == protocodec.Cyclic:
		return errCycle
	case outcome == protocodec.Unchecked && !o.AllowPartial:
		return official.CheckInitialized(m)
	}
	return nil
}

// MarshalState is the official runtime's low-level form of MarshalAppend, and is passed to it.
func (o MarshalOptions) MarshalState(in protoiface.MarshalInput) (protoiface.MarshalOutput, error) {
	return o.official().MarshalState(in)
}

// Size returns the length of m's wire format.
func Size(m Message) int { return MarshalOptions{}.Size(m) }

// Size returns the length of m's wire format. It is 0 for a message that contains itself, which has none.
func (o MarshalOptions) Size(m Message) int {
	plan, p := planOf(m)
	if plan == nil {
		return o.official().Size(m)
	}
	size, outcome := plan.Size(p)
	if outcome == protocodec.Declined {
		return o.official().Size(m)
	}
	return size
}
