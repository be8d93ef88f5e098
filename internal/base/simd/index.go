package simd

import (
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	// Block is how many bytes of text one word of a bitmap covers.
	Block = 64
	// Padding is how many bytes after the text Fill may write. The first Block+1 become NULs.
	Padding = 2 * Block
	// indexWindow is how much text one call of a kernel takes.
	indexWindow = 128 << 10
)

// An Index is a copy of a JSON text, with two bitmaps that have a bit for each byte.
// The Block bytes before Base must be zero.
type Index struct {
	Base unsafe.Pointer
	// Stops marks what ends a plain run in a string: quotes, backslashes and control bytes.
	// Near bad UTF-8 it also marks the bytes beyond ASCII, so that no string can hold
	// bad UTF-8 without one such mark.
	Stops unsafe.Pointer
	// NonSpace marks the bytes that are not white space.
	NonSpace unsafe.Pointer
}

// An indexMode says how a kernel treats one window.
type indexMode uint8

const (
	checkUTF8  indexMode = 1 << iota
	lastWindow           // it may end in a partial block, and is followed by the padding
)

// suspects says which part of a window may hold bad UTF-8.
type suspects uint8

const (
	inWholeBlocks suspects = 1 << iota
	inLastBlock
)

// Fill copies src to the offset at, a multiple of Block, as the end of the text. It pads the
// text and indexes src and the first NUL. src may already be in place. Unless wantUTF8 is
// set, Stops need not show bad UTF-8.
func (x *Index) Fill(at int, src []byte, wantUTF8 bool) {
	mode := lastWindow
	if wantUTF8 {
		mode |= checkUTF8
	}
	if len(src) > indexWindow || !vectorized() {
		x.fillWindows(at, src, mode)
		return
	}
	found := indexVector(x, mem.BytesData(src), at, len(src), mode)
	if found != 0 {
		x.markSuspects(found, at, at+len(src))
	}
}

// fillWindows is Fill in pieces, between which the goroutine can be preempted.
func (x *Index) fillWindows(at int, src []byte, lastMode indexMode) {
	for mode := lastMode &^ lastWindow; mode != lastMode; {
		n := indexWindow
		if len(src) <= n {
			n, mode = len(src), lastMode
		}
		if vectorized() {
			x.markSuspects(indexVector(x, mem.BytesData(src), at, n, mode), at, at+n)
		} else {
			x.markSuspects(indexPortable(x, mem.BytesData(src), at, n, mode), at, at+n)
		}
		at, src = at+n, src[n:]
		Yield()
	}
}

// markSuspects makes stops of the bytes beyond ASCII in the part of a window that was found bad.
// It starts a word early, since an error shows up to three bytes after its cause.
func (x *Index) markSuspects(found suspects, from, to int) {
	if found == 0 {
		return
	} else if found == inLastBlock {
		from = to &^ (Block - 1)
	}
	for i := max(0, from-8); i < to; i += 8 {
		mem.Store8(x.Stops, i/8, mem.Load8(x.Stops, i/8)|gatherHighs(mem.Load64(x.Base, i)))
	}
}

// gatherHighs returns the highest bit of each byte of w.
func gatherHighs(w uint64) byte { return byte(w & mem.Highs * 0x02040810204081 >> 56) }

// indexPortable does one window of Fill. Unless that is the last, n is a multiple of Block.
func indexPortable(x *Index, src unsafe.Pointer, at, n int, mode indexMode) suspects {
	if n > 0 {
		copy(mem.Bytes(x.Base, at, n), mem.Bytes(src, 0, n))
	}
	end := at + n
	if mode&lastWindow != 0 {
		clear(mem.Bytes(x.Base, end, Block+8))
		end++
	}
	var seen uint64
	base, stops, nonSpace := x.Base, x.Stops, x.NonSpace
	for i := at; i < end; i += 8 {
		// With the high bits off, adding 0x80-k to a byte sets its high bit if it is k or more.
		const ones, lows = mem.Ones, 0x7f * mem.Ones
		w := mem.Load64(base, i)
		low := w & lows
		seen |= w
		plain := (low ^ 2*ones + (0x80-0x21)*ones) & (low ^ '\\'*ones + lows)
		mem.Store8(stops, i>>3, gatherHighs(^(plain | w)))
		visible := low ^ ' '*ones + lows
		if ^(low+(0x80-' ')*ones|w)&mem.Highs != 0 {
			visible &= (low ^ '\t'*ones + lows) & (low ^ '\n'*ones + lows) & (low ^ '\r'*ones + lows)
		}
		mem.Store8(nonSpace, i>>3, gatherHighs(visible|w))
	}
	if mode&checkUTF8 == 0 || (seen|mem.Load64(base, at-8))&mem.Highs == 0 {
		return 0
	}
	return suspectsIn(base, at, at+n, mode)
}

// suspectsIn checks the text from the character that the byte before from is part of.
func suspectsIn(base unsafe.Pointer, from, to int, mode indexMode) suspects {
	characterStart := func(i int) int {
		for k := 1; k < utf8.UTFMax && !utf8.RuneStart(mem.Load8(base, i)); k++ {
			i--
		}
		return i
	}
	from, last := characterStart(from-1), characterStart(to-1)
	switch {
	case last > from && !utf8.ValidString(mem.String(base, from, last-from)):
		return inWholeBlocks
	case mode&lastWindow != 0 && !utf8.ValidString(mem.String(base, last, to-last)):
		return inLastBlock
	}
	return 0
}
