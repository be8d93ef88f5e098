package proto

import (
	"cmp"

	"google.golang.org/protobuf/encoding/protowire"
	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// UnmarshalOptions changes how messages are decoded. It has the fields of the official type, and SharedBlocks.
type UnmarshalOptions struct {
	_ struct{}

	// Merge adds the input to what the message holds, instead of resetting it first.
	Merge bool
	// AllowPartial accepts input that lacks required fields.
	AllowPartial bool
	// DiscardUnknown drops unknown fields, instead of keeping them in the message.
	DiscardUnknown bool
	// Resolver finds extensions. If it is nil, protoregistry.GlobalTypes does.
	Resolver interface {
		FindExtensionByName(field protoreflect.FullName) (protoreflect.ExtensionType, error)
		FindExtensionByNumber(message protoreflect.FullName, field protoreflect.FieldNumber) (protoreflect.ExtensionType, error)
	}
	// RecursionLimit bounds how deep messages nest. Zero stands for 10,000.
	RecursionLimit int
	// NoLazyDecoding decodes at once the lazy fields of messages with the opaque API.
	NoLazyDecoding bool

	// SharedBlocks carves strings, lists and inner messages from blocks of 4 KiB, which is faster.
	// Keeping one of them then keeps its block alive, and all that the block points to, and
	// runtime.SetFinalizer refuses an inner message. It suits messages that are dropped whole.
	SharedBlocks bool
}

func (o *UnmarshalOptions) official() official.UnmarshalOptions {
	return official.UnmarshalOptions{
		Merge: o.Merge, AllowPartial: o.AllowPartial, DiscardUnknown: o.DiscardUnknown,
		Resolver: o.Resolver, RecursionLimit: o.RecursionLimit, NoLazyDecoding: o.NoLazyDecoding,
	}
}

// Unmarshal resets m, and decodes the wire format b into it. m keeps no reference to b.
func Unmarshal(b []byte, m Message) error { return UnmarshalOptions{}.Unmarshal(b, m) }

// Unmarshal decodes the wire format b into m, which keeps no reference to b.
func (o UnmarshalOptions) Unmarshal(b []byte, m Message) error {
	plan, p := planOf(m)
	// The official runtime can start a call over only if there is nothing to keep.
	if plan == nil || o.Merge && !plan.isEmpty(p) {
		return o.official().Unmarshal(b, m)
	}
	plan.reset(p)
	options := protoschema.MergeOptions{
		MaxDepth:       cmp.Or(o.RecursionLimit, protowire.DefaultRecursionLimit),
		DiscardUnknown: o.DiscardUnknown, NoLazyDecoding: o.NoLazyDecoding, Resolver: o.Resolver,
	}
	switch plan.Unmarshal(b, p, &options, o.SharedBlocks) {
	case protocodec.Done:
		return nil
	case protocodec.Unchecked:
		if o.AllowPartial || official.CheckInitialized(m) == nil {
			return nil
		}
	}
	o.Merge = false
	return o.official().Unmarshal(b, m)
}

// UnmarshalState is the official runtime's low-level form of Unmarshal, and is passed to it.
func (o UnmarshalOptions) UnmarshalState(in protoiface.UnmarshalInput) (protoiface.UnmarshalOutput, error) {
	return o.official().UnmarshalState(in)
}
