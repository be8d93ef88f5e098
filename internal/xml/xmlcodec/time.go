package xmlcodec

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
)

// parseTime reads a time in any of the ways that XML's own formats spell one. Blank text is the zero time.
func parseTime(t *time.Time, text []byte) error {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		*t = time.Time{}
		return nil
	}
	if t.UnmarshalText(text) == nil {
		return nil
	}
	s := string(text)
	layout := schemaLayout(s)
	if layout == "" {
		layout, s = inMailLayout(s)
	}
	parsed, err := number.ParseLayout(layout, s, time.UTC)
	*t = parsed
	if _, misspelt := err.(*time.ParseError); misspelt {
		return fmt.Errorf("expected a time like 2006-01-02T15:04:05Z, not %.80q (see the layout tag)", text)
	}
	return err
}

// schemaLayout returns the layout for a date or a time of XML Schema or of a sitemap, or "" if s can't be one.
func schemaLayout(s string) string {
	if len(s) < len(time.DateOnly) || s[4] != '-' {
		return ""
	}
	layout, rest := time.DateOnly, s[len(time.DateOnly):]
	if strings.HasPrefix(rest, "T") || strings.HasPrefix(rest, " ") {
		zone := strings.TrimLeft(rest[1:], "0123456789:.,")
		layout += rest[:1] + "15:04"
		if len(rest)-len(zone) > len("T15:04") {
			layout += ":05" // which also takes a fraction
		}
		rest = zone
	}
	zone := strings.TrimLeft(rest, " ")
	layout += rest[:len(rest)-len(zone)]
	switch {
	case zone == "":
		return layout
	case zone != "Z" && zone[0] != '+' && zone[0] != '-':
		return layout + "MST"
	case len(zone) == len("+07"):
		return layout + "Z07"
	case len(zone) == len("+0700"):
		return layout + "Z0700"
	}
	return layout + "Z07:00"
}

// inMailLayout respells a time of RFC 822, which RSS has, in one of the two layouts of RFC 1123. The
// weekday and the seconds may be missing, and the year may have two digits. Other text stays as it is.
func inMailLayout(s string) (layout, respelt string) {
	if _, rest, ok := strings.Cut(s, ","); ok {
		s = rest
	}
	words := strings.Fields(s)
	if len(words) != 5 {
		return time.RFC1123Z, s
	}
	day, month, year, clock, zone := words[0], words[1], words[2], words[3], words[4]
	if len(day) == 1 {
		day = "0" + day
	}
	if len(month) > len("Jan") {
		if long, err := time.Parse("January", month); err == nil {
			month = long.Format("Jan")
		}
	}
	switch {
	case len(year) == 2 && year < "50":
		year = "20" + year
	case len(year) == 2:
		year = "19" + year
	}
	if strings.Count(clock, ":") == 1 {
		clock += ":00"
	}
	layout = time.RFC1123
	switch {
	case zone == "UT" || zone == "Z":
		zone = "UTC"
	case zone[0] == '+' || zone[0] == '-':
		layout, zone = time.RFC1123Z, strings.Replace(zone, ":", "", 1)
	}
	// The package time wants a weekday, and makes no use of it.
	return layout, strings.Join([]string{"Mon,", day, month, year, clock, zone}, " ")
}
