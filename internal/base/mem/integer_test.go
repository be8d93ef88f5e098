package mem

import (
	"testing"
	"unsafe"
)

func TestSizedIntegers(t *testing.T) {
	checkInteger[int8, uint8](t)
	checkInteger[int16, uint16](t)
	checkInteger[int32, uint32](t)
	checkInteger[int64, uint64](t)
}

func checkInteger[S int8 | int16 | int32 | int64, U uint8 | uint16 | uint32 | uint64](t *testing.T) {
	row, want := [3]S{7, 7, 7}, S(-100)
	p, size := unsafe.Pointer(&row[1]), int(unsafe.Sizeof(want))
	StoreInteger(p, size, uint64(want))
	if row != [3]S{7, want, 7} || LoadSigned(p, size) != int64(want) || LoadUnsigned(p, size) != uint64(U(want)) {
		t.Errorf("%T: stored %v, loaded %d and %d", want, row, LoadSigned(p, size), LoadUnsigned(p, size))
	}
}
