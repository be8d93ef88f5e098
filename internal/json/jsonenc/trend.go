package jsonenc

import (
	"bytes"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A trend is the size of an encoder's last large results. While they have one type and about one
// size, as the pages of a list do, Marshal writes straight into the result and saves the copy.
type trend struct {
	typ    unsafe.Pointer
	size   int
	streak int // of results near size, after the first
}

const (
	largeResult = 256 << 10
	// sizeSpread is the part of its size by which a result may differ from the last.
	sizeSpread = 16
)

func (t *trend) holds() bool { return t.streak >= 2 }

func (t *trend) note(v any, size int) {
	typ, streak := mem.Unbox(v).Type, 0
	if typ == t.typ && size >= largeResult && max(size-t.size, t.size-size) <= t.size/sizeSpread {
		streak = t.streak + 1
	}
	*t = trend{typ, size, min(streak, 2)}
}

// marshalInPlace is Marshal for a value that follows the trend. It releases e.
func (e *encoder) marshalInPlace(v any) ([]byte, error) {
	pooled := e.buf
	e.use(mem.Unzeroed(e.trend.size + e.trend.size/sizeSpread + slack + simd.QuoteGrowth*simd.MaxQuoted))
	e.lent = true
	guess := mem.BytesData(e.buf)
	end := e.typed(guess, v, nil, 0)
	buf := e.buf
	e.use(pooled)
	if e.lent = false; end == nil {
		return nil, e.abandon()
	}
	n := mem.Distance(mem.BytesData(buf), end)
	out := buf[:n]
	if e.trend.note(v, n); !e.trend.holds() || mem.BytesData(buf) != guess {
		out = bytes.Clone(out)
	}
	e.release(n)
	return out[:n:n], nil
}
