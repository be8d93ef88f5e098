package csvfile

import (
	"errors"
	"fmt"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
)

// A dateStyle is what is known of the order in a column's dates.
type dateStyle struct {
	ruledOut   csvcell.Orders // never all of them
	mixedOrder bool           // some date fits none of the others
}

func (c *Column) possibleOrders() csvcell.Orders { return csvcell.AnyOrder &^ c.ruledOut }

func (c *Column) noteDate(s string) {
	if d, ok := csvcell.ScanDate(s); ok && d.Local {
		c.noteOrders(d.Fits)
	}
}

func (c *Column) noteOrders(fits csvcell.Orders) {
	if fits&c.possibleOrders() == 0 {
		c.mixedOrder = true
	} else {
		c.ruledOut |= csvcell.AnyOrder &^ fits
	}
}

// Time reads s, the column's cell in the current row. A time that names no zone is in location.
// A date such as 25/12/2024 must turn out to have one of the allowed orders.
func (c *Column) Time(s string, location *time.Location, allowed csvcell.Orders) (time.Time, *Misfit) {
	d, ok := csvcell.ScanDate(s)
	if !ok {
		return time.Time{}, TimeMisfit(csvcell.ErrClock, s)
	}
	orders := d.Fits
	if d.Local {
		var reason string
		if orders, reason = c.judgeOrder(&d); reason == "" && orders&allowed == 0 {
			reason = "fits none of the stated layouts"
		}
		if reason != "" {
			return time.Time{}, &Misfit{Reason: fmt.Sprintf("the date %.60q %s", s, reason), Option: OptionTimeLayouts}
		}
	}
	t, err := d.Time(orders, location)
	if err != nil {
		return time.Time{}, TimeMisfit(err, s)
	}
	return t, nil
}

// TimeMisfit explains the error of parsing the time s.
func TimeMisfit(err error, s string) *Misfit {
	if _, ok := errors.AsType[*number.ZoneError](err); ok {
		return &Misfit{Reason: err.Error(), Option: OptionLocation}
	}
	misfit := Expected("a time such as 2006-01-02 or 2006-01-02T15:04:05Z", s)
	if err == csvcell.ErrCentury {
		misfit.Reason = fmt.Sprintf("the year of %.60q may be in this century or the last", s)
	} else if _, isNumber := csvcell.ScanNumber(s); isNumber {
		misfit.Reason += ", which may be a spreadsheet's number for a date"
		return misfit
	}
	misfit.Option = OptionTimeLayouts
	return misfit
}

// judgeOrder returns the orders to read d in, or why there is none.
func (c *Column) judgeOrder(d *csvcell.Date) (_ csvcell.Orders, reason string) {
	c.noteOrders(d.Fits)
	if d.Fits&c.possibleOrders() == 0 {
		return 0, "has its day and month in another order than the column's other dates"
	}
	if d.InDoubt(c.possibleOrders()) {
		c.settle(func() bool { return c.likelyOrders(d).Single() })
		if orders := c.likelyOrders(d); orders.Single() {
			c.noteOrders(orders)
		}
	}
	switch orders := c.possibleOrders(); {
	case c.mixedOrder && d.InDoubt(d.Fits):
		return 0, "may have its day or its month first, since the column has both orders"
	case !d.InDoubt(orders):
		return orders, ""
	case orders&csvcell.YearFirst != 0:
		return 0, "may have its day, its month or its year first"
	}
	return 0, "may have its day or its month first"
}

func (c *Column) likelyOrders(d *csvcell.Date) csvcell.Orders {
	own, others := c.possibleOrders(), c.reader.judge.orders
	switch {
	case own.Single():
		return own
	case others != 0 && !others.Single():
		return 0
	case others != 0:
		return own & others
	case d.Dotted && c.reader.separator == ';': // the countries that have both all put the day first
		return own & csvcell.DayFirst
	}
	return own
}
