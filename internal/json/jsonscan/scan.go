package jsonscan

import (
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 10000

// quantum is about how much text scanVector takes at a time.
const quantum = 32 << 10

// A state is what a scan expects next.
type state uint8

const (
	atValue state = iota
	atFirstValue
	atKey
	atFirstKey
	atColon
	afterValue
	inString
	inKey
	inNumber
)

// A halt is where a scan failed. If that was for want of input, it is also where to go on.
type halt struct {
	at    int
	fault int // the byte that the scan could not take
	depth int
	state state
	open  bool // more input may come, so a number that touches the end is not over
}

// Skip validates the value at i, which lies in depth arrays and objects, and returns its end or -1.
func (t *Text) Skip(i, depth int) int { return t.scan(i, depth, depth, atValue) }

// Valid reports whether the text is one value that may lie in depth arrays and objects.
func (t *Text) Valid(depth int) bool {
	t.spaced = false
	end := t.Skip(0, depth)
	t.spaced = t.spaced || end != t.Len
	return end >= 0 && t.EndsAt(end)
}

// Begin prepares to Resume at the value at i.
func (t *Text) Begin(i, depth int) { t.halt = halt{at: i, fault: i, depth: depth} }

// Resume is Skip for a text that grows. It never goes back further than one token, and
// takes a long token in time proportional to its length. If last is set, no more will come.
func (t *Text) Resume(depth int, last bool) int {
	const longNumber = 32
	h := &t.halt
	// A number is scanned again from its start, so a long one waits until its digits have ended.
	if h.state == inNumber && !last && h.fault-h.at > longNumber && t.At(h.fault-1)-'0' < 10 &&
		number.SkipDigits(t.Base, h.fault) == t.Len {
		h.fault = t.Len
		return -1
	}
	h.open = !last
	end := t.scan(h.at, depth, h.depth, h.state)
	h.open = false
	return end
}

// Starved reports whether the last scan failed only because the text ended.
func (t *Text) Starved() bool { return t.halt.fault == t.Len }

// stopAt records where and in which state a scan has failed, and returns -1.
func (t *Text) stopAt(i, fault, depth int, s state) int {
	t.halt.at, t.halt.fault, t.halt.depth, t.halt.state = i, fault, depth, s
	return -1
}

// next is Peek that notes white space.
func (t *Text) next(i int) (c byte, _ int) {
	c = *(*byte)(unsafe.Add(t.Base, i))
	if c <= ' ' {
		i, t.spaced = nextBit(t.NonSpace, i), true
		c = *(*byte)(unsafe.Add(t.Base, i))
	}
	return c, i
}

// scan is a state machine with a label for each state. It ends on coming back to the depth outer.
func (t *Text) scan(i, outer, depth int, from state) int {
	var (
		b         = t.Base
		c, closer byte
		j         int
		pause     = i + quantum
	)
	if from == atValue && depth == outer {
		goto value
	}
resume:
	if depth != outer {
		closer = t.closers[depth-1]
	}
	switch from {
	case atFirstValue:
		goto firstValue
	case atKey:
		goto key
	case atFirstKey:
		goto firstKey
	case atColon:
		goto colon
	case afterValue:
		goto afterValue
	case inString:
		goto inString
	case inKey:
		goto inKey
	}
	goto peek

value:
	// The assembly runs the same machine, and hands back the state in which it has met something unusual.
	if simd.AVX2() {
		i, depth, from = scanVector(t, i, outer, depth)
		if depth == outer && from == afterValue {
			return i
		}
		if i > pause {
			pause = i + quantum
			simd.Yield()
		}
		goto resume
	}
peek:
	c, i = t.next(i)
dispatch:
	if c == '"' {
		i++
		goto inString
	}
	// Whatever is no number fails in number.Skip.
	if c <= '9' {
		j = number.Skip(b, i)
		if j < 0 {
			return t.stopAt(i, ^j, depth, inNumber)
		} else if j == t.Len && t.halt.open {
			return t.stopAt(i, j, depth, inNumber)
		}
		i = j
		goto afterValue
	}
	if IsOpener(c) {
		if depth >= len(t.closers) && !t.deepen(depth) {
			return t.stopAt(i, i, depth, atValue)
		}
		closer = CloserOf(c)
		t.closers[depth] = closer
		depth++
		i++
		if c == '{' {
			goto firstKey
		}
		goto firstValue
	}
	if w := mem.Load64(b, i); uint32(w) == Null || uint32(w) == True {
		i += 4
	} else if IsFalse(w) {
		i += 5
	} else {
		return t.stopAt(i, t.literalFault(i), depth, atValue)
	}
	goto afterValue

inString:
	i = t.Stop(i)
	if mem.Load8(b, i) != '"' {
		i, j = t.skipEscapes(i)
		if j >= 0 {
			return t.stopAt(i, j, depth, inString)
		}
	}
	i++

afterValue:
	if depth == outer {
		return i
	}
	c, i = t.next(i)
	if c == ',' {
		i++
		if closer == '}' {
			goto key
		}
		goto value
	}
	if c != closer {
		return t.stopAt(i, i, depth, afterValue)
	}
closed:
	i++
	depth--
	if depth == outer {
		return i
	}
	closer = t.closers[depth-1]
	goto afterValue

firstValue:
	c, i = t.next(i)
	if c == ']' {
		goto closed
	} else if c == 0 {
		return t.stopAt(i, i, depth, atFirstValue)
	}
	goto dispatch

firstKey:
	c, i = t.next(i)
	if c == '}' {
		goto closed
	} else if c != '"' {
		return t.stopAt(i, i, depth, atFirstKey)
	}
	if t.names.on {
		t.LogName(i, depth, true)
	}
	i++
	goto inKey

key:
	c, i = t.next(i)
	if c != '"' {
		return t.stopAt(i, i, depth, atKey)
	}
	if t.names.on {
		t.LogName(i, depth, false)
	}
	i++
inKey:
	i = t.Stop(i)
	if mem.Load8(b, i) != '"' {
		i, j = t.skipEscapes(i)
		if j >= 0 {
			return t.stopAt(i, j, depth, inKey)
		}
	}
	i++
colon:
	c, i = t.next(i)
	if c != ':' {
		return t.stopAt(i, i, depth, atColon)
	}
	i++
	if mem.Load8(b, i) == ' ' {
		i, t.spaced = i+1, true
	}
	goto value
}

// deepen makes room for one more open bracket, unless that is too many.
func (t *Text) deepen(depth int) bool {
	if depth >= MaxDepth {
		return false
	}
	size := min(2*depth+64, MaxDepth)
	if watched := t.watch.maxDepth; depth < watched {
		size = min(size, watched)
	} else if watched > 0 {
		t.Doubt()
	}
	t.closers = append(t.closers, make([]byte, size-len(t.closers))...)
	return true
}

// literalFault returns the first byte from i on that no literal has there.
func (t *Text) literalFault(i int) int {
	for _, word := range [...]string{"null", "true", "false"} {
		n := 0
		for n < len(word) && t.At(i+n) == word[n] {
			n++
		}
		if n > 0 {
			return i + n
		}
	}
	return i
}

// skipEscapes goes on from the end of a plain run in a string. It returns the offset of the
// closing quote and -1, or that of what it can't pass and of the byte at fault.
func (t *Text) skipEscapes(i int) (_, fault int) {
	for b := t.Base; ; i = t.Stop(i) {
		switch c := mem.Load8(b, i); {
		case c == '"':
			return i, -1
		case c >= utf8.RuneSelf:
			t.watch.oddText = true
			i++
		case c != '\\':
			return i, i
		case shortEscapes[mem.Load8(b, i+1)] != 0:
			i += 2
		case mem.Load8(b, i+1) != 'u':
			return i, i + 1
		default:
			r := hex4(b, i+2)
			if r < 0 {
				for fault = i + 2; hexDigits[mem.Load8(b, fault)] >= 0; fault++ {
				}
				return i, fault
			}
			i += 6
			if utf16.IsSurrogate(r) {
				_, i = t.pairWith(r, i)
			}
		}
	}
}

// StringEnd returns the offset after the valid string whose quote is at i.
func (t *Text) StringEnd(i int) int {
	i = t.Stop(i + 1)
	if t.At(i) != '"' {
		i, _ = t.skipEscapes(i)
	}
	return i + 1
}

// EndOfValid returns the offset after the valid value at i. It is a quicker Skip.
func (t *Text) EndOfValid(i int) int {
	switch c := t.At(i); {
	case c == '"':
		return t.StringEnd(i)
	case IsOpener(c):
		return i + simd.PassBrackets(t.Bytes(i, t.Len+simd.Block))
	case c == 'f':
		return i + len("false")
	case c == 't' || c == 'n':
		return i + len("true")
	}
	return number.Skip(t.Base, i)
}
