package protojson

import (
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
)

// The ranges of Timestamp and Duration, in seconds.
const (
	startOfYear1    = -62135596800
	endOfYear9999   = 253402300799
	longestDuration = 10000 * 365.25 * 24 * 60 * 60
)

// timeFields returns the fields of the Timestamp or Duration at p.
func timeFields(p unsafe.Pointer, t *plan) (seconds *int64, nanos *int32) {
	return (*int64)(unsafe.Add(p, t.fields[0].offset)), (*int32)(unsafe.Add(p, t.fields[1].offset))
}

func putTimestamp(dst unsafe.Pointer, seconds int64, nanos int32) unsafe.Pointer {
	if seconds < startOfYear1 || seconds > endOfYear9999 || nanos < 0 || nanos >= 1e9 {
		return nil
	}
	when := time.Unix(seconds, int64(nanos)).UTC()
	dst = number.PutTime(mem.Put(dst, '"'), &when)
	dst = padFraction(unsafe.Add(dst, -len("Z")), nanos)
	return put(dst, `Z",`)
}

func putDuration(dst unsafe.Pointer, seconds int64, nanos int32) unsafe.Pointer {
	signsDiffer := seconds > 0 && nanos < 0 || seconds < 0 && nanos > 0
	if signsDiffer || seconds < -longestDuration || seconds > longestDuration || nanos <= -1e9 || nanos >= 1e9 {
		return nil
	}
	dst = number.PutSeconds(mem.Put(dst, '"'), number.SecondsOf(seconds, int64(nanos)), 0)
	return put(padFraction(dst, nanos), `s",`)
}

// padFraction follows the shortest fraction of nanos with the zeros that give it 3, 6 or 9 digits.
func padFraction(dst unsafe.Pointer, nanos int32) unsafe.Pointer {
	if nanos == 0 {
		return dst
	}
	for nanos%1000 == 0 {
		nanos /= 1000
	}
	for ; nanos%10 == 0; nanos /= 10 {
		dst = mem.Put(dst, '0')
	}
	return dst
}

func (d *decoder) timestamp(i int, p unsafe.Pointer, t *plan) int {
	if d.At(i) != '"' {
		return declined
	}
	when, end := number.ParseTime(d.Base, i+1)
	if end == 0 || d.At(end) != '"' || when.Unix() < startOfYear1 || when.Unix() > endOfYear9999 {
		return declined
	}
	seconds, nanos := timeFields(p, t)
	*seconds, *nanos = when.Unix(), int32(when.Nanosecond())
	return end + 1
}

func (d *decoder) duration(i int, p unsafe.Pointer, t *plan) int {
	const unit, mostPlaces = `s"`, 9
	if d.At(i) != '"' {
		return declined
	}
	end := number.Skip(d.Base, i+1)
	if end < 0 || d.String(end, end+len(unit)) != unit {
		return declined
	}
	text := d.String(i+1, end)
	_, fraction, _ := strings.Cut(text, ".")
	if len(fraction) > mostPlaces || strings.ContainsAny(text, "eE") {
		return declined
	}
	span, ok := number.ParseSeconds(text, 0)
	if !ok || span.Whole > longestDuration {
		return declined
	}
	seconds, nanos := timeFields(p, t)
	*seconds, *nanos = int64(span.Whole), int32(span.Nanos)
	if span.Negative {
		*seconds, *nanos = -*seconds, -*nanos
	}
	return end + len(unit)
}
