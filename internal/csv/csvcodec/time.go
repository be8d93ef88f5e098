package csvcodec

import (
	"cmp"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// time reads a time in the field's own layout, in one of the caller's, or in whatever way the file spells it.
func (d *decoder) time(b *binding, p *time.Time, s string) *csvfile.Misfit {
	location, own := cmp.Or(d.options.Location, time.UTC), b.Options.Form.Layout
	var unknownZone error
	// The package time copies what it keeps of s, such as a zone's name.
	parses := func(layout, s string) bool {
		t, err := number.ParseLayout(layout, s, location)
		if _, ok := err.(*number.ZoneError); ok {
			unknownZone = err
		}
		*p = t
		return err == nil
	}
	if own != "" && parses(own, s) {
		return nil
	}
	padded := s
	s = strings.TrimSpace(s)
	if own != "" && s != padded && parses(own, s) {
		return nil
	}
	stated := orderOf(own)
	for _, layout := range d.options.Layouts {
		if parses(layout, s) {
			return nil
		}
	}
	if unknownZone != nil {
		return csvfile.TimeMisfit(unknownZone, s)
	}
	// Other cells of the column may have been read by the layouts, and this one must not differ in its order.
	for _, layout := range d.options.Layouts {
		stated |= orderOf(layout)
	}
	var misfit *csvfile.Misfit
	*p, misfit = b.judge.Time(s, location, cmp.Or(stated, csvcell.AnyOrder))
	return misfit
}

// orderOf returns the order that a layout gives to a date such as 04/03/2024, if any.
func orderOf(layout string) csvcell.Orders {
	if layout == "" {
		return 0
	}
	var buf [64]byte
	sample := time.Date(1999, 12, 25, 0, 0, 0, 0, time.UTC).AppendFormat(buf[:0], layout)
	if d, ok := csvcell.ScanDate(string(sample)); ok && d.Local {
		return d.Fits
	}
	return 0
}
