package csvcell

import (
	"errors"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
)

// The errors of Date.Time, besides a *number.ZoneError.
var (
	ErrClock   = errors.New("no time of day follows the date")
	ErrCentury = errors.New("the year's century is not known")
)

// Time returns the time that d spells in any of the orders, which leave no doubt.
// If it names no zone, it is in location.
func (d *Date) Time(orders Orders, location *time.Location) (time.Time, error) {
	year, month, day := d.arranged(orders & -orders)
	if year.digits == 2 {
		// Spreadsheets start their hundred years at 1930, and POSIX and Go at 1969.
		switch {
		case year.value < 30:
			year.value += 2000
		case year.value >= 69:
			year.value += 1900
		default:
			return time.Time{}, ErrCentury
		}
	}
	c, zone, ok := scanClock(d.clock)
	if !ok {
		return time.Time{}, ErrClock
	}
	if zone == "" {
		return time.Date(year.value, time.Month(month.value), day.value, c.hour, c.minute, c.second, c.nanos, location), nil
	}
	return inZone(time.Date(year.value, time.Month(month.value), day.value, c.hour, c.minute, c.second, c.nanos, time.UTC), zone, location)
}

// isWhole reports whether nothing but a time of day follows the date.
func (d *Date) isWhole() bool {
	_, _, ok := scanClock(d.clock)
	return ok
}

type clock struct{ hour, minute, second, nanos int }

// scanClock reads what follows a date: nothing, or a time of day and perhaps a zone.
func scanClock(s string) (c clock, zone string, ok bool) {
	if s == "" {
		return c, "", true
	}
	if s, ok = cutAny(s, " ", "T", ", "); !ok {
		return c, "", false
	}
	s = skipSpaces(s)
	n := leadingDigits(s)
	if n == 0 || n > 2 {
		return c, "", false
	}
	c.hour = atoi(s[:n])
	if c.minute, s, ok = cutSixtieths(s[n:]); !ok {
		return c, "", false
	}
	if c.second, s, ok = cutSixtieths(s); ok && len(s) > 1 && MarkOf(rune(s[0])) != 0 && isDigit(s[1]) {
		n = leadingDigits(s[1:])
		c.nanos = atoi(s[1 : 1+min(n, 9)])
		for range 9 - n {
			c.nanos *= 10
		}
		s = s[1+n:]
	}
	if s = skipSpaces(s); s == "" {
		return c, "", c.hour < 24
	}
	if word, rest, _ := strings.Cut(s, " "); word[0]|0x20 == 'a' || word[0]|0x20 == 'p' {
		if half := word[1:]; strings.EqualFold(half, "m") || strings.EqualFold(half, ".m.") {
			ok, c.hour = c.hour <= 12, c.hour%12
			if word[0]|0x20 == 'p' {
				c.hour += 12
			}
			return c, rest, ok
		}
	}
	return c, s, c.hour < 24
}

func skipSpaces(s string) string {
	for more := true; more && s != "" && !isDigit(s[0]); {
		s, more = cutAny(s, " ", "\u202f", "\u00a0")
	}
	return s
}

// cutSixtieths takes minutes or seconds off s, with the colon before them.
func cutSixtieths(s string) (n int, rest string, ok bool) {
	if len(s) < len(":59") || s[0] != ':' || leadingDigits(s[1:]) != 2 || s[1] > '5' {
		return 0, s, false
	}
	return atoi(s[1:3]), s[3:], true
}

// inZone returns the time at which the clocks of a zone show what wall does in UTC.
func inZone(wall time.Time, zone string, location *time.Location) (time.Time, error) {
	signed, _ := cutAny(zone, "Z", "UTC", "GMT")
	if signed == "" {
		return wall, nil
	}
	if signed[0] != '+' && signed[0] != '-' {
		t, err := number.ParseLayout(time.DateTime+" MST", wall.Format(time.DateTime+".999999999 ")+zone, location)
		if _, malformed := err.(*time.ParseError); malformed {
			err = ErrClock
		}
		return t, err
	}
	digits, name, _ := strings.Cut(signed[1:], " ") // the zone's name may follow its offset
	hours, minutes, parted := strings.Cut(digits, ":")
	if !parted && len(digits) == len("0700") {
		hours, minutes = digits[:2], digits[2:]
	} else if !parted {
		minutes = "00"
	}
	if !AllDigits(hours) || len(hours) > 2 || atoi(hours) > 23 || !AllDigits(minutes) || len(minutes) != 2 || minutes[0] > '5' ||
		strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" || name == "PM" {
		return time.Time{}, ErrClock
	}
	offset := (atoi(hours)*60 + atoi(minutes)) * 60
	if signed[0] == '-' {
		offset = -offset
	}
	t := wall.Add(-time.Duration(offset) * time.Second).In(location)
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, nil
}
