package jsonenc

import (
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// These append single values with no encoder. They write to the stack first,
// as the kernels would spoil the caller's spare capacity beyond their result.

// AppendString appends s as a JSON string.
func AppendString(dst []byte, s string) []byte {
	const short = 96
	if len(s) > short {
		e := PlansFor(0).newEncoder()
		n := e.used(e.quote(mem.BytesData(e.buf), s))
		dst = append(dst, e.buf[:n]...)
		e.release(n)
		return dst
	}
	var room [simd.QuoteGrowth*short + simd.QuoteSlack]byte
	start := unsafe.Pointer(&room)
	end := simd.QuoteVector(start, s, PlansFor(0).escapes)
	if end == nil {
		end = simd.Quote(start, s, PlansFor(0).escapes)
	}
	return append(dst, room[:mem.Distance(start, end)]...)
}

// AppendFloat appends f with digits after the point, or if that is negative in its
// shortest form. It reports whether f is finite.
func AppendFloat(dst []byte, f float64, digits int, single bool) ([]byte, bool) {
	var room [number.Room + 1]byte
	start, end := unsafe.Pointer(&room), unsafe.Pointer(nil)
	switch {
	case digits >= 0 && single:
		end = number.PutFixed32(start, float32(f), digits)
	case digits >= 0:
		end = number.PutFixed(start, f, digits)
	case single:
		end = number.PutFloat32(start, float32(f))
	default:
		end = number.PutFloat(start, f)
	}
	if end == nil {
		return dst, false
	}
	return append(dst, room[:mem.Distance(start, end)]...), true
}

// AppendTime appends t as an RFC 3339 string, and reports whether that can hold it.
func AppendTime(dst []byte, t time.Time) ([]byte, bool) {
	var room [number.Room + 2]byte
	start := unsafe.Pointer(&room)
	end := number.PutTime(mem.Put(start, '"'), &t)
	if end == nil {
		return dst, false
	}
	return append(dst, room[:mem.Distance(start, mem.Put(end, '"'))]...), true
}
