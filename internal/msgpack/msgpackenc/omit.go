package msgpackenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A group tells which of up to groupSize fields are written, ahead of the header that counts them.
type group struct {
	always       uint64
	words, bytes []probe
	calls        []call
}

// A probe finds a field present if it has any of the bits in mask.
type probe struct {
	offset, mask uintptr
	bit          uint64
}

type call struct {
	field  *schema.Field
	absent schema.OmitTest // or nil, if only a nil embedded pointer hides the field
	bit    uint64
}

func (g *group) present(p unsafe.Pointer) uint64 {
	present := g.always
	for _, w := range g.words {
		if *(*uintptr)(unsafe.Add(p, w.offset))&w.mask == 0 {
			w.bit = 0
		}
		present |= w.bit
	}
	for _, b := range g.bytes {
		if *(*byte)(unsafe.Add(p, b.offset)) == 0 {
			b.bit = 0
		}
		present |= b.bit
	}
	for _, c := range g.calls {
		if q := schema.Locate(p, c.field); q != nil && (c.absent == nil || !c.absent(q)) {
			present |= c.bit
		}
	}
	return present
}

// addTest reports whether f may be left out, and if so makes bit depend on it.
func (g *group) addTest(f *schema.Field, bit uint64) bool {
	o := schema.OmissionOf(f, true) // an exposed value has been copied already
	probes := len(f.Via) == 0 && o.Rest == nil
	p := probe{f.Offset + uintptr(o.Probe.Offset), uintptr(o.Probe.Bits), bit}
	switch {
	case len(f.Via) == 0 && o.Test == nil:
		return false
	case probes && o.Probe.Size == int(unsafe.Sizeof(p.mask)):
		g.words = append(g.words, p)
	case probes && o.Probe.Size == 1:
		g.bytes = append(g.bytes, p)
	default:
		g.calls = append(g.calls, call{f, o.Test, bit})
	}
	return true
}
