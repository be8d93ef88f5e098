package msgpackdec

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// The extension types that libraries gave to times before the format had one.
const (
	fluentTime = 0  // 4 bytes each of seconds and nanoseconds; from JavaScript's notepack, 8 of milliseconds
	msgpTime   = 5  // 8 bytes of seconds and 4 of nanoseconds
	liteTime   = 13 // from JavaScript's msgpack-lite, an encoded number of milliseconds
)

// timestamp is the short cut for the two short forms. If it returns failed, there is no fault yet.
func (d *decoder) timestamp(i int, c byte, p unsafe.Pointer) int {
	if c|1 == wire.FixExt8 && mem.Load8(d.base, i+1) == wire.TimestampByte {
		n := 4 << (c & 1)
		if t, ok := wire.ParseTime(mem.Bytes(d.base, i+2, n)); ok {
			*(*time.Time)(p) = t
			return i + 2 + n
		}
	}
	return failed
}

// time reads an extension or a string as a time.
func (d *decoder) time(token wire.Token) (t time.Time, problem string) {
	payload := token.Payload(d.data)
	if token.Kind == wire.Str {
		if t.UnmarshalText(payload) != nil {
			return time.Time{}, "the string is not a time in the form of RFC 3339"
		}
		return t.UTC(), ""
	}
	switch code, inner := token.ExtType(d.data), wire.Next(payload, 0); {
	case code == wire.Timestamp:
		return standardTime(payload)
	case code == msgpTime && len(payload) == 12:
		var swapped [12]byte
		copy(swapped[:], payload[8:])
		copy(swapped[4:], payload)
		return standardTime(swapped[:])
	case code == fluentTime && len(payload) == 8:
		return fluentOrNotepackTime(binary.BigEndian.Uint64(payload))
	case code == liteTime && inner.End == len(payload) && (inner.IsInteger() || inner.Kind == wire.Float):
		return unixTime(inner, 1e3)
	default:
		return t, fmt.Sprintf("expected a timestamp, found an extension of type %d", code)
	}
}

func standardTime(payload []byte) (t time.Time, problem string) {
	t, ok := wire.ParseTime(payload)
	if !ok && wire.IsTimestamp(payload) {
		problem = "the timestamp is too far in the future"
	} else if !ok {
		problem = "invalid timestamp"
	}
	return t, problem
}

// fluentOrNotepackTime tells two forms apart that have the same type and length.
func fluentOrNotepackTime(bits uint64) (t time.Time, problem string) {
	const usualMillis = 1 << 42 // on either side of 1970: from 1830 to 2109
	seconds, nanos, millis := int64(bits>>32), int64(uint32(bits)), int64(bits)
	switch fluent, notepack := nanos < 1e9, millis > -usualMillis && millis < usualMillis; {
	case fluent && notepack && bits != 0:
		return t, "the extension of type 0 may be a time from Fluent or one from notepack; decode it as a msgpack.Extension"
	case fluent:
		return time.Unix(seconds, nanos).UTC(), ""
	case notepack:
		return time.UnixMilli(millis).UTC(), ""
	}
	return t, "invalid timestamp"
}

// unixTime reads a number as the time since 1970, in units of which perSecond make a second.
func unixTime(token wire.Token, perSecond int64) (t time.Time, problem string) {
	const farthest = 1 << 62 // seconds; a time.Time holds that either way
	whole, fraction := int64(token.Bits), 0.0
	fits := token.Kind == wire.Negative || whole >= 0
	if token.Kind == wire.Float {
		var units float64
		units, fraction = math.Modf(math.Float64frombits(token.Bits))
		whole, fits = int64(units), math.Abs(units) < farthest
	}
	switch {
	case perSecond == 0:
		return t, `expected a timestamp, found a number, whose unit needs a tag such as brisk:"unix"`
	case !fits || whole/perSecond > farthest || whole/perSecond < -farthest:
		return t, format(token) + " is too far from 1970 for a time"
	}
	unit := int64(time.Second) / perSecond
	return time.Unix(whole/perSecond, whole%perSecond*unit+int64(math.Round(fraction*float64(unit)))).UTC(), ""
}
