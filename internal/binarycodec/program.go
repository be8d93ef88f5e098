// Package binarycodec moves fixed-size values between memory and their packed form.
//
// Both directions are the same job: bytes go from offsets in a source to offsets in a destination.
// Nothing here checks bounds. A program's offsets come from its type, which has no pointers, so a
// caller needs only a value of that type and a buffer of its packed size.
package binarycodec

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A move takes one field from the source to the destination.
type move struct{ to, from int }

// A span is a move of n bytes.
type span struct {
	move
	n int
}

// A loop runs a program over the elements of an array.
type loop struct {
	move
	count int
	body  *Program
}

// A Program converts one type, in one direction and one byte order. Its moves are grouped by
// kind, so that running them takes no dispatch.
type Program struct {
	shuffles *shuffle // if not nil, a faster way to convert one value
	scalar   int      // if not zero, the value is one word of this size

	swap      bool // the two sides differ in byte order
	sourceBig bool
	rare      bool // there are more than the first four lists

	eights, fours, twos, ones []move
	bools, floats             []move
	copies, zeros             []span
	loops                     []loop

	stride move // the size of a value on each side
	dense  bool // the two sides are the same bytes
}

// Run converts one value.
func (p *Program) Run(dst, src unsafe.Pointer) {
	if p.shuffles != nil {
		runShuffles(p.shuffles, dst, src)
	} else {
		p.runMoves(dst, src)
	}
}

// runScalar is Run for a lone number, in less time.
func (p *Program) runScalar(dst, src unsafe.Pointer) {
	switch size := p.scalar; {
	case size == 4 && p.swap:
		mem.Store32(dst, 0, bits.ReverseBytes32(mem.Load32(src, 0)))
	case size == 4:
		mem.Store32(dst, 0, mem.Load32(src, 0))
	case size == 8 && p.swap:
		mem.Store64(dst, 0, bits.ReverseBytes64(mem.Load64(src, 0)))
	case size == 8:
		mem.Store64(dst, 0, mem.Load64(src, 0))
	case size == 2 && p.swap:
		mem.Store16(dst, 0, bits.ReverseBytes16(mem.Load16(src, 0)))
	case size == 2:
		mem.Store16(dst, 0, mem.Load16(src, 0))
	default:
		mem.Store8(dst, 0, mem.Load8(src, 0))
	}
}

func (p *Program) runMoves(dst, src unsafe.Pointer) {
	if p.swap {
		for _, m := range p.eights {
			mem.Store64(dst, m.to, bits.ReverseBytes64(mem.Load64(src, m.from)))
		}
		for _, m := range p.fours {
			mem.Store32(dst, m.to, bits.ReverseBytes32(mem.Load32(src, m.from)))
		}
		for _, m := range p.twos {
			mem.Store16(dst, m.to, bits.ReverseBytes16(mem.Load16(src, m.from)))
		}
	} else {
		for _, m := range p.eights {
			mem.Store64(dst, m.to, mem.Load64(src, m.from))
		}
		for _, m := range p.fours {
			mem.Store32(dst, m.to, mem.Load32(src, m.from))
		}
		for _, m := range p.twos {
			mem.Store16(dst, m.to, mem.Load16(src, m.from))
		}
	}
	for _, m := range p.ones {
		mem.Store8(dst, m.to, mem.Load8(src, m.from))
	}
	if p.rare {
		p.runRare(dst, src, 1)
	}
}

// batch is how many elements RunEach takes through all the moves, so that they stay in the cache.
const batch = 128

// RunEach converts n values that lie side by side. It takes each move down a batch of them.
func (p *Program) RunEach(dst, src unsafe.Pointer, n int) {
	switch {
	case n == 1 && p.scalar != 0:
		p.runScalar(dst, src)
		return
	case n == 1:
		p.Run(dst, src)
		return
	case p.dense:
		copy(mem.Bytes(dst, 0, n*p.stride.to), mem.Bytes(src, 0, n*p.stride.to))
		return
	}
	for done := 0; done < n; done += batch {
		dst, src, n := unsafe.Add(dst, done*p.stride.to), unsafe.Add(src, done*p.stride.from), min(batch, n-done)
		for _, m := range p.eights {
			p.column8(dst, src, m, n)
		}
		for _, m := range p.fours {
			p.column4(dst, src, m, n)
		}
		for _, m := range p.twos {
			p.column2(dst, src, m, n)
		}
		for _, m := range p.ones {
			for step, left := p.stride, n; left > 0; m, left = m.plus(step), left-1 {
				mem.Store8(dst, m.to, mem.Load8(src, m.from))
			}
		}
		if p.rare {
			p.runRare(dst, src, n)
		}
	}
}

func (m move) plus(step move) move { return move{m.to + step.to, m.from + step.from} }

func (p *Program) column8(dst, src unsafe.Pointer, m move, n int) {
	for step, swap := p.stride, p.swap; n > 0; m, n = m.plus(step), n-1 {
		w := mem.Load64(src, m.from)
		if swap {
			w = bits.ReverseBytes64(w)
		}
		mem.Store64(dst, m.to, w)
	}
}

func (p *Program) column4(dst, src unsafe.Pointer, m move, n int) {
	for step, swap := p.stride, p.swap; n > 0; m, n = m.plus(step), n-1 {
		w := mem.Load32(src, m.from)
		if swap {
			w = bits.ReverseBytes32(w)
		}
		mem.Store32(dst, m.to, w)
	}
}

func (p *Program) column2(dst, src unsafe.Pointer, m move, n int) {
	for step, swap := p.stride, p.swap; n > 0; m, n = m.plus(step), n-1 {
		w := mem.Load16(src, m.from)
		if swap {
			w = bits.ReverseBytes16(w)
		}
		mem.Store16(dst, m.to, w)
	}
}

func (p *Program) runRare(dst, src unsafe.Pointer, n int) {
	step := p.stride
	for _, m := range p.bools {
		for left := n; left > 0; m, left = m.plus(step), left-1 {
			*(*bool)(unsafe.Add(dst, m.to)) = mem.Load8(src, m.from) != 0
		}
	}
	for _, m := range p.floats {
		p.columnFloat(dst, src, m, n)
	}
	for i := range p.copies {
		s := &p.copies[i]
		for m, left := s.move, n; left > 0; m, left = m.plus(step), left-1 {
			copy(mem.Bytes(dst, m.to, s.n), mem.Bytes(src, m.from, s.n))
		}
	}
	for i := range p.zeros {
		s := &p.zeros[i]
		for k := range n {
			clear(mem.Bytes(dst, s.to+k*step.to, s.n))
		}
	}
	for i := range p.loops {
		l := &p.loops[i]
		for m, left := l.move, n; left > 0; m, left = m.plus(step), left-1 {
			l.body.RunEach(unsafe.Add(dst, m.to), unsafe.Add(src, m.from), l.count)
		}
	}
}

// columnFloat moves float32 values that encoding/binary would pass through a float64,
// which changes a signalling NaN.
func (p *Program) columnFloat(dst, src unsafe.Pointer, m move, n int) {
	const infinity = 0x7f800000
	for step, fromBig, toBig := p.stride, p.sourceBig, p.sourceBig != p.swap; n > 0; m, n = m.plus(step), n-1 {
		w := mem.Load32(src, m.from)
		if fromBig {
			w = bits.ReverseBytes32(w)
		}
		if w&math.MaxInt32 > infinity {
			w = math.Float32bits(float32(widen(math.Float32frombits(w))))
		}
		if toBig {
			w = bits.ReverseBytes32(w)
		}
		mem.Store32(dst, m.to, w)
	}
}

// widen isn't inlined, or the compiler could drop the two conversions.
//
//go:noinline
func widen(f float32) float64 { return float64(f) }
