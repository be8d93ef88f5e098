package jsonscan

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// AppendCompact appends a text that Valid has accepted, without the white space between its tokens.
// It may write over the text, which must be loaded again before any other use.
func (t *Text) AppendCompact(dst []byte, set Escaping) []byte {
	if !t.spaced {
		// With the padding, even a short text is searched by vectors.
		safe := t.Len
		if set != 0 {
			safe = min(safe, simd.IndexUnsafe(t.Bytes(0, t.Len+simd.Block/2)))
		}
		dst = append(dst, t.Bytes(0, safe)...)
		if safe == t.Len {
			return dst
		}
		return AppendEscaped(dst, t.Bytes(safe, t.Len), set)
	}
	start := len(dst)
	dst = slices.Grow(dst, t.Len)
	dst = dst[:start+t.copyTokens(dst[start:start+t.Len])]
	if set == 0 {
		return dst
	}
	// Escapes are longer than their characters, so what follows the first goes by way of the text's buffer.
	safe := start + simd.IndexUnsafe(dst[start:])
	n := copy(t.Bytes(0, t.Len), dst[safe:])
	return AppendEscaped(dst[:safe], t.Bytes(0, n), set)
}

// copyTokens copies all but the white space between tokens to out, which is as long as the text,
// and returns how much that is. It works from the bitmaps, a block at a time.
func (t *Text) copyTokens(out []byte) (n int) {
	const move = 32 // most runs are shorter, and a move of fixed size spares them a call
	var quotes quoteTracker
	text, lastMove := t.Base, t.Len-move // or each store would have them loaded again
	for i := 0; i < t.Len; i += simd.Block {
		inText := ^uint64(0) >> max(i+simd.Block-t.Len, 0)
		visible := mem.Load64(t.NonSpace, i/8) & inText
		keep := visible | quotes.inStrings(t, i, mem.Load64(t.Stops, i/8)&visible)
		// A run that reaches the end of the block has no bit in ends, whose trailing zeros are then the whole block.
		starts, ends := keep&^(keep<<1), keep<<1&^keep
		for ; starts != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
			from, to := i+bits.TrailingZeros64(starts), i+bits.TrailingZeros64(ends)
			if to-from <= move && from <= lastMove { // n is at most from, so this stays within out
				mem.Copy32(unsafe.Add(mem.BytesData(out), n), unsafe.Add(text, from))
			} else {
				copy(out[n:], t.Bytes(from, to))
			}
			n += to - from
		}
	}
	return n
}

// A quoteTracker follows the strings of a valid text from one block to the next.
type quoteTracker struct {
	open    uint64 // all ones if the last block ended inside a string
	escaped uint64 // 1 if it ended in a backslash that escapes the next byte
}

// inStrings marks the bytes of the block at i from each opening quote up to its closing one.
// stops marks at least the block's quotes and backslashes.
func (q *quoteTracker) inStrings(t *Text, i int, stops uint64) uint64 {
	inside := q.open
	stops, q.escaped = stops&^q.escaped, 0
	for ; stops != 0; stops &= stops - 1 {
		lowest := stops & -stops
		switch t.At(i + bits.TrailingZeros64(stops)) {
		case '"':
			inside ^= -lowest // every bit from this one on
		case '\\':
			stops, q.escaped = stops&^(lowest<<1), lowest>>63
		}
	}
	q.open = -(inside >> 63)
	return inside
}
