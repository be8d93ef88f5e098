package pbtest

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// The names of the types that have the most to show.
const (
	Proto2     = "goproto.proto.test.TestAllTypes"
	Proto3     = "goproto.proto.test3.TestAllTypes"
	Editions   = "goproto.proto.testeditions.TestAllTypes"
	Hybrid     = "hybrid.goproto.proto.test3.TestAllTypes"
	Opaque     = "opaque.goproto.proto.test3.TestAllTypes"
	Mixed      = "goproto.proto.test.Open" // holds hybrid and opaque messages
	Lazy       = "opaque.lazy_tree.Node"
	Legacy     = "google.golang.org.proto3_20190205.Message" // by a generator that knew no protoreflect
	Required   = "goproto.proto.test.TestRequiredForeign"
	Extensions = "goproto.proto.test.TestAllExtensions"
	Known      = "pb2.KnownTypes" // a field of each well-known type

	Conformance2 = "protobuf_test_messages.proto2.TestAllTypesProto2"
	Conformance3 = "protobuf_test_messages.proto3.TestAllTypesProto3"

	Traces      = "opentelemetry.proto.slim.trace.v1.TracesData"
	Metrics     = "opentelemetry.proto.slim.metrics.v1.MetricsData"
	Logs        = "opentelemetry.proto.slim.logs.v1.LogsData"
	Prometheus  = "io.prometheus.client.MetricFamily"
	Descriptors = "google.protobuf.FileDescriptorSet"

	// Irregular holds messages that are written by hand. Random can't fill it, so it isn't among Types.
	Irregular = "goproto.proto.irregular.Message"
)

// Type returns the type with the given full name.
func Type(name protoreflect.FullName) protoreflect.MessageType {
	mt, err := protoregistry.GlobalTypes.FindMessageByName(name)
	if err != nil {
		panic(fmt.Sprintf("pbtest: %s: %v; does TestMain call pbtest.Main?", name, err))
	}
	return mt
}

// MainTypes returns the types that have a constant here, but for Irregular.
func MainTypes() (types []protoreflect.MessageType) {
	for _, name := range []protoreflect.FullName{
		Proto2, Proto3, Editions, Hybrid, Opaque, Mixed, Lazy, Legacy, Required, Extensions, Known,
		Conformance2, Conformance3, Traces, Metrics, Logs, Prometheus, Descriptors,
	} {
		types = append(types, Type(name))
	}
	return types
}

// Types returns every type that Random can fill, some hundreds, in the order of their names.
var Types = sync.OnceValue(func() (types []protoreflect.MessageType) {
	protoregistry.GlobalTypes.RangeMessages(func(mt protoreflect.MessageType) bool {
		if mt.Descriptor().FullName() != Irregular && !mt.Descriptor().IsMapEntry() {
			types = append(types, mt)
		}
		return true
	})
	slices.SortFunc(types, func(a, b protoreflect.MessageType) int {
		return cmp.Compare(a.Descriptor().FullName(), b.Descriptor().FullName())
	})
	return types
})

// fieldsOf returns the fields of a message, and after them its registered extensions.
func fieldsOf(md protoreflect.MessageDescriptor) (fields []protoreflect.FieldDescriptor) {
	for i := range md.Fields().Len() {
		fields = append(fields, md.Fields().Get(i))
	}
	declared := len(fields)
	protoregistry.GlobalTypes.RangeExtensionsByMessage(md.FullName(), func(xt protoreflect.ExtensionType) bool {
		fields = append(fields, xt.TypeDescriptor())
		return true
	})
	slices.SortFunc(fields[declared:], func(a, b protoreflect.FieldDescriptor) int { return cmp.Compare(a.Number(), b.Number()) })
	return fields
}
