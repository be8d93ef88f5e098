package number

import (
	"math"
	"time"
)

// UnixTime returns the time in UTC that lies s after the start of 1970, if a time.Time can hold it.
func (s Seconds) UnixTime() (_ time.Time, ok bool) {
	whole, nanos := int64(s.Whole), int64(s.Nanos)
	if s.Negative {
		whole, nanos = -whole, -nanos
	}
	return time.Unix(whole, nanos).UTC(), s.Whole < 1<<62 // a time.Time holds about twice that
}

// Duration returns s as a time.Duration, if it fits one.
func (s Seconds) Duration() (_ time.Duration, ok bool) {
	nanos := s.Whole*1e9 + s.Nanos
	if ok = s.Whole <= math.MaxInt64/uint64(time.Second); s.Negative {
		return time.Duration(-nanos), ok && nanos <= 1<<63
	}
	return time.Duration(nanos), ok && nanos < 1<<63
}
