package csvcodec

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// unambiguous holds the layouts that can be read in only one way. Each also takes a fraction of a second.
var unambiguous = func() (layouts []string) {
	for _, date := range []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
		layouts = append(layouts, date, date+" 3:04 PM", date+" 3:04:05 PM")
		for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				layouts = append(layouts, date+clock+zone)
			}
		}
	}
	return layouts
}()

// time reads a time in the field's own layout, in one of the caller's, or in one that leaves no doubt.
func (d *decoder) time(c *column, p *time.Time, s string, lastLayout *uint8) *fault {
	location, own := cmp.Or(d.options.Location, time.UTC), c.Options.Form.Layout
	parses := func(layout, s string) bool {
		t, err := time.ParseInLocation(layout, s, location)
		*p = t
		return err == nil
	}
	// The result may keep a zone's name, so it is parsed from a copy.
	if s = d.memory.String(s); own != "" && parses(own, s) {
		return nil
	}
	if s = strings.TrimSpace(s); own != "" && parses(own, s) {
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
	// A column keeps to one layout, so the search starts with the last that has fitted.
	for range unambiguous {
		if parses(unambiguous[*lastLayout], local) {
			return nil
		}
		*lastLayout = uint8((int(*lastLayout) + 1) % len(unambiguous))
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
