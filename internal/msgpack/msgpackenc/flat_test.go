package msgpackenc

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
)

func TestFlatStructsStayWithinTheirRoom(t *testing.T) {
	scalars := []any{true, int8(1), uint64(1 << 63), float32(1), 1.0, time.Time{}, time.Unix(1, 0)}
	for _, n := range []int{0, 1, 4, 17, 31, 32, 255} {
		scalars = append(scalars, strings.Repeat("s", n))
	}
	for _, o := range []Options{{}, {StructsAsArrays: true}} {
		for i, last := range scalars {
			for _, nameSize := range []int{1, 15, 16, 31} {
				first := scalars[(i+nameSize)%len(scalars)]
				v := reflect.New(reflect.StructOf([]reflect.StructField{
					{Name: "A", Type: reflect.TypeOf(first)},
					{Name: strings.Repeat("B", nameSize), Type: reflect.TypeOf(last)},
				}))
				v.Elem().Field(0).Set(reflect.ValueOf(first))
				v.Elem().Field(1).Set(reflect.ValueOf(last))
				checkFlat(t, o, v.Interface())
			}
		}
	}
}

func checkFlat(t *testing.T, o Options, v any) {
	name := fmt.Sprintf("%+v %+v", o, v)
	inList, err := o.Marshal([]any{v})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	l, guard := &o.style().rootOf(v).flat, bytes.Repeat([]byte{0xc1}, 1024)
	size, buf := l.room(mem.Unbox(v).Data), bytes.Clone(guard)
	if got := buf[:l.put(buf[:size], mem.Unbox(v).Data)]; !bytes.Equal(got, inList[1:]) || !bytes.Equal(buf[size:], guard[size:]) {
		t.Errorf("%s: in %d bytes of room, wrote % x", name, size, buf[:size+16])
	}
	if got, err := o.Marshal(v); err != nil || !bytes.Equal(got, inList[1:]) {
		t.Errorf("%s: got % x, %v", name, got, err)
	}
}
