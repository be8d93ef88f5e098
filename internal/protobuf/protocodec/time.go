package protocodec

import (
	"errors"
	"math"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A Timestamp and a Duration have the same two fields.
const (
	tagSeconds = 1<<3 | wireVarint
	tagNanos   = 2<<3 | wireVarint
)

// The Unix seconds that a Timestamp may have: the years 1 to 9999.
const (
	firstSecond = -62135596800
	lastSecond  = 253402300799
)

var errFarTime = errors.New("a time lies outside the years 1 to 9999, to which a Timestamp is bound")

// time writes a Timestamp and its length.
func (e *encoder) time(dst unsafe.Pointer, t *time.Time) unsafe.Pointer {
	seconds := t.Unix()
	if seconds < firstSecond || seconds > lastSecond {
		return e.fail(errFarTime)
	}
	return putSeconds(dst, seconds, int64(t.Nanosecond()))
}

func putSeconds(end unsafe.Pointer, seconds, nanos int64) unsafe.Pointer {
	dst := end
	if nanos != 0 {
		dst = putByte(putAnyVarint(dst, uint64(nanos)), byte(tagNanos))
	}
	if seconds != 0 {
		dst = putByte(putAnyVarint(dst, uint64(seconds)), byte(tagSeconds))
	}
	return putByte(dst, byte(mem.Distance(dst, end)))
}

// seconds merges a Timestamp or a Duration into the given parts.
func (d *decoder) seconds(i, end int, seconds, nanos int64) (_, _ int64, ok bool) {
	for i < end {
		tag, v, next := uint64(mem.Load8(d.base, i)), uint64(0), 0
		if tag == tagSeconds || tag == tagNanos {
			v, next = d.varint(i+1, end)
		} else {
			tag, v, next = d.record(i, end)
		}
		switch {
		case next < 0:
			return 0, 0, d.malformed(i, end)
		case tag == tagSeconds:
			seconds = int64(v)
		case tag == tagNanos:
			nanos = int64(int32(v))
		default:
			if next = d.skip(i, end); next < 0 {
				return 0, 0, false
			}
		}
		i = next
	}
	return seconds, nanos, true
}

// epoch is the Timestamp that has no fields.
var epoch = time.Unix(0, 0).UTC()

// time merges a Timestamp into t. The zero time stands for none, unless a pointer or an Optional tells that.
func (d *decoder) time(i, end int, t *time.Time, f *field) bool {
	var seconds, nanos int64
	if !t.IsZero() || f.source.Shape == protoschema.Explicit {
		seconds, nanos = t.Unix(), int64(t.Nanosecond())
	}
	seconds, nanos, ok := d.seconds(i, end, seconds, nanos)
	switch {
	case !ok:
		return false
	case seconds < firstSecond || seconds > lastSecond:
		return d.fail(i, "a timestamp is out of range: it lies outside the years 1 to 9999")
	case nanos < 0 || nanos >= 1e9:
		return d.fail(i, "a timestamp's nanoseconds are out of range")
	}
	*t = time.Unix(seconds, nanos).UTC()
	return true
}

func (d *decoder) duration(i, end int, p *time.Duration) bool {
	const maxSeconds = math.MaxInt64 / int64(time.Second)
	seconds, nanos, ok := d.seconds(i, end, int64(*p/time.Second), int64(*p%time.Second))
	total := seconds*1e9 + nanos
	switch {
	case !ok:
		return false
	case nanos <= -1e9 || nanos >= 1e9 || seconds < 0 && nanos > 0 || seconds > 0 && nanos < 0:
		return d.fail(i, "a duration's nanoseconds are out of range, or differ in sign from its seconds")
	case seconds < -maxSeconds || seconds > maxSeconds || seconds != 0 && (total < 0) != (seconds < 0):
		return d.fail(i, "a duration is out of range: it is longer than about 292 years")
	}
	*p = time.Duration(total)
	return true
}
