package simd

import (
	"bytes"
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A nesting is how far PassBrackets or DepthBound has come.
type nesting struct {
	depth    int
	deepest  int     // for DepthBound
	brackets [2]byte // the opening one and the closing one
	inString uint64  // all ones or zero
	escaped  uint64  // 1 if the next byte follows a backslash that escapes it
}

// PassBrackets returns the length of the JSON array or object that text starts with, or len(text)
// if it doesn't end. It counts the brackets of that kind outside strings, and checks nothing.
func PassBrackets(text []byte) int {
	s := nesting{brackets: [2]byte{text[0], text[0] + 2}} // in ASCII, ] and } come two after [ and {
	done := 0
	for len(text)-done >= Block {
		n := min((len(text)-done)&^(Block-1), indexWindow)
		end := s.pass(mem.BytesData(text[done:]), n)
		if end > 0 {
			return done + end
		}
		done += n
		Yield()
	}
	// The kernels take whole blocks, so the rest is padded with zeros.
	var last [Block]byte
	copy(last[:], text[done:])
	end := s.pass(unsafe.Pointer(&last), Block)
	if end > 0 {
		return done + end
	}
	return len(text)
}

// pass is bracketsPortable on the best tier.
func (s *nesting) pass(src unsafe.Pointer, n int) int {
	if AVX2() {
		return bracketsVector(s, src, n)
	}
	return bracketsPortable(s, src, n)
}

// bracketsPortable takes n bytes, a multiple of Block. It returns the offset after the bracket
// that brings the depth to zero, or 0.
func bracketsPortable(s *nesting, src unsafe.Pointer, n int) int {
	const ones, lows = mem.Ones, 0x7f * mem.Ones
	for i := 0; i < n; i += 8 {
		w := mem.Load64(src, i)
		// A sum's high bit is clear where the byte matches. Brackets and backslashes are 0x58 under the mask, as are a few others.
		low := w & lows
		found := ^((low^'"'*ones+lows)&(low&(0x58*ones)^0x58*ones+lows) | w) & mem.Highs
		if s.escaped != 0 {
			found, s.escaped = found&^0x80, 0
		}
		for ; found != 0; found &= found - 1 {
			k := bits.TrailingZeros64(found) >> 3
			c := byte(w >> (k * 8))
			switch {
			case c == '"':
				s.inString = ^s.inString
			case c == '\\' && k == 7:
				s.escaped = 1
			case c == '\\':
				found &^= 0x8000 << (k * 8) // the next byte
			case s.inString != 0:
			case c == s.brackets[0]:
				s.depth++
			case c == s.brackets[1]:
				s.depth--
				if s.depth == 0 {
					return i + k + 1
				}
			}
		}
	}
	return 0
}

// DepthBound returns a depth that the arrays and objects of a JSON text don't go beyond, as far as that is valid.
// It leaves out a last partial Block. The vector kernel is above the truth by at most the opening brackets of one Block.
func DepthBound(text []byte) int {
	text = text[:len(text)&^(Block-1)]
	if !AVX2() {
		// Telling which brackets lie in strings would cost as much as validating.
		return bytes.Count(text, []byte("[")) + bytes.Count(text, []byte("{"))
	}
	var s nesting
	for len(text) > 0 {
		n := min(len(text), indexWindow)
		depthVector(&s, mem.BytesData(text), n)
		text = text[n:]
		if len(text) > 0 {
			Yield()
		}
	}
	return s.deepest
}
