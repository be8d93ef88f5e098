package csvcell

import (
	"strings"
	"time"
)

// Orders is a set of the orders that the parts of a date can have.
type Orders uint8

// The orders.
const (
	DayFirst Orders = 1 << iota
	MonthFirst
	YearFirst
	AnyOrder = DayFirst | MonthFirst | YearFirst
)

// Single reports whether o holds just one order.
func (o Orders) Single() bool { return o != 0 && o&(o-1) == 0 }

// A Date is the text of a date, and perhaps of a time of day, taken apart.
type Date struct {
	// Fits holds the orders under which the calendar has the date.
	Fits Orders
	// Local says that the order is a country's habit, as it is unless the year leads or the month has a name.
	Local bool
	// Dotted says that points part it.
	Dotted bool

	parts [3]part
	clock string
}

// A part is a number, or a month's name, which has no digits.
type part struct{ value, digits int }

// ScanDate takes s apart, if it starts with a date. What follows that is left for Time to check.
func ScanDate(s string) (d Date, ok bool) {
	if n := leadingDigits(s); n == len("20060102") && (s[:2] == "19" || s[:2] == "20") {
		d.parts, d.clock = [3]part{{atoi(s[:4]), 4}, {atoi(s[4:6]), 2}, {atoi(s[6:8]), 2}}, s[n:]
		d.Fits = d.fit(YearFirst)
		return d, d.Fits != 0
	}
	var gaps [2]string
	s = cutWeekday(s)
	for i := range d.parts {
		if d.parts[i], s, ok = cutPart(s); !ok {
			return d, false
		}
		if i < len(gaps) {
			gaps[i], s = cutGap(s)
		}
	}
	d.clock, _ = cutAny(s, "日", ".")
	switch first, second := d.parts[0].digits, d.parts[1].digits; {
	case gaps[0] == "" && first != 0 && second != 0:
	case first == 4:
		d.Fits = d.fit(YearFirst)
	case first == 0 || second == 0:
		d.Fits = d.fit(DayFirst) | d.fit(MonthFirst)
	case gaps[0] == gaps[1] && strings.IndexByte("/.-", gaps[0][0]) >= 0:
		d.Local, d.Dotted = true, gaps[0][0] == '.'
		d.Fits = d.fit(DayFirst) | d.fit(MonthFirst)
		if second == 2 && d.parts[2].digits == 2 {
			d.Fits |= d.fit(YearFirst)
		}
	}
	return d, d.Fits != 0
}

func atoi(digits string) (n int) {
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}

func leadingLetters(s string) (n int) {
	for n < len(s) && s[n]|0x20-'a' < 26 {
		n++
	}
	return n
}

// abbreviates reports whether word is name, or three or more letters of it.
func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

func cutWeekday(s string) string {
	n := leadingLetters(s)
	for day := time.Sunday; n > 0 && day <= time.Saturday; day++ {
		if abbreviates(s[:n], day.String()) {
			return strings.TrimLeft(s[n:], ", ")
		}
	}
	return s
}

func cutPart(s string) (_ part, rest string, ok bool) {
	if n := leadingDigits(s); n > 0 {
		if rest = s[n:]; rest != "" && rest[0] >= 'n' {
			rest, _ = cutAny(rest, "st", "nd", "rd", "th")
		}
		return part{atoi(s[:min(n, 4)]), n}, rest, n <= 4
	}
	n := leadingLetters(s)
	for month := time.January; n > 0 && month <= time.December; month++ {
		if abbreviates(s[:n], month.String()) {
			return part{value: int(month)}, s[n:], true
		}
	}
	return part{}, s, false
}

// cutGap takes off s what parts a date: a sign, with any spaces after it.
func cutGap(s string) (gap, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '/' || s[0] == '.' || s[0] == ',') {
		rest = s[1:]
	} else {
		rest, _ = cutAny(s, "年", "月")
	}
	for rest != "" && rest[0] == ' ' {
		rest = rest[1:]
	}
	return s[:len(s)-len(rest)], rest
}

func (d *Date) arranged(order Orders) (year, month, day part) {
	switch order {
	case DayFirst:
		return d.parts[2], d.parts[1], d.parts[0]
	case MonthFirst:
		return d.parts[2], d.parts[0], d.parts[1]
	}
	return d.parts[0], d.parts[1], d.parts[2]
}

// fit returns order if the calendar has the date in it, and else none.
func (d *Date) fit(order Orders) Orders {
	year, month, day := d.arranged(order)
	switch {
	case year.digits != 2 && year.digits != 4, month.digits > 2, day.digits > 2, day.digits == 0:
		return 0
	case month.value < 1 || month.value > 12 || day.value < 1:
		return 0
	case day.value > 28 && time.Date(year.value, time.Month(month.value), day.value, 0, 0, 0, 0, time.UTC).Day() != day.value:
		return 0
	}
	return order
}

// InDoubt reports whether the orders, each of which d fits, make different days of it.
func (d *Date) InDoubt(orders Orders) bool {
	if orders.Single() {
		return false
	}
	year, month, day := d.arranged(orders & -orders)
	for order := DayFirst; order <= YearFirst; order <<= 1 {
		if y, m, n := d.arranged(order); orders&order != 0 && (y.value != year.value || m.value != month.value || n.value != day.value) {
			return true
		}
	}
	return false
}
