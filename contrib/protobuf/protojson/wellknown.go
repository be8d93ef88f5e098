package protojson

import (
	"math"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// The members of a Value, as they are declared.
const (
	valueNull = iota
	valueNumber
	valueString
	valueBool
	valueStruct
	valueList
)

// wellKnown writes a message whose form isn't an object of its fields. It has the official package write any other.
func (e *encoder) wellKnown(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	switch t.form {
	case formBare:
		f := &t.fields[0]
		return e.value(dst, unsafe.Add(p, f.offset), f, f.whole)
	case formValue:
		f, v := t.fields[0].chosen(unsafe.Add(p, t.fields[0].offset))
		if f == nil || f.kind == kindDouble && !isFinite(*(*float64)(v)) { // a string would read back as a string
			return nil
		}
		return e.value(dst, v, f, f.kind)
	case formTimestamp:
		seconds, nanos := timeFields(p, t)
		return putTimestamp(dst, *seconds, *nanos)
	case formDuration:
		seconds, nanos := timeFields(p, t)
		return putDuration(dst, *seconds, *nanos)
	case formFieldMask:
		return e.fieldMask(dst, *pathsOf(p, t))
	case formAny:
		return e.any(dst, p, t)
	}
	return e.byOfficial(dst, p, t)
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// wellKnown reads a message whose form isn't an object of its fields.
func (d *decoder) wellKnown(i int, p unsafe.Pointer, t *plan) int {
	end := declined
	switch t.form {
	case formBare:
		end = d.field(i, p, &t.fields[0])
		if t.fields[0].kind == kindMessage {
			return end
		}
	case formValue:
		return d.field(i, p, &t.fields[d.memberOfValue(i)])
	case formTimestamp:
		end = d.timestamp(i, p, t)
	case formDuration:
		end = d.duration(i, p, t)
	case formFieldMask:
		end = d.fieldMask(i, pathsOf(p, t))
	case formAny:
		return d.any(i, p, t)
	}
	if end == declined { // perhaps only for its spelling
		return d.byOfficial(i, p, t)
	}
	return end
}

// memberOfValue returns the member of a Value that the JSON at i belongs in.
func (d *decoder) memberOfValue(i int) int {
	switch d.At(i) {
	case '"':
		return valueString
	case '{':
		return valueStruct
	case '[':
		return valueList
	case 't', 'f':
		return valueBool
	case 'n':
		return valueNull
	}
	return valueNumber
}

// isNull reports whether null stands at i.
func (d *decoder) isNull(i int) bool { return mem.Load32(d.Base, i) == jsonscan.Null }
