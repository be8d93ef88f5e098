package protobuf_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type needed[T any] struct {
	V     T   `json:"v" proto:"1" brisk:"required"`
	Other int `proto:"2"`
}

func TestRequiredFields(t *testing.T) {
	for bytesOfZero, v := range map[string]any{
		"0800": needed[int32]{}, "0a00": needed[string]{}, "0a 00": needed[one[int]]{}, "08 00": needed[*bool]{V: new(false)},
		"0a0100": needed[[]int]{V: []int{0}}, "0d00000000": needed[brisk.Optional[float32]]{V: brisk.Some[float32](0)},
	} {
		if got := must(protobuf.Marshal(v)); !bytes.Equal(got, wire(bytesOfZero)) {
			t.Errorf("%T: wrote % x; want %s", v, got, bytesOfZero)
		}
		got := fresh(v)
		if err := protobuf.Unmarshal(wire("1b 0801 1c"+bytesOfZero), got); err != nil || !reflect.DeepEqual(reflect.ValueOf(got).Elem().Interface(), v) {
			t.Errorf("%T: got %+v, %v", v, got, err)
		}
		wantError(t, protobuf.Unmarshal(wire("1b 0801 1c 1001"), got), `the required field "v" is missing`)
		wantError(t, protobuf.Unmarshal(nil, got), `the required field "v" is missing`)
	}
}

func TestRequiredFieldsWithin(t *testing.T) {
	for _, c := range []struct {
		target         any
		input, pointer string
	}{
		{one[*needed[int]]{}, "0a00", "/v"}, {one[[]needed[int]]{}, "0a020800 0a021001", "/v/1"},
		{one[map[int]needed[int]]{}, "0a04 0807 1200", "/v/7"}, {one[map[int]*needed[int]]{}, "0a02 0807", "/v/7"},
	} {
		fault := decodeError(t, protobuf.Unmarshal(wire(c.input), fresh(c.target)))
		if fault.Pointer != c.pointer || fault.Reason != `the required field "v" is missing` {
			t.Errorf("%T: got %v", c.target, fault)
		}
	}
	if err := protobuf.Merge(wire("1001"), &needed[int]{V: 1}); err != nil {
		t.Errorf("a field that the target has is missed: %v", err)
	}
}

func TestAnAbsentOptionalIsLeftOut(t *testing.T) {
	if got := must(protobuf.Marshal(one[brisk.Optional[string]]{})); len(got) > 0 {
		t.Errorf("wrote % x", got)
	}
}
