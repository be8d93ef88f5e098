package payload

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

var startsAsTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:`)

// scalarTraits describes a scalar other than null or a number. Only if mayBeTime is a string tried as one.
func scalarTraits(c *cursor, mayBeTime bool) traits {
	switch {
	case c.Kind == tokens.Verbatim:
		return sawSurrogate
	case c.Kind == tokens.Bool && c.Text == "true":
		return sawBool
	case c.Kind == tokens.Bool:
		return sawBool | sawZero
	case c.Text == "":
		return sawString | sawNonTime | sawText | sawZero
	case !mayBeTime:
		return sawString
	}
	switch t, exact := parseTime(c.reader.Raw()); {
	case exact && t.IsZero():
		return sawString | sawZero
	case exact:
		return sawString
	case !startsAsTime.MatchString(c.Text):
		return sawString | sawNonTime | sawText
	case !fitsTime(c.reader.Raw()):
		return sawString | sawNonTime | sawNearTime | sawText
	}
	return sawString | sawNonTime | sawNearTime
}

// fitsTime reports whether a time.Time can read a JSON string, and then write it in any spelling.
func fitsTime(quoted string) bool {
	var t time.Time
	if t.UnmarshalJSON([]byte(quoted)) != nil {
		return false
	}
	_, err := t.MarshalJSON()
	return err == nil
}

// parseTime reads a JSON string if a time.Time writes the same text back, and Protobuf can hold it.
func parseTime(quoted string) (time.Time, bool) {
	text := quoted[1 : len(quoted)-1]
	if len(text) <= len(time.DateTime) || len(text) > len(time.RFC3339Nano) {
		return time.Time{}, false
	}
	t, err := time.Parse(time.RFC3339, text)
	if year := t.UTC().Year(); err != nil || year < 1 || year > 9999 {
		return t, false
	}
	var room [len(time.RFC3339Nano)]byte
	again, err := t.AppendText(room[:0])
	return t, err == nil && string(again) == text
}

func (s *shape) addNumber(text string) {
	t := sawNumber
	if isZeroNumber(text) {
		t |= sawZero
	}
	if !tokens.IsInteger(text) || text == "-0" { // only a float keeps that sign
		t |= sawFraction
	} else {
		t |= integerTraits(text)
	}
	const alwaysExact = 15 // digits
	if t.has(sawFraction) || len(text) > alwaysExact {
		f, exact := parseFloat(text)
		if !exact {
			t |= sawInexact
		}
		if t.has(sawFraction) || !exact {
			if s.digits == nil {
				s.digits = new(digitCensus)
			}
			s.digits.add(text, f)
		}
	}
	s.traits |= t
}

func isZeroNumber(text string) bool {
	for _, c := range []byte(text) {
		if c|0x20 == 'e' {
			break
		} else if c > '0' && c <= '9' {
			return false
		}
	}
	return true
}

func integerTraits(text string) traits {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n < 0 {
		return sawNegative
	} else if err == nil {
		return 0
	} else if _, err := strconv.ParseUint(text, 10, 64); err == nil {
		return sawUnsigned
	}
	return sawHuge
}

// parseFloat reports whether the nearest float64 is written back as the same decimal value.
func parseFloat(text string) (f float64, exact bool) {
	const longest = 1000 // beyond it, strconv may cut the exponent short
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || len(text) > longest {
		return f, false
	} else if len(text) <= 15 && math.Abs(f) > 1e-300 {
		return f, true
	}
	var a, b, printed [32]byte
	shortest := strconv.AppendFloat(printed[:0], f, 'e', -1, 64)
	return f, bytes.Equal(tokens.Significant(a[:0], text), tokens.Significant(b[:0], string(shortest)))
}
