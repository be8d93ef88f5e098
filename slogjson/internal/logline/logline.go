// Package logline appends JSON scalars to a line, as slog.JSONHandler spells them.
//
// The kernels write straight into the line's spare capacity, and spoil some of it beyond their
// result. That is safe because each method first grows the line by all that its kernel may touch.
package logline

import (
	"slices"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Line is JSON under construction. Nothing else may use its spare capacity.
type Line []byte

// escapes are those of encoding/json without HTML, except that slog has neither \b nor \f.
var escapes = func() *simd.Escapes {
	if compat.V2 {
		return simd.NewEscapes(false, "\ufffd")
	}
	return simd.NewEscapes(false, `\ufffd`)
}().WithNumeric("\b\f")

// room returns the end of the line, with at least n bytes after it.
func (l *Line) room(n int) unsafe.Pointer {
	if cap(*l)-len(*l) <= n {
		*l = slices.Grow(*l, n+1)
	}
	return unsafe.Add(mem.BytesData(*l), len(*l))
}

// extend takes in what a kernel has written up to end.
func (l *Line) extend(end unsafe.Pointer) { *l = (*l)[:mem.Distance(mem.BytesData(*l), end)] }

// Byte appends c.
func (l *Line) Byte(c byte) { *l = append(*l, c) }

// Raw appends s as it is.
func (l *Line) Raw(s string) { *l = append(*l, s...) }

// piece is how much of a string is quoted at once, which bounds the room kept for escapes.
const piece = 2 << 10

// Quote appends s as a string.
func (l *Line) Quote(s string) {
	if len(s) > piece {
		l.quotePieces(s)
		return
	}
	start := l.room(simd.QuoteGrowth*len(s) + simd.QuoteSlack)
	end := simd.QuoteVector(start, s, escapes)
	if end == nil {
		end = simd.Quote(start, s, escapes)
	}
	l.extend(end)
}

func (l *Line) quotePieces(s string) {
	for l.Byte('"'); s != ""; {
		// A piece ends before a character, or after more continuation bytes than one can have.
		n := min(len(s), piece-utf8.UTFMax)
		for n < min(len(s), piece) && !utf8.RuneStart(s[n]) {
			n++
		}
		// The piece's opening quote borrows the place of the last byte, and its closing one goes.
		last := len(*l) - 1
		borrowed := (*l)[last]
		*l = (*l)[:last]
		l.Quote(s[:n])
		(*l)[last] = borrowed
		*l, s = (*l)[:len(*l)-1], s[n:]
		simd.Yield()
	}
	l.Byte('"')
}

// Int appends i.
func (l *Line) Int(i int64) { l.extend(number.PutInt(l.room(number.Room), i)) }

// Uint appends u.
func (l *Line) Uint(u uint64) { l.extend(number.PutUint(l.room(number.Room), u)) }

// Float appends f if it is finite, and reports whether it is.
func (l *Line) Float(f float64) bool {
	end := number.PutFloat(l.room(number.Room), f)
	if end != nil {
		l.extend(end)
	}
	return end != nil
}

// Time appends t as a string if RFC 3339 can hold it, and reports whether it can.
func (l *Line) Time(t time.Time) bool {
	end := number.PutTime(mem.Put(l.room(number.Room+len(`""`)), '"'), &t)
	if end != nil {
		l.extend(mem.Put(end, '"'))
	}
	return end != nil
}
