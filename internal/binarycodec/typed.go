package binarycodec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"unsafe"
)

// errShort is encoding/binary's error for a buffer that is too small, which it doesn't export.
var _, errShort = binary.Decode(nil, binary.BigEndian, new(byte))

// Typed holds the programs of a type.
type Typed[T any] struct {
	decode, encode Program
}

// NewTyped returns the programs of T.
func NewTyped[T any](order binary.ByteOrder) (*Typed[T], error) {
	t := reflect.TypeFor[T]()
	_, err := packedSize(t)
	if err == nil {
		err = checkSettable(t)
	}
	if err != nil {
		return nil, fmt.Errorf("binary: no codec for %s: %w", t, err)
	}
	o := orderOf(order)
	if o == custom {
		return nil, errors.New("binary: a codec's order must be BigEndian, LittleEndian or NativeEndian")
	}
	p := loadPlan(reflect.PointerTo(t))
	return &Typed[T]{*p.decode[o], *p.encode[o]}, nil
}

// address panics if v is nil, as an offset from nil could be real memory.
func address[T any](v *T) unsafe.Pointer {
	_ = *v
	return unsafe.Pointer(v)
}

// Size returns the packed size of a value.
func (c *Typed[T]) Size() int { return c.encode.stride.to }

// Decode fills v from the start of buf. Run and mem.BytesData are spelled out, since neither
// is inlined into a generic method.
func (c *Typed[T]) Decode(buf []byte, v *T) (int, error) {
	switch p := &c.decode; {
	case len(buf) < c.Size():
		return 0, errShort
	case p.shuffles != nil:
		runShuffles(p.shuffles, address(v), unsafe.Pointer(unsafe.SliceData(buf)))
	default:
		p.runMoves(address(v), unsafe.Pointer(unsafe.SliceData(buf)))
	}
	return c.Size(), nil
}

// Encode writes v to the start of buf.
func (c *Typed[T]) Encode(buf []byte, v *T) (int, error) {
	switch p := &c.encode; {
	case len(buf) < c.Size():
		return 0, errShort
	case p.shuffles != nil:
		runShuffles(p.shuffles, unsafe.Pointer(unsafe.SliceData(buf)), address(v))
	default:
		p.runMoves(unsafe.Pointer(unsafe.SliceData(buf)), address(v))
	}
	return c.Size(), nil
}

// Append appends v to buf.
func (c *Typed[T]) Append(buf []byte, v *T) []byte { return c.encode.append(buf, address(v), 1) }

// Read fills v from r.
func (c *Typed[T]) Read(r io.Reader, v *T) error { return c.decode.read(r, address(v), 1) }

// Write writes v to w.
func (c *Typed[T]) Write(w io.Writer, v *T) error { return c.encode.write(w, address(v), 1) }
