package csvcodec

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// appendLayout appends the one layout that s may have, among those that can be read in only one
// way. It goes by the punctuation, so that a time costs one attempt to parse it, good or bad.
func appendLayout(layout []byte, s string) []byte {
	layout = append(layout, dateLayout(s)...)
	date, rest, hasClock := strings.Cut(s, ":")
	if len(layout) == 0 || !hasClock {
		return layout
	}
	afterClock := strings.TrimLeft(rest, "0123456789:.,")
	zone := strings.TrimLeft(afterClock, " ")
	twelveHours := zone == "AM" || zone == "PM"
	switch {
	case twelveHours:
		layout = append(layout, " 3:04"...)
	case strings.HasSuffix(strings.TrimRight(date, "0123456789"), "T"):
		layout = append(layout, "T15:04"...)
	default:
		layout = append(layout, " 15:04"...)
	}
	if strings.HasPrefix(rest[leadingDigits(rest):], ":") {
		layout = append(layout, ":05"...) // which also takes a fraction
	}
	if twelveHours {
		return append(layout, " PM"...)
	}
	if zone != afterClock {
		layout = append(layout, ' ')
	}
	switch len(zone) {
	case 0:
		return layout
	case len("+07"):
		return append(layout, "Z07"...)
	case len("+0700"):
		return append(layout, "Z0700"...)
	}
	return append(layout, "Z07:00"...)
}

// dateLayout returns the layout of the date that s starts with, or "" if it has none that leaves no doubt.
func dateLayout(s string) string {
	digits := leadingDigits(s)
	rest := s[digits:]
	shortMonth := strings.IndexByte(strings.TrimLeft(rest, " "), ' ') == len("Jan")
	switch {
	case len(rest) < len("-1-2"):
		return ""
	case digits == 4 && rest[0] == '/':
		return "2006/1/2"
	case digits == 4:
		return "2006-1-2"
	case digits == 0 && shortMonth:
		return "Jan 2, 2006"
	case digits == 0:
		return "January 2, 2006"
	case rest[0] == '-':
		return "2-Jan-2006"
	case shortMonth:
		return "2 Jan 2006"
	}
	return "2 January 2006"
}

// time reads a time in the field's own layout, in one of the caller's, or in one that leaves no doubt.
func (d *decoder) time(c *column, p *time.Time, s string) *fault {
	location, own := cmp.Or(d.options.Location, time.UTC), c.Options.Form.Layout
	parses := func(layout, s string) bool {
		t, err := time.ParseInLocation(layout, s, location)
		*p = t
		return err == nil
	}
	// The package time copies what it keeps of s, such as a zone's name.
	if own != "" && parses(own, s) {
		return nil
	}
	padded := s
	s = strings.TrimSpace(s)
	if own != "" && s != padded && parses(own, s) {
		return nil
	}
	for _, layout := range d.options.Layouts {
		if parses(layout, s) {
			return nil
		}
	}
	if c.Options.Form.Kind == schema.TimeLayout {
		f := expected(fmt.Sprintf("a time in the layout %q", own), s)
		f.option = optionTimeLayouts
		return f
	}
	local, inUTC := strings.CutSuffix(s, " UTC")
	if inUTC {
		location = time.UTC
	}
	d.layout = appendLayout(d.layout[:0], local)
	if len(d.layout) > 0 && parses(mem.AsString(d.layout), local) {
		return nil
	}
	f := expected("a time such as 2006-01-02 or 2006-01-02T15:04:05Z", s)
	if n := leadingDigits(s); n > 0 && n <= 2 && n < len(s) && strings.Contains("/.-", s[n:n+1]) && leadingDigits(s[n+1:]) > 0 {
		f.reason = fmt.Sprintf("the date %.60q may have its day or its month first", s)
		if len(d.options.Layouts) > 0 {
			f.reason = fmt.Sprintf("the date %.60q fits none of the stated layouts", s)
		}
	}
	f.option = optionTimeLayouts
	return f
}
