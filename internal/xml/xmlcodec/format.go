package xmlcodec

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// parseFormatted reads a time or a duration in the form that its tag gives. It also reads the usual
// form, where that can't be taken for the other.
func parseFormatted(form *schema.Form, p unsafe.Pointer, text []byte) error {
	s := string(bytes.TrimSpace(text))
	switch form.Kind {
	case schema.TimeLayout:
		t, err := number.ParseLayout(form.Layout, s, time.UTC)
		*(*time.Time)(p) = t
		if _, misspelt := err.(*time.ParseError); !misspelt {
			return err
		}
		if parseTime((*time.Time)(p), text) != nil {
			return fmt.Errorf("expected a time in the layout %q, not %.80q", form.Layout, s)
		}
	case schema.UnixTime:
		seconds, isNumber := parseSeconds(s, form.Digits)
		t, fits := seconds.UnixTime()
		*(*time.Time)(p) = t
		if !(isNumber && fits) && parseTime((*time.Time)(p), text) != nil {
			return fmt.Errorf("expected a Unix time, not %.80q", s)
		}
	default:
		d, ok := parseDuration(form, s)
		*(*time.Duration)(p) = d
		if !ok {
			example := appendFormatted(nil, form, reflect.ValueOf(90*time.Second))
			return fmt.Errorf("expected a duration like %s, not %.80q", example, s)
		}
	}
	return nil
}

func parseSeconds(s string, digits int) (_ number.Seconds, ok bool) {
	if !number.Valid(s) {
		return number.Seconds{}, false
	}
	return number.ParseSeconds(s, digits)
}

func parseDuration(form *schema.Form, s string) (_ time.Duration, ok bool) {
	if s == "" {
		return 0, true
	}
	if form.Kind == schema.DurationText {
		if number.Valid(s) {
			s += "ns" // as encoding/xml writes a duration
		}
		d, err := time.ParseDuration(s)
		return d, err == nil
	}
	seconds, isNumber := parseSeconds(s, form.Digits)
	d, fits := seconds.Duration()
	return d, isNumber && fits
}

// appendFormatted appends a float, a time or a duration in the form that its tag gives.
func appendFormatted(out []byte, form *schema.Form, v reflect.Value) []byte {
	var seconds number.Seconds
	switch form.Kind {
	case schema.Fixed:
		return strconv.AppendFloat(out, v.Float(), 'f', form.Digits, v.Type().Bits())
	case schema.DurationText:
		return append(out, time.Duration(v.Int()).String()...)
	case schema.TimeLayout:
		t, _ := reflect.TypeAssert[time.Time](v)
		return t.AppendFormat(out, form.Layout)
	case schema.UnixTime:
		t, _ := reflect.TypeAssert[time.Time](v)
		unit := int(math.Pow10(9 - form.Digits))
		seconds = number.SecondsOf(t.Unix(), int64(t.Nanosecond()/unit*unit))
	default:
		seconds = number.SecondsOf(v.Int()/1e9, v.Int()%1e9)
	}
	out = slices.Grow(out, number.Room)
	start := mem.BytesData(out[len(out) : len(out)+number.Room])
	return out[:len(out)+mem.Distance(start, number.PutSeconds(start, seconds, form.Digits))]
}
