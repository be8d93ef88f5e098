package published

import (
	"math/rand/v2"

	pprofpb "github.com/grafana/pyroscope/api/gen/proto/go/google/v1"
	writepb "github.com/prometheus/client_golang/exp/api/remote/genproto/v2"
	commonpb "go.opentelemetry.io/proto/slim/otlp/common/v1"
	logspb "go.opentelemetry.io/proto/slim/otlp/logs/v1"
	tracepb "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"
	topodatapb "vitess.io/vitess/go/vt/proto/topodata"
	vtrpcpb "vitess.io/vitess/go/vt/proto/vtrpc"
)

// document returns a google.protobuf.Struct, which is JSON of any shape.
func document(r *rand.Rand) *structpb.Struct { return object(r, 0) }

func object(r *rand.Rand, depth int) *structpb.Struct {
	fields := map[string]*structpb.Value{}
	for range 2 + r.IntN(12>>depth) {
		fields[word(r)+pick(r, "", "Id", "Count")] = member(r, depth)
	}
	return &structpb.Struct{Fields: fields}
}

func member(r *rand.Rand, depth int) *structpb.Value {
	switch kind := r.IntN(10); {
	case kind == 0 && depth < 2:
		return structpb.NewStructValue(object(r, depth+1))
	case kind == 1:
		return structpb.NewListValue(&structpb.ListValue{Values: list(r, 0, 5, func() *structpb.Value { return structpb.NewStringValue(word(r)) })})
	case kind == 2:
		return structpb.NewBoolValue(r.IntN(2) == 0)
	case kind < 6:
		return structpb.NewNumberValue(float64(r.IntN(1e5)) / pick(r, 1.0, 100))
	}
	return structpb.NewStringValue(pick(r, hexID(r, 8), sentence(r, 1, 5)))
}

// descriptors returns the descriptors of real .proto files. Their own schema is proto2.
func descriptors() (files []proto.Message) {
	for _, m := range []proto.Message{
		new(descriptorpb.FileDescriptorProto), new(structpb.Struct), new(pprofpb.Profile), new(writepb.Request),
		new(commonpb.AnyValue), new(logspb.LogsData), new(tracepb.TracesData), new(topodatapb.Tablet), new(vtrpcpb.CallerID),
	} {
		files = append(files, protodesc.ToFileDescriptorProto(m.ProtoReflect().Descriptor().ParentFile()))
	}
	return files
}
