package jsonenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

func putNull(dst unsafe.Pointer) unsafe.Pointer {
	mem.Store32(dst, 0, jsonscan.Null)
	return unsafe.Add(dst, 4)
}

// putNil writes a nil map or []byte, given the two bytes of an empty one.
func (e *encoder) putNil(dst unsafe.Pointer, empty string) unsafe.Pointer {
	if e.plans.options&NilAsEmpty == 0 {
		return putNull(dst)
	}
	return mem.Put(mem.Put(dst, empty[0]), empty[1])
}

// putEmpty writes the bracket c and its partner.
func putEmpty(dst unsafe.Pointer, c byte) unsafe.Pointer { return mem.Put(mem.Put(dst, c), c+2) }

// boolWords is indexed by a bool's byte.
var boolWords = [2]uint64{jsonscan.False, jsonscan.True}

// putBool has no branch, since flags are hard to predict.
func putBool(dst unsafe.Pointer, v bool) unsafe.Pointer {
	i := *(*byte)(unsafe.Pointer(&v)) & 1
	mem.Store64(dst, 0, boolWords[i])
	return unsafe.Add(dst, 5-i)
}
