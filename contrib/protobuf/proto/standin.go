package proto

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Most messages are small, and reflect.New spends a fifth of its time on finding the pointer's type.
// The collector knows only an object's size and where its pointers are. So a small message is made by
// a plain new, of a stand-in that is alike in those. There is one for each struct of up to four words of fields.

// standInFor returns a function that makes a zero t, or nil.
func standInFor(t reflect.Type) func() unsafe.Pointer { return standIns()[pointerMap(t)] }

// pointerMap has a byte for each word of t, which is 1 for a pointer.
func pointerMap(t reflect.Type) string {
	words := make([]byte, (t.Size()+wordSize-1)/wordSize)
	markPointers(words, t, 0)
	return string(words)
}

const wordSize = unsafe.Sizeof(uintptr(0))

func markPointers(words []byte, t reflect.Type, offset uintptr) {
	if t.Size() == 0 || !mem.HasPointers(t) {
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			markPointers(words, field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			markPointers(words, t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.Interface: // the collector doesn't follow the first word
		words[offset/wordSize+1] = 1
	default:
		words[offset/wordSize] = 1
	}
}

// allocators holds functions by the pointerMap of what they make.
type allocators map[string]func() unsafe.Pointer

var standIns = sync.OnceValue(func() allocators {
	all := allocators{}
	addUpTo4[struct{}](all)
	return all
})

// These are the fields F and one more word.
type (
	andPointer[F any] struct {
		_ F
		_ unsafe.Pointer
	}
	andScalar[F any] struct {
		_ F
		_ uintptr
	}
)

// Each of these adds the stand-ins for F, and for F with up to so many more words. Go has no recursion for that.

func addUpTo4[F any](all allocators) {
	add[F](all)
	addUpTo3[andPointer[F]](all)
	addUpTo3[andScalar[F]](all)
}

func addUpTo3[F any](all allocators) {
	add[F](all)
	addUpTo2[andPointer[F]](all)
	addUpTo2[andScalar[F]](all)
}

func addUpTo2[F any](all allocators) {
	add[F](all)
	addUpTo1[andPointer[F]](all)
	addUpTo1[andScalar[F]](all)
}

func addUpTo1[F any](all allocators) {
	add[F](all)
	add[andPointer[F]](all)
	add[andScalar[F]](all)
}

// protoc-gen-go puts the unknown fields and the cached size after the fields, and before v1.36 put them first.
type (
	newerStruct[F any] struct {
		_ unsafe.Pointer
		_ F
		_ []byte
		_ int32
	}
	olderStruct[F any] struct {
		_ unsafe.Pointer
		_ int32
		_ []byte
		_ F
	}
)

func add[F any](all allocators) {
	all[pointerMap(reflect.TypeFor[newerStruct[F]]())] = func() unsafe.Pointer { return unsafe.Pointer(new(newerStruct[F])) }
	all[pointerMap(reflect.TypeFor[olderStruct[F]]())] = func() unsafe.Pointer { return unsafe.Pointer(new(olderStruct[F])) }
}
