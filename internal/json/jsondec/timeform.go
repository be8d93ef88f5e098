package jsondec

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file reads times and durations whose brisk tag gives a format. encoding/json has no such tags,
// so a value that doesn't fit is a rejection, with a reason of brisk's own.

// timeInForm decodes a time or duration, other than null, in the form that its tag gives.
func (d *decoder) timeInForm(i int, p unsafe.Pointer, form *schema.Form) int {
	first, end := d.At(i), d.skip(i)
	if d.broken {
		return end
	}
	text := d.String(i, end)
	if first == '"' {
		text, _ = d.borrowString(i)
	}
	ok := false
	switch quoted := first == '"'; {
	case form.Kind == schema.TimeLayout && quoted:
		t, err := number.ParseLayout(form.Layout, text, nil)
		if zone, unknown := err.(*number.ZoneError); unknown {
			d.recordRejection(i, zone.Error)
			return end
		}
		ok = err == nil
		if ok {
			*(*time.Time)(p) = t
		}
	case form.Kind == schema.DurationText && quoted:
		v, err := time.ParseDuration(text)
		ok = err == nil
		if ok {
			*(*time.Duration)(p) = v
		}
	case form.Kind == schema.TimeLayout || form.Kind == schema.DurationText:
	case form.Quoted && quoted && number.Valid(text), !form.Quoted && isNumber(first):
		if !storeSeconds(p, form, text) {
			d.recordRejection(i, func() string { return describe(form) + " that is out of range" })
		}
		return end
	}
	if !ok {
		d.recordRejection(i, func() string {
			if found := valueName(first); first != '"' {
				return "expected " + describe(form) + ", found " + found
			} else if !form.Quoted && number.Valid(text) && (form.Kind == schema.UnixTime || form.Kind == schema.DurationNumber) {
				return "a number in quotes"
			}
			return fmt.Sprintf("expected %s, found %.60q", describe(form), text)
		})
	}
	return end
}

// storeSeconds stores the number text as a Unix time or a duration, and reports whether it fits.
func storeSeconds(p unsafe.Pointer, form *schema.Form, text string) bool {
	s, ok := number.ParseSeconds(text, form.Digits)
	if form.Kind == schema.UnixTime {
		t, fits := s.UnixTime()
		if ok && fits {
			*(*time.Time)(p) = t
		}
		return ok && fits
	}
	d, fits := s.Duration()
	if ok && fits {
		*(*time.Duration)(p) = d
	}
	return ok && fits
}

// describe names a form, for an error.
func describe(form *schema.Form) string {
	unit := [...]string{"seconds", "milliseconds", "microseconds", "nanoseconds"}[form.Digits/3]
	if form.Quoted {
		unit += " inside a string"
	}
	switch form.Kind {
	case schema.UnixTime:
		return "a Unix time in " + unit
	case schema.DurationNumber:
		return "a duration in " + unit
	case schema.DurationText:
		return `a duration such as "1h30m"`
	}
	return fmt.Sprintf("a time in the layout %q", form.Layout)
}
