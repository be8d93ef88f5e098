package simd

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A nesting is how far PassBrackets has come.
type nesting struct {
	depth    int
	brackets [2]byte // the opening one and the closing one
	inString uint64  // all ones or zero
	escaped  uint64  // 1 if the next byte follows a backslash that escapes it
}

// PassBrackets returns the length of the JSON array or object that text starts with, or len(text)
// if it doesn't end. It counts the brackets of that kind outside strings, and checks nothing.
func PassBrackets(text []byte) int {
	s, done := nesting{brackets: [2]byte{text[0], text[0] + 2}}, 0
	for ; len(text)-done >= Block; Yield() {
		n := min((len(text)-done)&^(Block-1), indexWindow)
		if end := s.pass(mem.BytesData(text[done:]), n); end > 0 {
			return done + end
		}
		done += n
	}
	var last [Block]byte
	copy(last[:], text[done:])
	if end := s.pass(unsafe.Pointer(&last), Block); end > 0 {
		return done + end
	}
	return len(text)
}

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
			switch c := byte(w >> (k * 8)); {
			case c == '"':
				s.inString = ^s.inString
			case c == '\\' && k == 7:
				s.escaped = 1
			case c == '\\':
				found &^= 0x8000 << (k * 8)
			case s.inString != 0:
			case c == s.brackets[0]:
				s.depth++
			case c == s.brackets[1]:
				if s.depth--; s.depth == 0 {
					return i + k + 1
				}
			}
		}
	}
	return 0
}
