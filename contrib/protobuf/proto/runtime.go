package proto

import (
	"unsafe"

	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// An officialRuntime is the protoschema.Runtime of one type. The engine calls it from within a message.
type officialRuntime struct{ layout *layout.Message }

func (r officialRuntime) Merge(p unsafe.Pointer, records []byte, o protoschema.MergeOptions) bool {
	options := official.UnmarshalOptions{
		Merge: true, AllowPartial: true,
		DiscardUnknown: o.DiscardUnknown, RecursionLimit: o.MaxDepth, NoLazyDecoding: o.NoLazyDecoding,
	}
	options.Resolver, _ = o.Resolver.(protoregistry.ExtensionTypeResolver)
	return options.Unmarshal(records, r.layout.At(p)) == nil
}

func (r officialRuntime) Marshal(p unsafe.Pointer, sorted bool) ([]byte, error) {
	return official.MarshalOptions{AllowPartial: true, Deterministic: sorted}.Marshal(r.layout.At(p))
}

func (r officialRuntime) Size(p unsafe.Pointer) int { return official.Size(r.layout.At(p)) }
