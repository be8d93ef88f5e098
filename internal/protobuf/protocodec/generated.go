package protocodec

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A Generated is the plan of a struct that protoc-gen-go has generated.
//
// It takes only the calls that go well. For the others it says no more than that, and the caller
// asks the official runtime, so the errors are that runtime's own.
type Generated struct{ message *message }

// An Outcome says what is left for the caller to do.
type Outcome uint8

const (
	// Done leaves nothing.
	Done Outcome = iota
	// Unchecked is Done, except that a required field may be missing.
	Unchecked
	// Declined leaves the whole call. A target may hold anything.
	Declined
	// Cyclic is for a message that contains itself, on which the official runtime would overflow its stack.
	Cyclic
)

// PlanGenerated returns the plan of source, which must have a Layout, as must the messages within.
func PlanGenerated(source *protoschema.Message) Generated {
	plans.Lock()
	defer plans.Unlock()
	return Generated{compile(source)}
}

// Unmarshal decodes data into the empty struct at p.
func (g Generated) Unmarshal(data []byte, p unsafe.Pointer, o *protoschema.MergeOptions, sharedBlocks bool) Outcome {
	if o.MaxDepth < 1+spareLevel || len(data) > MaxBytes {
		return Declined
	}
	first := 0
	if g.message.isLight {
		if first = g.message.readLight(data, p); first == len(data) {
			return Done
		}
	}
	var options *Options
	if sharedBlocks {
		options = &Options{SharedBlocks: true}
	}
	d := startDecoding(data, options)
	d.levels, d.merging = min(o.MaxDepth, MaxDepth)-1-spareLevel, false
	d.generated, d.outcome = *o, Done
	if !d.fields(first, len(data), p, g.message) {
		d.outcome = Declined
		d.forgetFault()
	}
	outcome := d.outcome
	d.generated.Resolver = nil
	d.release()
	return outcome
}

// spareLevel leaves to the official runtime the messages that reach the limit of depth exactly.
// Its releases differ in what they count there.
const spareLevel = 1

// Append appends the message of the struct at p. The result for a nil dst isn't nil.
func (g Generated) Append(dst []byte, p unsafe.Pointer, sorted bool) ([]byte, Outcome) {
	e, start, outcome := g.encode(p, sorted, false)
	if e == nil {
		return dst, outcome
	}
	out, valid := e.assemble(dst, start)
	e.finishGenerated(start)
	if !valid {
		return dst, Declined
	}
	return out, outcome
}

// Size returns the length of the message of the struct at p.
func (g Generated) Size(p unsafe.Pointer) (int, Outcome) {
	e, start, outcome := g.encode(p, false, true)
	if e == nil {
		return 0, outcome
	}
	size := e.written(start)
	e.finishGenerated(start)
	return size, Done
}

// encode returns an encoder and the start of its output, or else nil and why.
func (g Generated) encode(p unsafe.Pointer, sorted, measuring bool) (*encoder, unsafe.Pointer, Outcome) {
	m := g.message
	for i := range m.guards {
		if f := &m.guards[i]; f.givesAway(unsafe.Add(p, f.offset)) {
			return nil, nil, Declined // which spares a copy
		}
	}
	e := encoders.Get().(*encoder)
	e.sorted, e.depth, e.outcome = sorted, 1, Done
	e.defers, e.measuring = true, measuring
	start := e.steps(e.end, p, m.steps)
	runtime.KeepAlive(p) // see frame
	if start != nil && uint(e.written(start)) <= MaxBytes {
		return e, start, e.outcome
	}
	if errors.Is(e.abandon(), errCycle) {
		return nil, nil, Cyclic
	}
	return nil, nil, Declined
}

func (e *encoder) finishGenerated(start unsafe.Pointer) {
	e.dropPieces()
	e.defers = false
	e.release(mem.Distance(start, e.end))
}

// foreignMessage has the runtime write the whole struct at p.
func (e *encoder) foreignMessage(dst, p unsafe.Pointer, m *message) unsafe.Pointer {
	e.outcome = Unchecked
	if e.measuring {
		return e.leaveRoom(dst, m.runtime.Size(p))
	}
	data, err := m.runtime.Marshal(p, e.sorted)
	if err != nil {
		return e.fail(err)
	}
	return e.bytes(dst, mem.AsString(data))
}

// foreignRecords has the runtime merge the record at i into the struct at p, with those after it
// that have no field either. It returns the offset after them, or -1.
func (d *decoder) foreignRecords(i, end int, p unsafe.Pointer, m *message) int {
	start := i
	for i < end && d.fieldAt(i, end, m) == nil {
		if i = d.pass(i, end, protoschema.MaxNumber); i < 0 {
			return -1
		}
	}
	o := d.generated
	o.MaxDepth = d.levels + 1
	if !m.runtime.Merge(p, mem.Bytes(d.base, start, i-start), o) {
		d.fail(start, "the official runtime refuses the record")
		return -1
	}
	d.outcome = Unchecked
	return i
}
