package jsonenc

import (
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// fits reports whether one call of a kernel may write s at dst.
func (e *encoder) fits(dst unsafe.Pointer, s string) bool {
	return len(s) <= simd.MaxQuoted && uintptr(dst)+uintptr(simd.QuoteGrowth*len(s)) < e.limit
}

// quote writes s as a JSON string.
func (e *encoder) quote(dst unsafe.Pointer, s string) unsafe.Pointer {
	if e.fits(dst, s) {
		end := simd.QuoteVector(dst, s, e.escapes)
		if end != nil {
			return end
		}
	}
	return e.quoteSlowly(dst, s)
}

// quoteSlowly is for a string that is long, has bad UTF-8 or needs more room, and for the portable tier.
func (e *encoder) quoteSlowly(dst unsafe.Pointer, s string) unsafe.Pointer {
	if e.plans.isV2() {
		e.checkUTF8(dst, s)
	}
	if e.fits(dst, s) {
		return simd.Quote(dst, s, e.escapes)
	}
	// Each piece is written over the closing quote of the one before.
	dst = mem.Put(e.reserve(dst, 0), '"')
	for s != "" {
		n := PieceLength(s)
		dst = unsafe.Add(e.reserve(dst, simd.QuoteGrowth*n), -1)
		before := mem.Load8(dst, 0)
		end := e.quote(dst, s[:n])
		mem.Store8(dst, 0, before)
		dst, s = unsafe.Add(end, -1), s[n:]
	}
	return mem.Put(dst, '"')
}

// PieceLength returns how much of s one call of a kernel takes, without splitting a character.
func PieceLength(s string) int {
	if len(s) <= simd.MaxQuoted {
		return len(s)
	}
	for n := simd.MaxQuoted; n > simd.MaxQuoted-utf8.UTFMax; n-- {
		if utf8.RuneStart(s[n]) {
			return n
		}
	}
	return simd.MaxQuoted
}

// quoteTwice encodes a string with the string option. The first pass leaves only quotes
// and backslashes for the second to escape.
func quoteTwice(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
	start, sink := e.used(dst), e.sink
	e.sink = nil // the first pass must stay in the buffer
	end := e.used(e.quote(dst, *(*string)(p)))
	e.sink = sink
	mark := len(e.names)
	e.reserveNames(end - start)
	e.names = append(e.names, e.buf[start:end]...)
	dst = e.quote(unsafe.Pointer(&e.buf[start]), mem.AsString(e.names[mark:]))
	e.names = e.names[:mark]
	return dst
}
