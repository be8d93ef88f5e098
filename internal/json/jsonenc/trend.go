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
	spread int // about how much recent results have differed from the one before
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
	change := max(size-t.size, t.size-size)
	if typ == t.typ && size >= largeResult && change <= t.size/sizeSpread && !e.sawInner {
		streak = t.streak + 1
	}
	spread := 0
	if typ == t.typ {
		spread = min(max(change, t.spread-t.spread/8), size/sizeSpread)
	}
	*t = sizeTrend{typ, size, min(streak, 2), spread}
}

// guess returns the room that the next result probably needs.
func (t *sizeTrend) guess() int { return t.size + max(2*t.spread, firstBuffer) }

// marshalInPlace is Marshal for a value that follows the trend. It releases e.
// A result that is left in place has less than a quarter of its size to spare.
func (e *encoder) marshalInPlace(v any) ([]byte, error) {
	pooled := e.buf
	guess := mem.Unzeroed(e.trend.guess())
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
		e.trend.streak, e.trend.spread = 0, n/sizeSpread
	}
	if !e.trend.holds() {
		out = exactCopy(out)
	}
	e.release(n)
	return out, nil
}
