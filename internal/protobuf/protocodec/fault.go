package protocodec

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Fault says where and why a message can't be decoded. The public DecodeError has the same fields.
type Fault struct {
	Offset  int64
	Pointer string
	Reason  string
	Err     error
}

func (f *Fault) Error() string { return f.Reason }

const overlong = "a varint has more than 64 bits"

func pastLimit(offset int64, name string, most int) *Fault {
	err := &brisk.LimitError{Limit: name, Max: most}
	return &Fault{Offset: offset, Reason: err.Error(), Err: err}
}

// The methods that set the fault return false, for their callers to pass on.

func (d *decoder) fail(i int, reason string) bool {
	d.fault = &Fault{Offset: int64(i), Reason: reason}
	return false
}

func (d *decoder) tooLarge() bool {
	d.fault = pastLimit(int64(d.maxBytes), "MaxBytes", d.maxBytes)
	return false
}

func (d *decoder) tooDeep(i int) bool {
	d.fault = pastLimit(int64(i), "MaxDepth", d.maxDepth)
	return false
}

func (d *decoder) tooMany(i int) bool {
	d.fault = pastLimit(int64(i), "MaxElements", d.maxElements)
	return false
}

func (d *decoder) outOfRange(i int, n *integer) bool {
	return d.fail(i, fmt.Sprintf("a number is out of range: it must be from %d to %d", n.min, n.max))
}

func (d *decoder) invalidUTF8(i, n int) bool {
	for s := mem.String(d.base, i, n); s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			break
		}
		s, i = s[size:], i+size
	}
	return d.fail(i, "a string is not valid UTF-8")
}

// cutShort fails for something at i that doesn't stop before end.
func (d *decoder) cutShort(i, end int, what string) bool {
	if end < d.size {
		return d.fail(i, what+" runs past the end of the message that holds it")
	}
	d.fault = &Fault{Offset: int64(i), Reason: what + " runs past the end of the input", Err: io.ErrUnexpectedEOF}
	return false
}

// malformed finds out what is wrong with the record at start.
func (d *decoder) malformed(start, end int) bool {
	tag, i := d.varint(start, end)
	if i < 0 {
		return d.badVarint(start, end)
	}
	switch wire := tag & wireMask; wire {
	case wireVarint, wireBytes:
		n, next := d.varint(i, end)
		if next < 0 {
			return d.badVarint(i, end)
		}
		return d.cutShort(i, end, fmt.Sprintf("a length of %d bytes", n))
	case wireFixed32, wireFixed64:
		return d.cutShort(i, end, "a number")
	default:
		return d.fail(start, fmt.Sprintf("%d is not a valid wire type", wire))
	}
}

func (d *decoder) badVarint(i, end int) bool {
	const longest = 10
	if end-i >= longest {
		return d.fail(i, overlong)
	}
	return d.cutShort(i, end, "a varint")
}

// malformedIn is malformed for a record of one of m's fields.
func (d *decoder) malformedIn(start, end int, m *message) bool {
	if f := d.fieldAt(start, end, m); !m.entry {
		d.path = append(d.path, f.source.Name)
	}
	return d.malformed(start, end)
}

func (d *decoder) fieldAt(start, end int, m *message) *field {
	tag, _ := d.varint(start, end)
	if tag < uint64(len(m.byTag)) {
		return m.byTag[tag]
	}
	return m.rare[tag]
}

// within adds to the path the field of the struct at p whose record is at start.
// Nothing about the path is kept on the way in.
func (d *decoder) within(start, end int, p unsafe.Pointer, m *message) bool {
	f := d.fieldAt(start, end, m)
	if m.entry {
		return false
	}
	if (f.op == opRepeated || f.op == opLinks) && d.elementBegun() {
		d.path = append(d.path, strconv.Itoa((*mem.Slice)(unsafe.Add(p, f.offset)).Len-1))
	}
	d.path = append(d.path, f.source.Name)
	return false
}

// elementBegun reports whether the fault lies within an element, rather than in there being too many.
func (d *decoder) elementBegun() bool {
	limit, ok := d.fault.Err.(*brisk.LimitError)
	return !ok || limit.Limit != "MaxElements" || len(d.path) > 0
}

// report returns the fault, and forgets it.
func (d *decoder) report() *Fault {
	var pointer strings.Builder
	for _, name := range slices.Backward(d.path) {
		pointer.WriteString(jsonpointer.Step(name))
	}
	fault := d.fault
	fault.Pointer = pointer.String()
	d.forgetFault()
	return fault
}

// forgetFault also drops the scratch space, which the fault has left in any state.
func (d *decoder) forgetFault() {
	d.fault, d.path = nil, nil
	d.slabs.Forget()
}
