package jsonenc

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A sizeTrend is the size of an encoder's last large results. While they have one type and about one
// size, as the pages of a list do, Marshal writes straight into the result and saves the copy.
type sizeTrend struct {
	typ    unsafe.Pointer
	size   int
	streak int // of results near size, after the first
}

const (
	largeResult = 256 << 10
	// sizeSpread is the part of its size by which a result may differ from the last.
	sizeSpread = 16
)

// holds reports whether the last three results were alike.
func (t *sizeTrend) holds() bool { return t.streak >= 2 }

// noteResult adds a result of Marshal to the trend. A call with methods inside has none, since
// they may call Marshal too, and every level would then hold room for a result.
func (e *encoder) noteResult(v any, size int) {
	t := &e.trend
	typ, streak := mem.Unbox(v).Type, 0
	near := max(size-t.size, t.size-size) <= t.size/sizeSpread
	if typ == t.typ && size >= largeResult && near && !e.sawInner {
		streak = t.streak + 1
	}
	*t = sizeTrend{typ, size, min(streak, 2)}
}

// marshalInPlace is Marshal for a value that follows the trend. It releases e.
// A result that is left in place has less than a quarter of its size to spare.
func (e *encoder) marshalInPlace(v any) ([]byte, error) {
	pooled := e.buf
	guess := mem.Unzeroed(e.trend.size + 2*e.trend.size/sizeSpread)
	e.use(guess)
	e.lent = true // so that guess is kept out of the pools
	end := e.encode(v)
	buf := e.buf
	e.use(pooled)
	e.lent = false
	if end == nil {
		return nil, e.releaseWithError()
	}
	n := mem.Distance(mem.BytesData(buf), end)
	out := buf[:n:n]
	e.noteResult(v, n)
	if len(buf) != len(guess) {
		e.trend.streak = 0
	}
	if !e.trend.holds() {
		out = exactCopy(out)
	}
	e.release(n)
	return out, nil
}
