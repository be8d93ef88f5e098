package mem

import (
	"io"
	"reflect"
	"runtime"
	"testing"
)

func TestMapReadsAndFillsEveryLayout(t *testing.T) {
	type name string
	for _, want := range []any{
		map[name]string{"a": "x", "": ""},
		map[string][]int{"a": {1}, "b": nil},
		map[int64]error{-1: io.EOF, 2: nil},
		map[int32]*int{1: new(7), -2: nil},
		map[uint]float64{1: 0.5, 2: 3},
		map[uint32]float32{1: 0.5, 2: 3},
		map[string]bool{"a": true, "b": false},
		map[string]int16{"a": -1, "b": 2},
		map[bool]struct{}{true: {}, false: {}},
		map[float64][2]string{0.5: {"a", "b"}, 1: {}},
	} {
		typ := reflect.TypeOf(want)
		m := MapOf(typ)
		from, to := m.New(), m.New()
		m.At(from).Set(reflect.ValueOf(want))
		var slabs Slabs
		keys, values := slabs.Take(ElementOf(typ.Key(), false), 3), slabs.Take(ElementOf(typ.Elem(), false), 3)
		if m.Len(to) != 0 || m.Len(from) != 2 || m.Read(from, keys, values, 1) != 1 || m.Read(from, keys, values, 3) != 2 {
			t.Errorf("%v: wrong count", typ)
		}
		m.Fill(to, keys, values, 2, 2)
		runtime.GC()
		if got := m.At(to).Interface(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
