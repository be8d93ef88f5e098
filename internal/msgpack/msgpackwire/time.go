package msgpackwire

import (
	"encoding/binary"
	"math"
	"math/bits"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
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

// ParseTime reads the payload of a timestamp as a time in UTC, and reports whether it is one that a time.Time holds.
func ParseTime(payload []byte) (time.Time, bool) {
	seconds, nanos := splitTime(payload)
	if nanos >= 1e9 || seconds > maxSeconds {
		return time.Time{}, false
	}
	return time.Unix(seconds, nanos).UTC(), true
}

// IsTimestamp reports whether payload is that of a timestamp, however far in the future.
func IsTimestamp(payload []byte) bool {
	_, nanos := splitTime(payload)
	return nanos < 1e9
}

// splitTime returns the parts of a timestamp. A payload of no known length has too many nanoseconds.
func splitTime(payload []byte) (seconds, nanos int64) {
	switch len(payload) {
	case 4:
		return int64(binary.BigEndian.Uint32(payload)), 0
	case 8:
		packed := binary.BigEndian.Uint64(payload)
		return int64(packed & (1<<secondBits - 1)), int64(packed >> secondBits)
	case 12:
		return int64(binary.BigEndian.Uint64(payload[4:])), int64(binary.BigEndian.Uint32(payload))
	}
	return 0, math.MaxInt64
}
