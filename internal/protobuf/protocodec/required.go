package protocodec

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// hasRequired checks the required fields of the struct at p, into which the records from i to end have been decoded.
// A field that isn't zero has had a record, here or in a message that this one is merged into.
func (d *decoder) hasRequired(i, end int, p unsafe.Pointer, m *message) bool {
	if m.runtime != nil {
		d.noteMissing(p, m)
		return true
	}
	for _, f := range m.required {
		if mem.IsZero(unsafe.Add(p, f.offset), f.size) && !d.hasRecord(i, end, m, f) {
			return d.missing(i, f)
		}
	}
	return true
}

// noteMissing notes whether the generated struct at p lacks a field. A later record may still bring it.
func (d *decoder) noteMissing(p unsafe.Pointer, m *message) {
	for _, f := range m.required {
		if *(*unsafe.Pointer)(unsafe.Add(p, f.offset)) == nil {
			d.outcome = Unchecked
		}
	}
}

// hasRecord reports whether one of the well-formed records from i to end is for the field f of m.
func (d *decoder) hasRecord(i, end int, m *message, f *field) bool {
	for i >= 0 && i < end {
		if found := d.fieldAt(i, end, m); found != nil && found.tag == f.tag {
			return true
		}
		i = d.pass(i, end, math.MaxInt32)
	}
	return false
}

// hasRequiredValue checks an entry of a map, from i to end. If it lacks its value, it has an empty message.
func (d *decoder) hasRequiredValue(i, end int, f *field) bool {
	value := f.inner
	if value.op == opPointer {
		value = value.inner
	}
	if value.op != opMessage || value.message.required == nil || d.hasRecord(i, end, f.table.entry, value) {
		return true
	}
	return d.missing(i, value.message.required[0])
}

func (d *decoder) missing(i int, f *field) bool {
	return d.fail(i, fmt.Sprintf("the required field %q is missing", f.source.Name))
}
