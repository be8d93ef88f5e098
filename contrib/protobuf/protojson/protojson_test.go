package protojson_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
)

func TestWhichTypesAreServedHere(t *testing.T) {
	passedOn := map[protoreflect.FullName]bool{pbtest.Opaque: true, pbtest.Lazy: true, pbtest.Legacy: true, pbtest.Extensions: true}
	for _, mt := range pbtest.MainTypes() {
		name := mt.Descriptor().FullName()
		if got := protojson.HasPlan(mt.New().Interface()); got == passedOn[name] {
			t.Errorf("%s has a plan: %v", name, got)
		}
	}
}

func TestDynamicMessages(t *testing.T) {
	for seed := range uint64(20) {
		text, generated := randomDocument(pbtest.NewRand(seed))
		mt, o := dynamicpb.NewMessageType(generated.Descriptor()), protojson.UnmarshalOptions{AllowPartial: true}
		compareUnmarshal(t, text, mt, o)
		compareMarshal(t, mustUnmarshal(t, text, mt, o), protojson.MarshalOptions{Multiline: seed%2 == 0})
	}
}

func TestNoMessageAndBadIndent(t *testing.T) {
	for _, m := range []proto.Message{nil, (*durationpb.Duration)(nil), &durationpb.Duration{Seconds: 1, Nanos: -1}, wrapperspb.Bool(true)} {
		for _, indent := range []string{"", " \t", "x", " \n"} {
			o := protojson.MarshalOptions{Indent: indent}
			compareMarshal(t, m, o)
			if got, want := o.Format(m), official.MarshalOptions(o).Format(m); got != want {
				t.Errorf("Format(%v) with indent %q = %q, want %q", m, indent, got, want)
			}
		}
	}
}

func TestFormat(t *testing.T) {
	partial := &descriptorpb.UninterpretedOption_NamePart{NamePart: new("a")}
	if got, want := protojson.Format(partial), "{\n  \"namePart\": \"a\"\n}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWellKnownEdges(t *testing.T) {
	var messages []proto.Message
	for _, seconds := range []int64{0, 1, -1, -62135596801, -62135596800, 253402300799, 253402300800, 315576000000, 315576000001, -315576000001} {
		for _, nanos := range []int32{0, 1, 10, 100, 1000, 1e4, 1e5, 1e6, 1e7, 1e8, 120_000_000, 999_999_999, 1e9, -1, -1e8, -1e9} {
			messages = append(messages, &timestamppb.Timestamp{Seconds: seconds, Nanos: nanos}, &durationpb.Duration{Seconds: seconds, Nanos: nanos})
		}
	}
	for _, path := range []string{"", "a_", "a__b", "a_1", "aB", "_a", "a._b", "a..b", "a,b", "é", strings.Repeat("a_b.", 5000) + "c"} {
		messages = append(messages, &fieldmaskpb.FieldMask{Paths: []string{"first", path}})
	}
	for _, url := range []string{"", "no.Such", "\xff/google.protobuf.Duration", "/google.protobuf.Duration", "/" + pbtest.Required} {
		messages = append(messages, &anypb.Any{TypeUrl: url}, &anypb.Any{TypeUrl: url, Value: []byte{8}}, &anypb.Any{TypeUrl: url, Value: []byte{10, 0}})
	}
	for _, m := range messages {
		compareMarshal(t, m, protojson.MarshalOptions{})
	}
}

func TestLongValues(t *testing.T) {
	sizes := []int{4000, 16<<10 + 4, 16 << 10, 140 << 10}
	if testing.Short() {
		sizes = sizes[:2]
	}
	for _, piece := range []string{"a", "\x01", "é", "日\u2028", "🍎\""} {
		for _, size := range sizes {
			s := strings.Repeat(piece, size/len(piece))
			keyed := &structpb.Struct{Fields: map[string]*structpb.Value{s: structpb.NewNullValue(), s + "b": structpb.NewNullValue()}}
			for _, m := range []proto.Message{wrapperspb.String(s), wrapperspb.String(s + "\xff"), wrapperspb.Bytes([]byte(s)), keyed} {
				want, wantErr := official.Marshal(m)
				got, err := protojson.Marshal(m)
				sameError(t, err, wantErr, func() string { return piece })
				if diff := pbtest.DiffBytes(got, bytes.ReplaceAll(want, []byte(", "), []byte(","))); diff != "" {
					t.Fatal(diff)
				}
				back := m.ProtoReflect().New().Interface()
				if err == nil && (!(protojson.UnmarshalOptions{}).Decodes(got, back) || !proto.Equal(back, m)) {
					t.Fatalf("%T of %d bytes of %q doesn't read back", m, size, piece)
				}
			}
		}
	}
}

func TestDeepMessages(t *testing.T) {
	mt := (*descriptorpb.DescriptorProto)(nil).ProtoReflect().Type()
	depths := []int{100, 4999, 5000, 9999, 10000}
	if testing.Short() { // the race detector is slow on a deep stack
		depths = depths[:1]
	}
	for _, depth := range depths {
		text := []byte(strings.Repeat(`{"nestedType":[`, depth) + "{}" + strings.Repeat("]}", depth))
		if accepted := compareUnmarshal(t, text, mt, protojson.UnmarshalOptions{}); accepted != (depth < 10000) {
			t.Errorf("depth %d accepted: %v", depth, accepted)
		}
		got, err := protojson.Marshal(mustUnmarshal(t, text, mt, protojson.UnmarshalOptions{RecursionLimit: 1 << 20}))
		if err != nil || !bytes.Equal(got, text) {
			t.Errorf("depth %d doesn't come back: %v", depth, err)
		}
	}
}

// countingResolver counts the look-ups of extensions, which only the official package makes.
type countingResolver struct {
	*protoregistry.Types
	calls *int
}

func (r countingResolver) FindExtensionByName(name protoreflect.FullName) (protoreflect.ExtensionType, error) {
	*r.calls++
	return r.Types.FindExtensionByName(name)
}

func TestNoPartIsReadAgainAtEachLevel(t *testing.T) {
	const depth = 50
	for _, core := range []string{`{}`, `{"name":1}`} {
		calls := 0
		text := strings.Repeat(`{"[a]":0,"nestedType":[`, depth) + core + strings.Repeat(`],"[b]":0}`, depth)
		o := protojson.UnmarshalOptions{DiscardUnknown: true, Resolver: countingResolver{protoregistry.GlobalTypes, &calls}}
		err := o.Unmarshal([]byte(text), new(descriptorpb.DescriptorProto))
		if (err == nil) != (core == "{}") || calls < depth || calls > 2*depth {
			t.Errorf("around %s: %d look-ups, and %v", core, calls, err)
		}
	}
}

func TestCycles(t *testing.T) {
	for _, length := range []int{1, 2, 31, 100, 300} {
		ring := make([]descriptorpb.DescriptorProto, length)
		for i := range ring {
			ring[i].NestedType = []*descriptorpb.DescriptorProto{nil, &ring[(i+1)%length]}
		}
		if _, err := protojson.Marshal(&ring[0]); !errors.Is(err, proto.Error) || !strings.Contains(err.Error(), "contains itself") {
			t.Errorf("a ring of %d: %v", length, err)
		}
	}
	loop := &structpb.Struct{}
	loop.Fields = map[string]*structpb.Value{"self": structpb.NewStructValue(loop)}
	if _, err := protojson.Marshal(loop); !errors.Is(err, proto.Error) {
		t.Errorf("a Struct in itself: %v", err)
	}
	// A message that is at every level is no cycle.
	shared, chain := new(descriptorpb.DescriptorProto), new(descriptorpb.DescriptorProto)
	for range 200 {
		chain = &descriptorpb.DescriptorProto{NestedType: []*descriptorpb.DescriptorProto{shared, chain, shared}}
	}
	compareMarshal(t, chain, protojson.MarshalOptions{})
}

func TestUnmarshalResets(t *testing.T) {
	m := &descriptorpb.FileDescriptorProto{Name: new("old"), Dependency: []string{"old"}}
	m.ProtoReflect().SetUnknown([]byte{0xf8, 1, 0})
	err := protojson.Unmarshal([]byte(`{"dependency":["new"]}`), m)
	if err != nil || !proto.Equal(m, &descriptorpb.FileDescriptorProto{Dependency: []string{"new"}}) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestValuesOwnTheirMemory(t *testing.T) {
	text := []byte(`{"messageType":[{"name":"the first of two long names"},{"name":"the second of them, which is longer"}]}`)
	m := new(descriptorpb.FileDescriptorProto)
	if err := protojson.Unmarshal(text, m); err != nil {
		t.Fatal(err)
	}
	if _, err := protojson.Marshal(m); err != nil {
		t.Fatal(err)
	}
	kept := m.MessageType[0]
	root, list, sibling := weak.Make(m), weak.Make(&m.MessageType[0]), weak.Make(m.MessageType[1])
	name := weak.Make(unsafe.StringData(m.MessageType[1].GetName()))
	runtime.GC() // one collection leaves the pools as they are
	if root.Value() != nil || list.Value() != nil || sibling.Value() != nil || name.Value() != nil {
		t.Error("a kept message, or a pool, keeps other parts alive")
	}
	runtime.KeepAlive(kept)
}

func TestResultsSurviveLaterCalls(t *testing.T) {
	var wg sync.WaitGroup
	r := pbtest.NewRand(1)
	for _, mt := range pbtest.MainTypes() {
		shared := pbtest.Random(r, mt, pbtest.Faults{})
		for range 3 {
			wg.Go(func() {
				var texts [4][]byte
				var messages [4]proto.Message
				for i := range texts {
					proto.Size(shared) // which writes to the message, beside its fields
					texts[i], _ = protojson.MarshalOptions{UseProtoNames: i%2 == 0}.Marshal(shared)
					messages[i] = mt.New().Interface()
					_ = protojson.Unmarshal(texts[i], messages[i]) // the comparison shows an error
				}
				runtime.GC()
				for i, text := range texts {
					want := mt.New().Interface()
					if err := official.Unmarshal(text, want); err != nil || !proto.Equal(messages[i], want) {
						t.Errorf("%T has changed: %v", want, err)
					}
				}
			})
		}
	}
	wg.Wait()
}

func TestEveryOptionIsKnown(t *testing.T) {
	// A field that a later release adds would be ignored by the fast paths.
	for options, want := range map[reflect.Type]string{
		reflect.TypeFor[protojson.MarshalOptions]():   "[Multiline Indent AllowPartial UseProtoNames UseEnumNumbers EmitUnpopulated EmitDefaultValues Resolver]",
		reflect.TypeFor[protojson.UnmarshalOptions](): "[AllowPartial DiscardUnknown Resolver RecursionLimit]",
	} {
		var names []string
		for field := range options.Fields() {
			if !field.Anonymous {
				names = append(names, field.Name)
			}
		}
		if got := fmt.Sprint(names); got != want {
			t.Errorf("%v has the fields %s", options, got)
		}
	}
}
