package protojson

import (
	"math"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// escapes are the fewest that JSON allows. Bad UTF-8 is refused, so it needs no stand-in.
var escapes = simd.NewEscapes(false, "").KeepSeparators()

// quote writes s as a JSON string, and then a comma or a colon. It refuses bad UTF-8.
func (e *encoder) quote(dst unsafe.Pointer, s string, after byte) unsafe.Pointer {
	if len(s) <= simd.MaxQuoted {
		dst = e.reserve(dst, simd.QuoteGrowth*len(s))
		if end := simd.QuoteVector(dst, s, escapes); end != nil {
			return mem.Put(end, after)
		}
	}
	if !utf8.ValidString(s) {
		return nil
	}
	if len(s) <= simd.MaxQuoted {
		return mem.Put(simd.Quote(dst, s, escapes), after)
	}
	return mem.Put(e.quotePieces(dst, s), after)
}

// quotePieces writes a valid string that is too long for one call of a kernel.
func (e *encoder) quotePieces(dst unsafe.Pointer, s string) unsafe.Pointer {
	dst = mem.Put(dst, '"')
	for s != "" {
		// A piece's opening quote borrows the place of the byte before it.
		n, start := jsonenc.PieceLength(s), e.used(dst)-1
		before := e.buffer[start]
		dst = e.quote(unsafe.Add(dst, -1), s[:n], ',')
		e.buffer[start] = before
		dst, s = unsafe.Add(dst, -len(`",`)), s[n:]
	}
	return mem.Put(dst, '"')
}

func (e *encoder) base64(dst unsafe.Pointer, b []byte) unsafe.Pointer {
	n := simd.Base64Len(len(b))
	dst = mem.Put(e.reserve(dst, n), '"')
	simd.EncodeBase64(mem.Bytes(dst, 0, n+simd.Base64Slack), b)
	return mem.Put(unsafe.Add(dst, n), '"')
}

func (e *encoder) enum(dst unsafe.Pointer, value int32, names *enum) unsafe.Pointer {
	name := names.slotOf(value).label
	if name == "" || e.options.UseEnumNumbers {
		return number.PutInt(dst, int64(value))
	}
	return e.label(dst, name)
}

func putBool(dst unsafe.Pointer, b bool) unsafe.Pointer {
	if b {
		return put(dst, "true")
	}
	return put(dst, "false")
}

func putFloat(dst unsafe.Pointer, f float32) unsafe.Pointer {
	if end := number.PutFloat32(dst, f); end != nil {
		return end
	}
	return putNonFinite(dst, float64(f))
}

func putDouble(dst unsafe.Pointer, f float64) unsafe.Pointer {
	if end := number.PutShortFloat(dst, f); end != nil {
		return end
	}
	return putNonFinite(dst, f)
}

// The strings that stand for floats which JSON has no number for.
const (
	notANumber    = "NaN"
	infinity      = "Infinity"
	minusInfinity = "-Infinity"
)

func putNonFinite(dst unsafe.Pointer, f float64) unsafe.Pointer {
	switch {
	case math.IsNaN(f):
		return put(dst, `"`+notANumber+`"`)
	case f > 0:
		return put(dst, `"`+infinity+`"`)
	}
	return put(dst, `"`+minusInfinity+`"`)
}
