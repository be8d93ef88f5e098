package mem

import (
	"fmt"
	"reflect"
	"testing"
	"unsafe"
)

func TestWhichMapsArePunned(t *testing.T) {
	type name string
	for _, c := range []struct {
		can  func(reflect.Type) bool
		m    any
		want bool
	}{
		{CanPun[string, uint64], map[name]float64{}, true},
		{CanPun[uint32, any], map[int32]fmt.Stringer{}, true},
		{CanPun[string, unsafe.Pointer], map[string]map[int]int{}, true},
		{CanPun[string, []byte], map[string][]string{}, true},
		{CanPun[string, uintptr], map[string]*int{}, false},
		{CanPun[string, string], map[string]any{}, false},
		{CanPun[string, []byte], map[string]string{}, false},
		{CanPun[string, struct{ A, B *int }], map[string]struct{ A, B uintptr }{}, false},
		{CanPunToRead[string, uintptr], map[string]*int{}, true},
		{CanPunToRead[string, uint32], map[string][4]byte{}, false},
		{CanPunToRead[uint64, uint8], map[float64]uint8{}, false},
		{CanPunToRead[uint64, uint8], map[int32]uint8{}, false},
	} {
		if got, want := c.can(reflect.TypeOf(c.m)), c.want && punMaps; got != want {
			t.Errorf("%T: got %t, want %t", c.m, got, want)
		}
	}
}
