package csvcodec

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// isPlain reports whether s, a JSON number, means what it does in JSON.
func (b *binding) isPlain(s string) bool {
	if b.judge.Plain {
		return true
	}
	if strings.IndexByte(s, '.') >= 0 {
		return false
	}
	b.judge.NoteWhole(s)
	return true
}

// storeInteger stores v or its negative, and reports whether that fits the column.
func (c *column) storeInteger(p unsafe.Pointer, v uint64, negative bool) bool {
	most := uint64(math.MaxUint64) >> (uint(-c.bits) & 63)
	if c.reads == kindInt {
		most >>= 1
	}
	if negative {
		if c.reads == kindUint && v > 0 || v > most+1 && c.reads == kindInt {
			return false
		}
		v = -v
	} else if v > most {
		return false
	}
	mem.StoreInteger(p, c.bits>>3, v)
	return true
}

// integer takes a fraction of zeros, which a formatted cell has, but no exponent: a spreadsheet
// writes one in place of the last digits.
func (b *binding) integer(p unsafe.Pointer, s string) *csvfile.Misfit {
	const what = "a whole number"
	text, f := b.judge.Number(s, what)
	if f != nil {
		return f
	}
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	switch {
	case strings.ContainsAny(text, "eE"):
		return roundedOff(what, s)
	case strings.Trim(fraction, "0") != "":
		return csvfile.Expected(what, s)
	}
	if v, err := strconv.ParseUint(whole, 10, 64); err == nil && b.storeInteger(p, v, negative) {
		return nil
	}
	least, most := int64(0), uint64(math.MaxUint64)>>(64-b.bits)
	if b.reads == kindInt {
		least, most = -1<<(b.bits-1), most>>1
	}
	return csvfile.Expected(fmt.Sprintf("%s from %d to %d", what, least, most), s)
}

func roundedOff(what, s string) *csvfile.Misfit {
	return &csvfile.Misfit{Reason: csvfile.Expected(what, s).Reason + ", which a spreadsheet may have rounded"}
}

func (b *binding) float(p unsafe.Pointer, s string) *csvfile.Misfit {
	text := strings.TrimSpace(s)
	if word := strings.TrimLeft(text, "+-"); !strings.EqualFold(word, "inf") && !strings.EqualFold(word, "infinity") && !strings.EqualFold(word, "nan") {
		var f *csvfile.Misfit
		if text, f = b.judge.Number(s, "a number"); f != nil {
			return f
		}
	}
	v, err := strconv.ParseFloat(text, b.bits)
	switch {
	case err != nil:
		return csvfile.Expected("a number within range", s)
	case b.reads == kindFloat32:
		*(*float32)(p) = float32(v)
	default:
		*(*float64)(p) = v
	}
	return nil
}

func (d *decoder) numberText(b *binding, p *string, s string) *csvfile.Misfit {
	text, f := b.judge.Number(s, "a number")
	*p = d.memory.String(text)
	return f
}

// seconds reads a Unix time or a duration from a number.
func (b *binding) seconds(p unsafe.Pointer, s string) *csvfile.Misfit {
	form := &b.Options.Form
	what := secondsNames[form.Kind][form.Digits/3]
	text, f := b.judge.Number(s, what)
	if f != nil {
		return f
	}
	span, ok := number.ParseSeconds(text, form.Digits)
	switch {
	case !ok:
	case form.Kind == schema.DurationNumber:
		*(*time.Duration)(p), ok = span.Duration()
	case strings.ContainsAny(text, "eE"):
		return roundedOff(what, s)
	default:
		*(*time.Time)(p), ok = span.UnixTime()
	}
	if !ok {
		return csvfile.Expected(what+" within range", s)
	}
	return nil
}

var secondsNames = func() (names [schema.DurationNumber + 1][4]string) {
	for i, unit := range []string{"seconds", "milliseconds", "microseconds", "nanoseconds"} {
		names[schema.UnixTime][i], names[schema.DurationNumber][i] = "a Unix time in "+unit, "a duration in "+unit
	}
	return names
}()
