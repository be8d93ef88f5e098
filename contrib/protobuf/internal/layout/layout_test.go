package layout_test

import (
	"reflect"
	"testing"
	"unsafe"

	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
)

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		message any
		field   int
		goName  string
		want    layout.Shape
	}{
		{new(anypb.Any), 1, "Value", layout.Implicit},
		{new(descriptorpb.FileDescriptorProto), 0, "Name", layout.Pointer},
		{new(descriptorpb.MethodDescriptorProto), 3, "Options", layout.Nilable},
		{new(structpb.ListValue), 0, "Values", layout.List},
		{new(structpb.Struct), 0, "Fields", layout.Map},
		{new(structpb.Value), 2, "Kind", layout.Member},
	} {
		typ := reflect.TypeOf(c.message)
		f := layout.Of(typ).Fields[c.field]
		sf, _ := typ.Elem().FieldByName(c.goName)
		if f.Shape != c.want || f.Offset != int(sf.Offset) || f.Foreign {
			t.Errorf("%v.%s: got %+v, want shape %d at %d", typ, c.goName, f, c.want, sf.Offset)
		}
	}
}

func TestOneof(t *testing.T) {
	value := structpb.NewStringValue("text")
	m := layout.Of(reflect.TypeOf(value))
	m.Fields[1].Choose(unsafe.Pointer(value), unsafe.Pointer(&structpb.Value_NumberValue{NumberValue: 2}))
	if value.GetNumberValue() != 2 {
		t.Errorf("after Choose: %v", value)
	}
	if list := m.Fields[5].Message; list.Fields[0].Message != m {
		t.Error("a recursive type has two layouts")
	}
}

func TestOthersHaveNone(t *testing.T) {
	type byValue struct{ anypb.Any }
	type byPointer struct{ *anypb.Any }
	type withoutMethods anypb.Any
	for _, v := range []any{new(dynamicpb.Message), new(byValue), new(byPointer), byPointer{}, new(withoutMethods), new(struct{}), 1} {
		if layout.Of(reflect.TypeOf(v)) != nil {
			t.Errorf("%T has a layout", v)
		}
	}
}
