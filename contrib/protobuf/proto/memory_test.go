package proto_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"time"
	"unsafe"
	"weak"

	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
)

func decodedList(t *testing.T, n int) *structpb.ListValue {
	list := new(structpb.ListValue)
	for i := range n {
		list.Values = append(list.Values, structpb.NewStringValue(fmt.Sprintf("the value %06d", i)))
	}
	if err := proto.Unmarshal(encoded(t, list), list); err != nil {
		t.Fatal(err)
	}
	return list
}

func TestKeptValueKeepsNoOther(t *testing.T) {
	list := decodedList(t, 100)
	if _, err := proto.Marshal(list); err != nil { // nor may a pooled encoder
		t.Fatal(err)
	}
	kept, text := list.Values[50], list.Values[51].GetStringValue()
	var others []func() bool
	for _, v := range list.Values {
		message, wrapper := weak.Make(v), weak.Make(v.Kind.(*structpb.Value_StringValue))
		if v != kept {
			others = append(others, func() bool { return message.Value() != nil || wrapper.Value() != nil })
		}
	}
	runtime.GC()
	for i, isAlive := range others {
		if isAlive() {
			t.Fatalf("value %d is still alive", i)
		}
	}
	if kept.GetStringValue() != "the value 000050" || text != "the value 000051" {
		t.Errorf("got %v and %q", kept, text)
	}
}

func TestInnerMessageTakesFinalizer(t *testing.T) {
	done := make(chan struct{})
	runtime.SetFinalizer(decodedList(t, 3).Values[1], func(*structpb.Value) { close(done) })
	for range 3000 {
		runtime.GC()
		select {
		case <-done:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("the finalizer has not run")
}

// If memory were made with the wrong pointers, a collection would free parts of these messages, and later ones take their place.
func TestMessagesSurviveCollections(t *testing.T) {
	r := pbtest.NewRand(5)
	var got, want []proto.Message
	for i := range rounds() / 4 {
		m := pbtest.Random(r, pbtest.RandomType(r), pbtest.Faults{})
		decoded := m.ProtoReflect().New().Interface()
		if err := (proto.UnmarshalOptions{SharedBlocks: i%2 == 0, AllowPartial: true}).Unmarshal(encoded(t, m), decoded); err != nil {
			t.Fatal(err)
		}
		got, want = append(got, decoded), append(want, m)
		if i%50 == 0 {
			runtime.GC()
		}
	}
	for i := range got {
		if !official.Equal(got[i], want[i]) {
			t.Fatal(pbtest.Diff(got[i], want[i]))
		}
	}
}

func TestSmallMessagesHaveStandIns(t *testing.T) {
	for _, typ := range []reflect.Type{reflect.TypeFor[structpb.Value](), reflect.TypeFor[structpb.ListValue](), reflect.TypeFor[timestamppb.Timestamp]()} {
		if proto.StandInFor(typ) == nil {
			t.Errorf("%v has none", typ)
		}
	}
	if proto.StandInFor(reflect.TypeFor[[6]unsafe.Pointer]()) != nil {
		t.Error("a type with other pointers has one")
	}
}
