package jsonenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// omissionTests returns the tests for leaving out the field f at offset: a probe, unless its mask
// is zero, and then a function, unless that is nil.
func omissionTests(f *schema.Field, offset int, m mode, aligned bool) (test probe, absent omitFunc) {
	o := schema.OmissionOf(f, m&addressable != 0)
	if !aligned || o.Probe.Size == 0 || o.Probe.Size > int(wordSize) {
		return probe{}, omitFunc(o.Test)
	}
	// The probe reads the aligned word around the integer. Building its mask in memory makes that
	// right for either byte order.
	var word uint64
	offset += o.Probe.Offset
	within := offset % int(wordSize)
	mem.StoreInteger(unsafe.Add(unsafe.Pointer(&word), within), o.Probe.Size, o.Probe.Bits)
	return probe{mask: *(*uintptr)(unsafe.Pointer(&word)), offset: offset - within}, omitFunc(o.Rest)
}
