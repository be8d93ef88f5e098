package msgpackwire

import (
	"errors"
	"math"
)

// Unlimited is the number of elements that is never used up.
const Unlimited = math.MaxInt

// Why a Scanner stops short of a value's end.
var (
	ErrTruncated = errors.New("the data ends within a value")
	ErrInvalid   = errors.New("invalid byte 0xc1")
	ErrDepth     = errors.New("arrays and maps nest too deep")
	ErrElements  = errors.New("too many elements")
)

// A Scanner checks one value and finds its end. It allocates by depth alone, whatever lengths
// the input claims, and goes on from where it was if it is given more input.
type Scanner struct {
	// Pos is the end of the value, or the start of the token at fault.
	Pos int
	// Elements is how many more elements and members there may be.
	Elements int

	depth int
	left  uint64   // values to come at the innermost level
	outer []uint64 // the same for the levels around it
}

// keptLevels bounds what a Scanner keeps between values. Methods that call back have a Scanner at
// each level, which would otherwise all keep room for the levels below them.
const keptLevels = 32

// Start begins a value at the offset i, which may nest depth levels deep.
func (s *Scanner) Start(i, depth, elements int) {
	s.Pos, s.Elements, s.depth, s.left, s.outer = i, elements, depth, 1, s.outer[:0]
}

// Scan reads on to the end of the value. After ErrTruncated, it may be called with longer data.
func (s *Scanner) Scan(data []byte) (err error) {
	i, left := s.Pos, s.left
	for err == nil {
		if left == 0 {
			last := len(s.outer) - 1
			if last < 0 {
				break
			}
			left, s.outer = s.outer[last], s.outer[:last]
			continue
		}
		if i < len(data) {
			if size := int(fixedSizes[data[i]]); size > 0 && size <= len(data)-i {
				i, left = i+size, left-1
				continue
			}
		}
		switch t := Next(data, i); {
		case t.Kind == Truncated:
			err = ErrTruncated
		case t.Kind == Invalid:
			err = ErrInvalid
		case t.Kind != Array && t.Kind != Map:
			i, left = t.End, left-1
		case len(s.outer) >= s.depth:
			err = ErrDepth
		case t.Bits > uint64(s.Elements) && s.Elements != Unlimited:
			err = ErrElements
		default:
			if s.Elements != Unlimited {
				s.Elements -= int(t.Bits)
			}
			s.outer = append(s.outer, left-1)
			i, left = t.End, t.Children()
		}
	}
	s.Pos, s.left = i, left
	if cap(s.outer) > keptLevels && err != ErrTruncated {
		s.outer = nil
	}
	return err
}

// fixedSizes holds the size of each scalar that its first byte tells, and otherwise zero.
var fixedSizes = func() (all [256]uint8) {
	for c, f := range forms {
		switch {
		case f.kind >= Nil && f.kind <= Float:
			all[c] = 1 + f.width
		case f.kind == Str && f.width == 0:
			all[c] = 1 + f.bits
		case f.kind == Ext && f.width == 0:
			all[c] = 2 + f.bits
		}
	}
	return all
}()
