package number

import (
	"math/bits"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// Both directions count years from March, so that the leap day comes last.
const (
	daysTo1970 = 719468 // from 1 March of the year 0
	secondsDay = 86400
	clockForm  = 0x30303a30303a3030 // 00:00:00
)

var daysIn = [16]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// ParseTime reads an RFC 3339 time from the year 1 on, with at most nine digits of fraction.
// The result is the one that time.Parse gives.
func ParseTime(b unsafe.Pointer, i int) (time.Time, int) {
	const dateForm, dayForm = 0x2d30302d30303030, 0x543030 // 0000-00- and 00T
	date, days, clock := mem.Load64(b, i)^dateForm, mem.Load64(b, i+8)&0xffffff^dayForm, mem.Load64(b, i+11)^clockForm
	if nonDigits(date)|nonDigits(days)|nonDigits(clock)|date&0xff0000ff00000000|days>>16|clock&0xff0000ff0000 != 0 {
		return time.Time{}, 0
	}
	date, days, clock = date*10+date>>8, days*10+days>>8, clock*10+clock>>8
	year, month, day := date&0xff*100+date>>16&0xff, date>>40&0xff, days&0xff
	hour, minute, second := clock&0xff, clock>>24&0xff, clock>>48&0xff
	if year == 0 || month > 12 || hour > 23 || minute > 59 || second > 59 ||
		day-1 >= uint64(daysIn[month&15]) && (month != 2 || day != 29 || !isLeap(year)) {
		return time.Time{}, 0
	}
	var nanos uint64
	if i += 19; mem.Load8(b, i) == '.' {
		w := mem.Load64(b, i+1) ^ zeros
		n := bits.TrailingZeros64(nonDigits(w)) >> 3
		if n == 0 {
			return time.Time{}, 0
		}
		nanos = eightDigits(w&(1<<(uint(n)*8)-1)) * 10
		if i += 1 + n; mem.Load8(b, i)-'0' < 10 {
			nanos += uint64(mem.Load8(b, i) - '0')
			i++
		}
	}
	if month <= 2 {
		year, month = year-1, month+12
	}
	days = year*365 + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 1 - daysTo1970
	seconds := int64(days*secondsDay + hour*3600 + minute*60 + second)
	if mem.Load8(b, i) == 'Z' {
		return time.Unix(seconds, int64(nanos)).UTC(), i + 1
	}
	return parseZone(b, i, seconds, int64(nanos))
}

func isLeap(year uint64) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

func parseZone(b unsafe.Pointer, i int, seconds, nanos int64) (time.Time, int) {
	sign, zone := mem.Load8(b, i), (mem.Load64(b, i+1)^clockForm)&(1<<40-1)
	pairs := zone*10 + zone>>8
	hours, minutes := int(pairs&0xff), int(pairs>>24&0xff)
	if sign != '+' && sign != '-' || nonDigits(zone)|zone&0xff0000 != 0 || hours > 23 || minutes > 59 {
		return time.Time{}, 0
	}
	offset := (hours*60 + minutes) * 60
	if sign == '-' {
		offset = -offset
	}
	t := time.Unix(seconds-int64(offset), nanos).Local() // which gives UTC its usual form, if that is local
	if _, local := t.Zone(); local != offset {
		t = t.In(fixedZone(offset))
	}
	return t, i + 6
}

const quarterHour = 900

// zones holds the unnamed zones that real clocks use, which saves three allocations for each time.
var zones [2 * secondsDay / quarterHour]atomic.Pointer[time.Location]

func fixedZone(offset int) *time.Location {
	if offset%quarterHour != 0 || compat.BuiltIn { // a shared zone shows when times are compared with ==
		return time.FixedZone("", offset)
	}
	slot := &zones[(offset+secondsDay)/quarterHour]
	zone := slot.Load()
	if zone == nil {
		zone = time.FixedZone("", offset)
		slot.Store(zone)
	}
	return zone
}

// PutTime writes t as time.RFC3339Nano does. It returns nil if RFC 3339 can't hold t.
func PutTime(dst unsafe.Pointer, t *time.Time) unsafe.Pointer {
	const year10000 = 253402300800
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	local := uint64(t.Unix() + int64(offset) + daysTo1970*secondsDay)
	if local >= year10000+daysTo1970*secondsDay || offset <= -secondsDay || offset >= secondsDay {
		b, err := t.AppendText(mem.Bytes(dst, 0, Room)[:0])
		if err != nil {
			return nil
		}
		return unsafe.Add(dst, len(b))
	}
	// The calendar is that of Neri and Schneider.
	days, seconds := uint32(local/secondsDay), uint32(local%secondsDay)
	n := 4*days + 3
	century, rest := n/146097, n%146097|3
	year, dayOfYear := 100*century+rest/1461, rest%1461/4
	monthAndDay := 2141*dayOfYear + 197913
	month, day := monthAndDay>>16, monthAndDay&0xffff/2141+1
	if dayOfYear >= 306 {
		year, month = year+1, month-12
	}
	date := digits8(uint64(year*10000+month*100+day)) | zeros
	mem.Store64(dst, 0, date&0xffffffff|'-'<<32|date>>32&0xffff<<40|'-'<<56)
	mem.Store32(dst, 8, uint32(date>>48)|'T'<<16)
	mem.Store64(dst, 11, clockText(seconds/3600, seconds/60%60, seconds%60))
	dst = unsafe.Add(dst, 19)
	if nanos := uint64(t.Nanosecond()); nanos != 0 {
		tail := digits8(nanos % 1e8)
		mem.Store32(dst, 0, '.'|uint32('0'+nanos/1e8)<<8)
		mem.Store64(dst, 2, tail|zeros)
		dst = unsafe.Add(dst, 10-bits.LeadingZeros64(tail)/8)
	}
	if offset == 0 {
		return mem.Put(dst, 'Z')
	}
	sign, minutes := byte('+'), offset/60
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	mem.Store8(dst, 0, sign)
	mem.Store64(dst, 1, clockText(uint32(minutes)/60, uint32(minutes)%60, 0))
	return unsafe.Add(dst, 6)
}

func clockText(hour, minute, second uint32) uint64 {
	pairs := uint64(hour) | uint64(minute)<<24 | uint64(second)<<48
	tens := pairs * 103 >> 10 & 0x000f00000f00000f
	return pairs<<8 - tens*(10<<8-1) | clockForm
}
