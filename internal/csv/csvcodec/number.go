package csvcodec

import (
	"cmp"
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

func allDigits(s string) bool { return s != "" && leadingDigits(s) == len(s) }

func leadingDigits(s string) (n int) {
	for n < len(s) && s[n]-'0' < 10 {
		n++
	}
	return n
}

// normalize respells s, a number in the given format, as JSON would. The result lasts until the next call.
func (d *decoder) normalize(s string, decimal, thousands rune) (_ string, ok bool) {
	out := d.digits[:0]
	s = strings.TrimSpace(s)
	if rest, found := cutAny(s, "-", "−"); found {
		s, out = rest, append(out, '-')
	} else {
		s = strings.TrimPrefix(s, "+")
	}
	sign := len(out)
	if out, s, ok = appendWhole(out, s, thousands); !ok {
		return "", false
	}
	digits := len(out) - sign
	out = append(out[:sign], cmp.Or(strings.TrimLeft(mem.AsString(out[sign:]), "0"), "0")...)
	if s != "" && rune(s[0]) == decimal {
		n := leadingDigits(s[1:])
		if n > 0 {
			out = append(append(out, '.'), s[1:1+n]...)
		}
		s, digits = s[1+n:], digits+n
	}
	d.digits = append(out, s...)
	return mem.AsString(d.digits), digits > 0 && (s == "" || s[0]|0x20 == 'e' && number.Valid(mem.AsString(d.digits)))
}

func cutAny(s string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(s, prefix); found {
			break
		}
	}
	return rest, found
}

// cutThousands takes the given separator off the start of s, in any of the forms that it is typeset in.
func cutThousands(s string, thousands rune) (rest string, found bool) {
	switch thousands {
	case 0:
		return s, false
	case ' ':
		return cutAny(s, " ", "\u00a0", "\u202f", "\u2009")
	case '\'':
		return cutAny(s, "'", "’")
	}
	return cutAny(s, string(thousands))
}

// appendWhole moves the digits before any fraction from s to out. Groups have three digits, or,
// as in India, two before the last. That keeps a decimal such as 1,5 from passing for 15.
func appendWhole(out []byte, s string, thousands rune) (_ []byte, rest string, ok bool) {
	for first := true; ; first = false {
		n := leadingDigits(s)
		out = append(out, s[:n]...)
		next, more := cutThousands(s[n:], thousands)
		switch {
		case !more:
			return out, s[n:], first || n == 3
		case n > 3, first && (n == 0 || s[0] == '0'), !first && n < 2:
			return out, s, false
		}
		s = next
	}
}

// numeral returns s as a JSON number, or why it is not what the column expects.
func (d *decoder) numeral(s, what string) (string, *fault) {
	if text, ok := d.normalize(s, cmp.Or(d.options.Decimal, '.'), d.options.Thousands); ok {
		return text, nil
	}
	f := expected(what, s)
	for _, format := range [][2]rune{{',', '.'}, {'.', ','}, {',', ' '}, {'.', ' '}, {'.', '\''}} {
		if _, ok := d.normalize(s, format[0], format[1]); ok {
			f.reason, f.option = f.reason+", which may have a decimal comma or a thousands separator", optionNumberFormat
			if d.options.Decimal != 0 {
				f.reason = expected(what, s).reason + ", whose decimal mark or thousands separator is not the stated one"
			}
			break
		}
	}
	return "", f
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
func (d *decoder) integer(c *column, p unsafe.Pointer, s string) *fault {
	const what = "a whole number"
	text, f := d.numeral(s, what)
	if f != nil {
		return f
	}
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	switch {
	case d.options.Decimal == 0 && mayBeThousands(text):
		return unclearPoint(s)
	case strings.ContainsAny(text, "eE"):
		return roundedOff(what, s)
	case strings.Trim(fraction, "0") != "":
		return expected(what, s)
	}
	if v, err := strconv.ParseUint(whole, 10, 64); err == nil && c.storeInteger(p, v, negative) {
		return nil
	}
	least, most := int64(0), uint64(math.MaxUint64)>>(64-c.bits)
	if c.reads == kindInt {
		least, most = -1<<(c.bits-1), most>>1
	}
	return expected(fmt.Sprintf("%s from %d to %d", what, least, most), s)
}

func roundedOff(what, s string) *fault {
	return &fault{reason: expected(what, s).reason + ", which a spreadsheet may have rounded"}
}

func (d *decoder) float(c *column, p unsafe.Pointer, s string, row *csvfile.Row) *fault {
	text := strings.TrimSpace(s)
	if word := strings.TrimLeft(text, "+-"); !strings.EqualFold(word, "inf") && !strings.EqualFold(word, "infinity") && !strings.EqualFold(word, "nan") {
		var f *fault
		if text, f = d.decimal(s, "a number", row); f != nil {
			return f
		}
	}
	v, err := strconv.ParseFloat(text, c.bits)
	switch {
	case err != nil:
		return expected("a number within range", s)
	case c.reads == kindFloat32:
		*(*float32)(p) = float32(v)
	default:
		*(*float64)(p) = v
	}
	return nil
}

func (d *decoder) numberText(p *string, s string, row *csvfile.Row) *fault {
	text, f := d.decimal(s, "a number", row)
	*p = d.memory.String(text)
	return f
}

// seconds reads a Unix time or a duration from a number.
func (d *decoder) seconds(c *column, p unsafe.Pointer, s string, row *csvfile.Row) *fault {
	form := &c.Options.Form
	what := secondsNames[form.Kind][form.Digits/3]
	text, f := d.decimal(s, what, row)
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
		return expected(what+" within range", s)
	}
	return nil
}

var secondsNames = func() (names [schema.DurationNumber + 1][4]string) {
	for i, unit := range []string{"seconds", "milliseconds", "microseconds", "nanoseconds"} {
		names[schema.UnixTime][i], names[schema.DurationNumber][i] = "a Unix time in "+unit, "a duration in "+unit
	}
	return names
}()
