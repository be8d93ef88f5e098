package msgpackwire

import (
	"encoding/binary"
	"math"
	"math/bits"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/mem"
)

const (
	// Timestamp is the extension type of a time.
	Timestamp = -1
	// TimestampByte is the same as it is written.
	TimestampByte = 0xff
	// secondBits is the share of the seconds in the form of 8 bytes.
	secondBits = 34
	// maxSeconds is the last Unix time that a time.Time holds, which counts from the year 1.
	maxSeconds = math.MaxInt64 - 62135596800
)

// PutTime writes a timestamp.
func PutTime(dst unsafe.Pointer, t *time.Time) unsafe.Pointer {
	seconds, nanos := uint64(t.Unix()), uint32(t.Nanosecond())
	packed := uint64(nanos)<<secondBits | seconds
	switch {
	case seconds>>secondBits != 0:
		dst = mem.Put(mem.Put(mem.Put(dst, Ext8), 12), TimestampByte)
		mem.Store32(dst, 0, bits.ReverseBytes32(nanos))
		mem.Store64(dst, 4, bits.ReverseBytes64(seconds))
		return unsafe.Add(dst, 12)
	case packed>>32 == 0:
		mem.Store32(mem.Put(mem.Put(dst, FixExt4), TimestampByte), 0, bits.ReverseBytes32(uint32(packed)))
		return unsafe.Add(dst, 6)
	}
	mem.Store64(mem.Put(mem.Put(dst, FixExt8), TimestampByte), 0, bits.ReverseBytes64(packed))
	return unsafe.Add(dst, 10)
}

// ParseTime reads the payload of a timestamp as a time in UTC, and reports whether it is one.
func ParseTime(payload []byte) (time.Time, bool) {
	var seconds, nanos int64
	switch len(payload) {
	case 4:
		seconds = int64(binary.BigEndian.Uint32(payload))
	case 8:
		packed := binary.BigEndian.Uint64(payload)
		seconds, nanos = int64(packed&(1<<secondBits-1)), int64(packed>>secondBits)
	case 12:
		seconds, nanos = int64(binary.BigEndian.Uint64(payload[4:])), int64(binary.BigEndian.Uint32(payload))
	default:
		return time.Time{}, false
	}
	if nanos >= 1e9 || seconds > maxSeconds {
		return time.Time{}, false
	}
	return time.Unix(seconds, nanos).UTC(), true
}
