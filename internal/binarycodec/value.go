package binarycodec

import (
	"encoding/binary"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A plan serves one type of argument. Whatever it doesn't cover goes to encoding/binary, so errors
// and panics are that package's own.
type plan struct {
	valid, slice   bool
	size           int                  // packed, of the value or of one element
	decode, encode [custom + 1]*Program // by order; nil where encoding/binary must do it
}

const (
	little = iota
	big
	native
	custom
)

var (
	plans  mem.TypeCache[plan]
	noPlan plan
)

func newPlan(t reflect.Type) (p plan) {
	argument := t
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	// encoding/binary keeps the bits of a NaN in just these three types.
	keepNaN := slices.Contains([]reflect.Type{
		reflect.TypeFor[float32](), reflect.TypeFor[*float32](), reflect.TypeFor[[]float32](),
	}, argument)
	addressable := argument != t || t.Kind() == reflect.Slice
	if p.slice = t.Kind() == reflect.Slice; p.slice {
		t = t.Elem()
	}
	size, err := packedSize(t)
	if err != nil {
		return plan{}
	}
	p.valid, p.size = true, size
	for order := range native {
		p.encode[order] = compile(t, style{big: order == big, keepNaN: keepNaN})
		if addressable && checkSettable(t) == nil {
			p.decode[order] = compile(t, style{decode: true, big: order == big, keepNaN: keepNaN})
		}
	}
	same := little
	if nativeBig {
		same = big
	}
	p.decode[native], p.encode[native] = p.decode[same], p.encode[same]
	return p
}

// loadPlan is given the type alone, so that the caller's value can stay on its stack.
func loadPlan(t reflect.Type) *plan {
	if t == nil {
		return &noPlan
	}
	return plans.Load(reflect.Zero(t).Interface(), newPlan)
}

// locate returns the plan for data, and the n values that it holds.
func locate(data any) (p *plan, values unsafe.Pointer, n int) {
	words := mem.Unbox(data)
	if p = plans.Find(words.Type); p == nil {
		p = loadPlan(reflect.TypeOf(data))
	}
	// For a T, a *T, a []T and a *[]T alike, the data word points to the T or the slice.
	switch {
	case !p.valid || words.Data == nil:
		return &noPlan, nil, 0
	case p.slice:
		s := (*mem.Slice)(words.Data)
		return p, s.Data, s.Len
	}
	return p, words.Data, 1
}

// methodsOf returns the first word of order, which tells its type.
func methodsOf(order binary.ByteOrder) unsafe.Pointer {
	return (*mem.Interface)(unsafe.Pointer(&order)).Type
}

var littleMethods, bigMethods, nativeMethods = methodsOf(binary.LittleEndian), methodsOf(binary.BigEndian), methodsOf(binary.NativeEndian)

// orderOf tells orders apart by type, since the standard ones have no state.
func orderOf(order binary.ByteOrder) uint {
	switch methodsOf(order) {
	case littleMethods:
		return little
	case bigMethods:
		return big
	case nativeMethods:
		return native
	}
	return custom
}

// Size is binary.Size.
func Size(data any) int {
	if p, _, n := locate(data); p.valid {
		return n * p.size
	}
	return binary.Size(data)
}

// Decode is binary.Decode. It spells out the case of one small value, where each call would count.
func Decode(buf []byte, order binary.ByteOrder, data any) (int, error) {
	words, o := mem.Unbox(data), orderOf(order)
	if p := plans.Find(words.Type); p != nil && !p.slice && words.Data != nil && len(buf) >= p.size {
		switch program := p.decode[o]; {
		case program == nil:
		case program.scalar != 0:
			program.runScalar(words.Data, mem.BytesData(buf))
			return p.size, nil
		case program.shuffles != nil:
			runShuffles(program.shuffles, words.Data, mem.BytesData(buf))
			return p.size, nil
		default:
			program.runMoves(words.Data, mem.BytesData(buf))
			return p.size, nil
		}
	}
	return decodeAny(buf, order, data)
}

func decodeAny(buf []byte, order binary.ByteOrder, data any) (int, error) {
	p, values, n := locate(data)
	if program := p.decode[orderOf(order)]; program != nil && len(buf) >= n*p.size {
		program.RunEach(values, mem.BytesData(buf), n)
		return n * p.size, nil
	}
	return binary.Decode(buf, order, data)
}

// Encode is binary.Encode, laid out as Decode is.
func Encode(buf []byte, order binary.ByteOrder, data any) (int, error) {
	words, o := mem.Unbox(data), orderOf(order)
	if p := plans.Find(words.Type); p != nil && !p.slice && words.Data != nil && len(buf) >= p.size {
		switch program := p.encode[o]; {
		case program == nil:
		case program.scalar != 0:
			program.runScalar(mem.BytesData(buf), words.Data)
			return p.size, nil
		case program.shuffles != nil:
			runShuffles(program.shuffles, mem.BytesData(buf), words.Data)
			return p.size, nil
		default:
			program.runMoves(mem.BytesData(buf), words.Data)
			return p.size, nil
		}
	}
	return encodeAny(buf, order, data)
}

func encodeAny(buf []byte, order binary.ByteOrder, data any) (int, error) {
	p, values, n := locate(data)
	if program := p.encode[orderOf(order)]; program != nil && len(buf) >= n*p.size {
		program.RunEach(mem.BytesData(buf), values, n)
		return n * p.size, nil
	}
	return binary.Encode(buf, order, data)
}

// Append is binary.Append.
func Append(buf []byte, order binary.ByteOrder, data any) ([]byte, error) {
	p, values, n := locate(data)
	if program := p.encode[orderOf(order)]; program != nil {
		return program.append(buf, values, n), nil
	}
	return binary.Append(buf, order, data)
}

// Read is binary.Read.
func Read(r io.Reader, order binary.ByteOrder, data any) error {
	p, values, n := locate(data)
	if program := p.decode[orderOf(order)]; program != nil {
		return program.read(r, values, n)
	}
	return binary.Read(r, order, data)
}

// Write is binary.Write.
func Write(w io.Writer, order binary.ByteOrder, data any) error {
	p, values, n := locate(data)
	_, isBytes := data.([]byte) // which are written as they are
	if program := p.encode[orderOf(order)]; program != nil && !isBytes {
		return program.write(w, values, n)
	}
	return binary.Write(w, order, data)
}

func (p *Program) append(buf []byte, values unsafe.Pointer, n int) []byte {
	start, size := len(buf), n*p.stride.to
	buf = slices.Grow(buf, size)[:start+size]
	p.RunEach(mem.BytesData(buf[start:]), values, n)
	return buf
}
