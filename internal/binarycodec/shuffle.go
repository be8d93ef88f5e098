package binarycodec

import (
	"slices"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// A shuffle converts 16 bytes in one vector: it loads two words, rearranges their bytes and stores
// two words. Words may overlap, so that none reaches past a value's end.
type shuffle struct {
	order  [16]byte // for each byte stored, which one loaded; or none, for a zero
	limit  [16]byte // the most that it may be, which is 1 for a bool
	keep   [16]byte // all ones where the destination stays as it is
	from   [2]int32
	to     [2]int32
	keeps  bool // keep isn't all zero
	last   bool
	simple bool // last, and not keeps
}

const (
	word        = 8
	none        = 0x80
	maxShuffled = 256
)

// An origin says what one byte of the destination becomes.
type origin struct {
	from          int // or -1, for a zero
	written, bool bool
}

// origins restates p byte by byte.
func (p *Program) origins() []origin {
	all := slices.Repeat([]origin{{from: -1}}, p.stride.to)
	put := func(m move, n int, reverse bool) {
		for i := range n {
			all[m.to+i] = origin{from: m.from + i, written: true}
		}
		if reverse {
			slices.Reverse(all[m.to:][:n])
		}
	}
	for shift, list := range [][]move{p.ones, p.twos, p.fours, p.eights} {
		for _, m := range list {
			put(m, 1<<shift, p.swap)
		}
	}
	for _, s := range p.copies {
		put(s.move, s.n, false)
	}
	for _, m := range p.bools {
		all[m.to] = origin{m.from, true, true}
	}
	for _, s := range p.zeros {
		for i := range s.n {
			all[s.to+i].written = true
		}
	}
	return all
}

// planShuffles returns the first of the shuffles that do all of p's work, or nil if none can.
func (p *Program) planShuffles() *shuffle {
	size := p.stride.to
	if !hasShuffle || !simd.AVX2() || len(p.loops)+len(p.floats) > 0 || min(size, p.stride.from) < word || size > maxShuffled {
		return nil
	}
	all := p.origins()
	var steps []shuffle
	for done := 0; done < size; {
		first := min(done, size-word)
		s, ok := p.shuffleTo(all, first, min(first+word, size-word))
		if !ok {
			if s, ok = p.shuffleTo(all, first, first); !ok {
				return nil
			}
		}
		steps, done = append(steps, s), int(s.to[1])+word
	}
	last := &steps[len(steps)-1]
	last.last, last.simple = true, !last.keeps
	return &steps[0]
}

// shuffleTo makes the shuffle that stores at two offsets, if two loads hold all that it needs.
func (p *Program) shuffleTo(all []origin, first, second int) (s shuffle, ok bool) {
	stored := slices.Concat(all[first:first+word], all[second:second+word])
	low, high := p.stride.from-word, 0
	for _, o := range stored {
		if o.from >= 0 {
			low, high = min(low, o.from), max(high, o.from+1-word)
		}
	}
	s.from, s.to = [2]int32{int32(low), int32(high)}, [2]int32{int32(first), int32(second)}
	for i, o := range stored {
		switch {
		case o.from < 0:
			s.order[i] = none
		case o.from < low+word:
			s.order[i] = byte(o.from - low)
		case o.from >= high:
			s.order[i] = byte(word + o.from - high)
		default:
			return s, false
		}
		if s.limit[i] = 0xff; o.bool {
			s.limit[i] = 1
		}
		if !o.written {
			s.keep[i], s.keeps = 0xff, true
		}
	}
	return s, true
}
