package protojson

import (
	"fmt"
	"math/bits"
	"sync"
	"unsafe"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// An encoder is the state of one call of Marshal, and the memory that it passes on to the next.
//
// Its methods take the place at which to write, and return the place after what they wrote. A value
// is written with a comma after it, which the closing bracket takes back. For a value that has no JSON
// they return nil. The official package is then given the whole message, and words the error.
type encoder struct {
	buffer []byte
	limit  uintptr // before this address, slack bytes may be written without another look

	options MarshalOptions
	naming  naming
	emits   emission

	depth           int
	landmarks       [bits.UintSize]uintptr // see revisits
	cyclic          bool
	mayLackRequired bool

	slabs mem.Slabs // for the entries of maps
	order []uint64  // a stack, with the order of each map that is being written
}

const (
	// shortString is the length up to which a string needs no room of its own.
	shortString = 128
	// slack holds a short label, then a short string, a number or a time, and some punctuation.
	slack = shortLabel + simd.QuoteGrowth*shortString + simd.QuoteSlack + 32

	firstBuffer = 8 << 10
)

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.use(mem.NewBuffer(firstBuffer))
	return e
}}

func newEncoder(o *MarshalOptions) *encoder {
	e := encoders.Get().(*encoder)
	e.options, e.emits, e.naming = *o, o.emission(), byJSONName
	if o.UseProtoNames {
		e.naming = byProtoName
	}
	e.depth, e.cyclic, e.mayLackRequired = 0, false, false
	return e
}

// release ends a call that wrote n bytes.
func (e *encoder) release(n int) {
	e.options = MarshalOptions{}
	if mem.Oversized(e.slabs.Release(), 4*n) || mem.Oversized(8*cap(e.order), 4*n) {
		e.slabs.Forget()
		e.order = nil
	}
	if mem.Oversized(len(e.buffer), n) {
		mem.FreeBuffer(e.buffer)
		e.slabs.Forget()
		e.use(mem.NewBuffer(firstBuffer))
	}
	encoders.Put(e)
}

var errCycle = fmt.Errorf("%w: the message contains itself", proto.Error)

// encode returns m as JSON on one line, which lasts until release.
func (e *encoder) encode(m proto.Message) ([]byte, error) {
	if t, p := planOf(m); t != nil {
		if end := e.message(mem.BytesData(e.buffer), p, t); end != nil {
			return e.buffer[:e.used(end)-len(",")], nil
		}
	}
	if e.cyclic {
		return nil, errCycle
	}
	return e.askOfficial(m)
}

// askOfficial returns what the official package makes of m, on one line and without its random spaces.
func (e *encoder) askOfficial(m proto.Message) ([]byte, error) {
	o := official.MarshalOptions(e.options)
	o.Multiline, o.Indent, o.AllowPartial = false, "", true
	e.mayLackRequired = true
	text, err := o.Marshal(m)
	if err != nil {
		return nil, err
	}
	compact, err := jsonscan.AppendCompact(nil, text)
	if err != nil { // it is deeper than jsonscan.MaxDepth, and keeps its spaces
		return text, nil
	}
	return compact, nil
}

// byOfficial has the official package write the struct at p.
func (e *encoder) byOfficial(dst, p unsafe.Pointer, t *plan) unsafe.Pointer {
	text, err := e.askOfficial(t.At(p))
	if err != nil {
		return nil
	}
	return mem.Put(e.write(dst, mem.AsString(text)), ',')
}

// usualDepth is how deep messages nest before cycles are looked for.
const usualDepth = 32

// revisits reports whether the struct at p lies within itself. It compares p with the struct at the last
// depth that was a power of two, which finds any cycle within a few rounds of it.
func (e *encoder) revisits(p unsafe.Pointer) bool {
	landmark := &e.landmarks[bits.Len(uint(e.depth))]
	if e.depth&(e.depth-1) == 0 {
		*landmark = uintptr(p)
		return false
	}
	e.cyclic = *landmark == uintptr(p)
	return e.cyclic
}

func (e *encoder) use(buffer []byte) {
	e.buffer, e.limit = buffer, uintptr(mem.BytesData(buffer))+uintptr(len(buffer)-slack)
}

// used returns how many bytes of the buffer lie before dst.
func (e *encoder) used(dst unsafe.Pointer) int { return mem.Distance(mem.BytesData(e.buffer), dst) }

// reserve makes room for n bytes and the slack.
func (e *encoder) reserve(dst unsafe.Pointer, n int) unsafe.Pointer {
	if n >= int(e.limit-uintptr(dst)) {
		return e.grow(dst, n)
	}
	return dst
}

// grow moves the output to a buffer that is at least twice as large.
//
//go:noinline
func (e *encoder) grow(dst unsafe.Pointer, n int) unsafe.Pointer {
	old, used := e.buffer, e.used(dst)
	e.use(mem.NewBuffer(max(2*len(e.buffer), used+n+2*slack)))
	copy(e.buffer, old[:used])
	mem.FreeBuffer(old)
	return unsafe.Add(mem.BytesData(e.buffer), used)
}

// write copies text of any length, and leaves the slack after it.
func (e *encoder) write(dst unsafe.Pointer, text string) unsafe.Pointer {
	return put(e.reserve(dst, len(text)), text)
}

// put copies text that there is room for.
func put(dst unsafe.Pointer, text string) unsafe.Pointer {
	return unsafe.Add(dst, copy(mem.Bytes(dst, 0, len(text)), text))
}

// label is a quicker write. It leaves the slack, less shortLabel.
func (e *encoder) label(dst unsafe.Pointer, text label) unsafe.Pointer {
	if len(text) > shortLabel || uintptr(dst) >= e.limit {
		return e.write(dst, string(text))
	}
	mem.Copy32(dst, mem.StringData(string(text)))
	return unsafe.Add(dst, len(text))
}

// closeWith ends an array or object, in place of the comma after its last value.
func closeWith(dst unsafe.Pointer, bracket byte) unsafe.Pointer {
	if mem.Load8(dst, -1) == ',' {
		dst = unsafe.Add(dst, -1)
	}
	return mem.Put(mem.Put(dst, bracket), ',')
}
