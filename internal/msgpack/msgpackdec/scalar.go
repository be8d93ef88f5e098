package msgpackdec

import (
	"encoding/json"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// scalar decodes into the kinds that take one token.
func (d *decoder) scalar(i int, p unsafe.Pointer, t *plan) int {
	token := wire.Next(d.data, i)
	numeric := token.IsInteger() || token.Kind == wire.Float
	var problem string
	switch k := t.kind; {
	case k == msgpacktype.String && token.IsText():
		*(*string)(p) = d.memory.String(mem.AsString(token.Payload(d.data)))
	case (k == msgpacktype.Bytes || k == msgpacktype.JSON) && token.IsText():
		// Binary data is what an encoder made of a RawMessage. A string may be meant as a string.
		if k == msgpacktype.JSON && token.Kind == wire.Str && !json.Valid(token.Payload(d.data)) {
			problem = "the string is not JSON text"
		} else {
			d.bytes(token.Payload(d.data), (*[]byte)(p))
		}
	case k == msgpacktype.Bool && token.Kind == wire.Bool:
		*(*bool)(p) = token.Bits != 0
	case (k == msgpacktype.Int || k == msgpacktype.Uint) && numeric:
		problem = t.setInteger(p, token)
	case (k == msgpacktype.Float32 || k == msgpacktype.Float64) && numeric:
		problem = t.setFloat(p, token)
	case k == msgpacktype.Time && (token.Kind == wire.Str || token.Kind == wire.Ext):
		*(*time.Time)(p), problem = d.time(token)
	case k == msgpacktype.Time && numeric:
		*(*time.Time)(p), problem = unixTime(token, t.perSecond)
	case k == msgpacktype.Number && (numeric || token.Kind == wire.Str):
		*(*string)(p), problem = d.number(token)
	case k == msgpacktype.ByteArray && token.IsText():
		if token.Bits != uint64(t.length) {
			problem = fmt.Sprintf("expected %d bytes, found %d", t.length, token.Bits)
		} else {
			copy(mem.Bytes(p, 0, t.length), token.Payload(d.data))
		}
	case k == msgpacktype.Bytes && token.Kind == wire.Array:
		return d.slice(i, (*mem.Slice)(p), t)
	case k == msgpacktype.ByteArray && token.Kind == wire.Array:
		return d.array(i, p, t)
	default:
		return d.mismatch(i, t)
	}
	if problem != "" {
		return d.refuse(i, problem, nil)
	}
	return token.End
}

// str returns a copy of the string or binary data at i. For anything else it returns failed,
// and leaves the fault to the caller.
func (d *decoder) str(i int) (s string, end int) {
	if uint(i) < d.safe {
		c := mem.Load8(d.base, i)
		if n := int(c - wire.FixStr); n <= wire.MaxFixStr && n < len(d.data)-i {
			if d.memory.FitsShort() {
				return d.memory.Short(unsafe.Add(d.base, i+1), n), i + 1 + n
			}
			return d.memory.Padded(unsafe.Add(d.base, i+1), n), i + 1 + n
		}
		if n := int(mem.Load8(d.base, i+1)); c == wire.Str8 && n < len(d.data)-i-1 {
			// Text this long seldom comes again, so it isn't looked for among the recent strings.
			return d.memory.Unique(mem.String(d.base, i+2, n)), i + 2 + n
		}
	}
	if token := wire.Next(d.data, i); token.IsText() {
		return d.memory.String(mem.AsString(token.Payload(d.data))), token.End
	}
	return "", failed
}

func (d *decoder) bytes(payload []byte, into *[]byte) {
	switch {
	case *into != nil && cap(*into) >= len(payload):
		*into = append((*into)[:0], payload...)
	case len(payload) == 0:
		*into = []byte{}
	default:
		*into = d.memory.Clone(payload)
	}
}

// holds reports whether what wire.LoadInt made of the first byte c is an integer in t's range.
func (t *plan) holds(v int64, size int, c byte) bool {
	return size != 0 && v >= t.min && v <= t.max && (c != wire.Uint64 || v >= 0)
}

// setInteger stores a number, or says why it can't.
func (t *plan) setInteger(p unsafe.Pointer, token wire.Token) (problem string) {
	whole, most := token, uint64(t.max)
	if t.kind == msgpacktype.Uint && t.size == 8 {
		most = math.MaxUint64
	}
	if token.Kind == wire.Float {
		switch f := math.Float64frombits(token.Bits); {
		case f != math.Trunc(f):
			return fmt.Sprintf("expected an integer, found %v", f)
		case f >= 0 && f < 1<<64:
			whole = wire.Token{Kind: wire.Uint, Bits: uint64(f)}
		case f < 0 && f >= -1<<63:
			whole = wire.Token{Kind: wire.Negative, Bits: uint64(int64(f))}
		}
	}
	if whole.Kind == wire.Uint && whole.Bits <= most || whole.Kind == wire.Negative && int64(whole.Bits) >= t.min {
		mem.StoreInteger(p, t.size, whole.Bits)
		return ""
	}
	return fmt.Sprintf("%s is not in the range from %d to %d", format(token), t.min, most)
}

// setFloat stores a number, or says why it can't. A float may be rounded, but not an integer.
func (t *plan) setFloat(p unsafe.Pointer, token wire.Token) (problem string) {
	f := math.Float64frombits(token.Bits)
	if token.Kind != wire.Float {
		magnitude, digits := token.Bits, 53
		if f = float64(token.Bits); token.Kind == wire.Negative {
			f, magnitude = float64(int64(token.Bits)), -token.Bits
		}
		if t.size == 4 {
			digits = 24
		}
		if bits.Len64(magnitude)-bits.TrailingZeros64(magnitude) > digits {
			return fmt.Sprintf("%s has too many digits for a %d-bit float", format(token), 8*t.size)
		}
	}
	const overflow32 = math.MaxFloat32 + 0x1p103 // the least that rounds to infinity
	switch {
	case t.size == 8:
		*(*float64)(p) = f
	case math.Abs(f) >= overflow32 && !math.IsInf(f, 0):
		return fmt.Sprintf("%v is too large for a 32-bit float", f)
	default:
		*(*float32)(p) = float32(f)
	}
	return ""
}

// format returns a number as text, which is JSON if the number is finite.
func format(token wire.Token) string {
	switch token.Kind {
	case wire.Uint:
		return strconv.FormatUint(token.Bits, 10)
	case wire.Negative:
		return strconv.FormatInt(int64(token.Bits), 10)
	}
	f, text := math.Float64frombits(token.Bits), make([]byte, 2*number.Room)
	if end := number.PutFloat(mem.BytesData(text), f); end != nil {
		return string(text[:mem.Distance(mem.BytesData(text), end)])
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

// number returns the text of a json.Number.
func (d *decoder) number(token wire.Token) (text, problem string) {
	if token.Kind == wire.Str {
		text = d.memory.String(mem.AsString(token.Payload(d.data)))
	} else {
		text = format(token)
	}
	if !number.Valid(text) {
		return "", "not a number that JSON can hold"
	}
	return text, ""
}
