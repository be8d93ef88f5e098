package protocodec

import (
	"fmt"
	"math"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// Options change how messages are decoded.
type Options struct {
	Limits              brisk.Limits
	RejectUnknownFields bool
	SharedBlocks        bool
}

// MaxBytes returns the size of the largest message that o allows.
func (o *Options) MaxBytes() int { return limit.Within(o.Limits.MaxBytes, MaxBytes) }

// A decoder is the state of one call, and the memory that it passes on to the next.
// It reads the caller's own input. A method that reports failure has set the fault.
type decoder struct {
	base   unsafe.Pointer
	size   int
	memory mem.Allocator

	levels, elements int // how many more the limits allow
	merging          bool

	maxBytes, maxDepth, maxElements int
	rejectUnknown                   bool
	options                         Options // which those four come from
	configured                      bool    // they aren't the defaults

	generated protoschema.MergeOptions
	outcome   Outcome

	slabs mem.Slabs
	fault *Fault
	path  []string // to the fault, innermost first
}

var decoders = sync.Pool{New: func() any {
	d := new(decoder)
	d.configure(&defaults)
	return d
}}

var defaults Options

func (d *decoder) configure(o *Options) {
	d.options, d.configured = *o, *o != defaults
	d.maxBytes = o.MaxBytes()
	d.maxDepth = limit.Within(o.Limits.MaxDepth, MaxDepth)
	d.maxElements = limit.Or(o.Limits.MaxElements, math.MaxInt)
	d.rejectUnknown = o.RejectUnknownFields
	d.memory.Share(o.SharedBlocks)
	d.slabs.Share(o.SharedBlocks)
}

// Unmarshal decodes data into the struct that v points to. Unless it is to merge, it first sets
// the struct to zero, and does so again if it fails. An error about data is a *Fault. A nil o stands
// for the defaults.
func Unmarshal(data []byte, v any, o *Options, merge bool) error {
	words := mem.Unbox(v)
	r, p := roots.Find(words.Type), words.Data
	if r == nil || !r.pointer || r.twice || r.message == nil || p == nil {
		var err error
		if r, p, err = target(v, merge); err != nil {
			return err
		}
	}
	m := r.message
	if !merge && !mem.IsZero(p, m.size) {
		m.typ.At(p).SetZero()
	}
	first := 0
	if m.isLight && len(data) <= MaxBytes && (o == nil || len(data) <= o.MaxBytes()) {
		if first = m.readLight(data, p); first == len(data) {
			return nil
		}
	}
	d := startDecoding(data, o)
	d.merging = merge
	var err error
	if len(data) > d.maxBytes && !d.tooLarge() || !d.fields(first, len(data), p, m) {
		if err = d.report(); !merge {
			m.typ.At(p).SetZero()
		}
	}
	d.release()
	return err
}

// startDecoding returns a decoder that is within the outermost message of data.
func startDecoding(data []byte, o *Options) *decoder {
	if len(data) > 128 {
		// Each record is found from the one before, so cold input would otherwise be fetched line by line.
		simd.Prefetch(uintptr(mem.BytesData(data)), min(len(data), 16<<10))
	}
	d := decoders.Get().(*decoder)
	switch {
	case o == nil && d.configured:
		d.configure(&defaults)
	case o != nil && *o != d.options:
		d.configure(o)
	}
	d.base, d.size = mem.BytesData(data), len(data)
	d.levels, d.elements = d.maxDepth-1, d.maxElements
	return d
}

func (d *decoder) release() {
	if mem.Oversized(d.slabs.Release(), 4*d.size) {
		d.slabs.Forget()
	}
	d.memory.Release()
	d.base = nil
	decoders.Put(d)
}

// CheckTarget returns the error that Unmarshal would give for v, whatever the data.
func CheckTarget(v any) error {
	if v == nil {
		return fmt.Errorf("protobuf: the target must be a pointer to a struct, and not %v", v)
	}
	switch r := rootOf(v); {
	case r.err != nil:
		return fmt.Errorf("protobuf: %w", r.err)
	case !r.pointer || r.message == nil:
		return fmt.Errorf("protobuf: the target must be a pointer to a struct with numbered fields, and not %v", r.typ)
	case mem.Unbox(v).Data == nil:
		return fmt.Errorf("protobuf: the target must point to a struct, but is a nil %v", r.typ)
	}
	return nil
}

// target returns the struct that v leads to. Behind a second pointer it makes a new one, unless it is to merge.
func target(v any, merge bool) (*root, unsafe.Pointer, error) {
	if err := CheckTarget(v); err != nil {
		return nil, nil, err
	}
	r, p := rootOf(v), mem.Unbox(v).Data
	if r.twice {
		link := (*unsafe.Pointer)(p)
		if *link == nil || !merge {
			*link = r.message.typ.New()
		}
		p = *link
	}
	return r, p, nil
}

// enter goes one level down at the offset i. The caller comes back by levels++.
func (d *decoder) enter(i int) bool {
	d.levels--
	return d.levels >= 0 || d.tooDeep(i)
}

// spend counts n elements, which start at i.
func (d *decoder) spend(i, n int) bool {
	d.elements -= n
	return d.elements >= 0 || d.tooMany(i)
}
