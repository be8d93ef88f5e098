package proto_test

import (
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
)

func encoded(t *testing.T, m proto.Message) []byte {
	t.Helper()
	data, err := official.MarshalOptions{AllowPartial: true}.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// compareBothWays also decodes m, with and without shared blocks.
func compareBothWays(t *testing.T, m proto.Message) {
	t.Helper()
	compareEncoding(t, m)
	for _, shared := range []bool{false, true} {
		compareDecoding(t, proto.UnmarshalOptions{SharedBlocks: shared}, encoded(t, m), m.ProtoReflect().New().Interface())
	}
}

// Without this, the comparisons would pass just as well if every call went to the official runtime.
func TestEngineServesValidMessages(t *testing.T) {
	r := pbtest.NewRand(1)
	for _, name := range []protoreflect.FullName{
		pbtest.Proto2, pbtest.Proto3, pbtest.Editions, pbtest.Hybrid, pbtest.Required, pbtest.Known,
		pbtest.Conformance2, pbtest.Conformance3, pbtest.Traces, pbtest.Metrics, pbtest.Logs, pbtest.Prometheus,
	} {
		mt, encodedHere := pbtest.Type(name), 0
		for range 30 {
			m := pbtest.Random(r, mt, pbtest.Faults{})
			if !proto.EngineDecodes(encoded(t, m), mt.New().Interface()) {
				t.Fatalf("%s: the engine declines to decode %v", name, m)
			}
			if proto.EngineEncodes(m) {
				encodedHere++
			}
		}
		hasGroups := name == pbtest.Proto2 || name == pbtest.Editions || name == pbtest.Conformance2
		if encodedHere == 0 || encodedHere < 30 && !hasGroups {
			t.Errorf("%s: the engine encodes only %d of 30 messages", name, encodedHere)
		}
	}
}

func TestRealDescriptors(t *testing.T) {
	all := new(descriptorpb.FileDescriptorSet)
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if !testing.Short() || file.Package() == "google.protobuf" {
			all.File = append(all.File, protodesc.ToFileDescriptorProto(file))
		}
		return true
	})
	compareBothWays(t, all)
}

func TestMessagesThatAreNotGenerated(t *testing.T) {
	mt := pbtest.Type(pbtest.Proto3)
	dynamic := dynamicpb.NewMessage(mt.Descriptor())
	err := proto.Unmarshal(encoded(t, pbtest.Random(pbtest.NewRand(3), mt, pbtest.Faults{})), dynamic)
	if err != nil || proto.Size(dynamic) == 0 {
		t.Fatalf("got %v, %v", dynamic, err)
	}
	compareBothWays(t, dynamic)

	// Its first field holds a message that is written by hand.
	irregular := pbtest.Type(pbtest.Irregular).New().Interface()
	data := []byte("\x0a\x03\x0a\x01x")
	gotErr, wantErr := proto.Unmarshal(data, irregular), official.Unmarshal(data, irregular.ProtoReflect().New().Interface())
	got, _ := proto.MarshalOptions{AllowPartial: true}.Marshal(irregular)
	if diff := diffErrors(gotErr, wantErr) + pbtest.DiffBytes(got, data); diff != "" {
		t.Error(diff)
	}

	if data, err := proto.Marshal(nil); data != nil || err != nil || proto.Size(nil) != 0 {
		t.Errorf("nil: got %v, %v", data, err)
	}
}

// nested returns levels of messages, or up to two more, within maps or else within lists.
func nested(levels int, inMaps bool) *structpb.Value {
	v := structpb.NewStringValue("leaf")
	for range levels / 2 {
		if inMaps {
			v = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{"k": v}})
		} else {
			v = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{nil, v, structpb.NewBoolValue(true)}})
		}
	}
	return v
}

func TestDepth(t *testing.T) {
	for _, inMaps := range []bool{false, true} {
		for levels := 0; levels < 80; levels += 2 {
			m := nested(levels, inMaps)
			compareEncoding(t, m)
			for _, limit := range []int{levels, levels + 1, levels + 2, levels * 3 / 2, levels*3/2 + 1, levels*3/2 + 2} {
				compareDecoding(t, proto.UnmarshalOptions{RecursionLimit: limit}, encoded(t, m), new(structpb.Value))
			}
		}
	}
	const usual = protowire.DefaultRecursionLimit
	for _, levels := range []int{usual - 4, usual - 2, usual, usual + 2} {
		m := nested(levels, false)
		data, err := proto.Marshal(m)
		if err != nil || !slices.Equal(data, encoded(t, m)) {
			t.Fatalf("%d levels: wrong bytes, or %v", levels, err)
		}
		for _, limit := range []int{0, 2 * usual} {
			got := proto.UnmarshalOptions{RecursionLimit: limit}.Unmarshal(data, new(structpb.Value))
			want := official.UnmarshalOptions{RecursionLimit: limit}.Unmarshal(data, new(structpb.Value))
			if diff := diffErrors(got, want); diff != "" {
				t.Errorf("%d levels, limit %d: %s", levels, limit, diff)
			}
		}
	}
}

func TestCyclesAreErrors(t *testing.T) {
	list, object := new(structpb.ListValue), new(structpb.Struct)
	list.Values = []*structpb.Value{structpb.NewListValue(list)}
	object.Fields = map[string]*structpb.Value{"self": structpb.NewStructValue(object)}
	for _, m := range []proto.Message{list, object} {
		for _, sorted := range []bool{false, true} {
			data, err := proto.MarshalOptions{Deterministic: sorted}.Marshal(m)
			if data != nil || !errors.Is(err, proto.Error) || proto.Size(m) != 0 {
				t.Errorf("%T: got %d bytes, %v", m, len(data), err)
			}
		}
	}
}

// The engine copies a long value just once, and so checks its text last.
func TestLongValues(t *testing.T) {
	for _, n := range []int{511, 512, 513, 1023, 1024, 1025, 1 << 14, 1 << 17} {
		text := strings.Repeat("é", n/2) + strings.Repeat("a", n%2)
		list := &structpb.ListValue{Values: []*structpb.Value{
			structpb.NewStringValue(text), nested(40, false), structpb.NewStringValue(strings.Repeat("b", n)),
			structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{text: structpb.NewStringValue(text)}}),
		}}
		compareBothWays(t, list)
		compareBothWays(t, wrapperspb.Bytes([]byte(text)))
		list.Values[0] = structpb.NewStringValue(text + "\xff")
		compareEncoding(t, list)
	}
}

func TestGoroutinesShareMessages(t *testing.T) {
	r := pbtest.NewRand(2)
	var messages []proto.Message
	for _, mt := range pbtest.MainTypes() {
		messages = append(messages, pbtest.Random(r, mt, pbtest.Faults{}))
	}
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			for _, m := range messages {
				got := m.ProtoReflect().New().Interface()
				data, err := proto.Marshal(m)
				err = errors.Join(err, proto.UnmarshalOptions{SharedBlocks: i%2 == 0}.Unmarshal(data, got))
				if err != nil || !proto.Equal(got, m) || proto.Size(m) != len(data) {
					t.Errorf("%s doesn't come back: %v", proto.MessageName(m), err)
				}
			}
		})
	}
	group.Wait()
}

// exportedNames returns the top-level names of a package.
func exportedNames(t *testing.T, path string) (names []string) {
	p, err := build.Import(path, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for name := range file.Scope.Objects {
			if ast.IsExported(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func TestWholeAPI(t *testing.T) {
	if got, want := exportedNames(t, "."), exportedNames(t, "google.golang.org/protobuf/proto"); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[proto.MarshalOptions]():   reflect.TypeFor[official.MarshalOptions](),
		reflect.TypeFor[proto.UnmarshalOptions](): reflect.TypeFor[official.UnmarshalOptions](),
	} {
		for want := range theirs.Fields() {
			if got, _ := ours.FieldByName(want.Name); !want.Anonymous && got.Type != want.Type {
				t.Errorf("%v lacks the field %s", ours, want.Name)
			}
		}
		for want := range theirs.Methods() {
			if _, found := ours.MethodByName(want.Name); !found {
				t.Errorf("%v lacks the method %s", ours, want.Name)
			}
		}
	}
}
