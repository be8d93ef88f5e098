package protojson

import (
	"reflect"
	"unsafe"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/contrib/protobuf/internal/layout"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A probe tells whether a field is set, by the same test for every type: some bytes of one word aren't zero.
// That word is aligned, so it never includes the runtime's cached size, which other goroutines may write.
type probe struct {
	offset int32
	wide   bool // the field has the next word too, which happens only where words have 32 bits
	mask   uintptr
}

const wordSize = int(unsafe.Sizeof(uintptr(0)))

// probeOf returns the probe of the size bytes at offset.
func probeOf(offset, size int) probe {
	p := probe{offset: int32(offset - offset%wordSize), wide: size > wordSize}
	for i := range min(size, wordSize) {
		mem.Store8(unsafe.Pointer(&p.mask), offset%wordSize+i, 0xff)
	}
	return p
}

// isSet tests the struct at p.
func (b *probe) isSet(p unsafe.Pointer) bool {
	word := unsafe.Add(p, b.offset)
	return *(*uintptr)(word)&b.mask != 0 || wordSize < 8 && b.wide && *(*uintptr)(unsafe.Add(word, wordSize)) != 0
}

// presenceOf returns the probe of f. It counts a map as set unless that is nil, and a member if any of its oneof is.
func presenceOf(f *layout.Field) probe {
	hasLength := f.Type.Kind() == reflect.String || f.Type.Kind() == reflect.Slice
	switch {
	case f.Shape == layout.Nilable:
		return probeOf(f.Offset, wordSize)
	case f.Shape == layout.Member, hasLength: // the second word is the interface's data, or the length
		return probeOf(f.Offset+wordSize, wordSize)
	}
	return probeOf(f.Offset, int(f.Type.Size()))
}

// An emission says which of the unset fields are written. Each includes those before it.
type emission uint8

const (
	emitNone  emission = iota
	emitZeros          // those that can't tell unset from zero or empty
	emitNulls          // the others, as null, unless they are in a oneof
	emitNever          // more than any option asks for
)

// emissionOf returns the least emission that includes a field.
func emissionOf(desc protoreflect.FieldDescriptor) emission {
	switch {
	case desc.ContainingOneof() != nil: // as proto3's optional fields are
		return emitNever
	case desc.HasPresence():
		return emitNulls
	}
	return emitZeros
}

func (o *MarshalOptions) emission() emission {
	switch {
	case o.EmitUnpopulated:
		return emitNulls
	case o.EmitDefaultValues:
		return emitZeros
	}
	return emitNone
}
