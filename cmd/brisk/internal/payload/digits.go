package payload

import (
	"math"
	"strconv"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

const (
	// longDigits is how many significant digits mark a float as a result that nobody rounded.
	longDigits = 13
	// keptDigits is how many the suggested precision keeps of a field's median value.
	keptDigits = 8
	// leastDecimals keeps the milliseconds of a time in seconds.
	leastDecimals = 3
)

// A digitCensus is what it takes to suggest a precision for the floats at one place.
type digitCensus struct {
	long     bool // some have longDigits
	large    bool // some are too large for a precision to make sense
	decimals int  // the most that any needs, once the noise of arithmetic is rounded off
	// wanted counts the values by how many decimals keep keptDigits of them.
	wanted [schema.MaxPrecision + 1]int64
}

func (d *digitCensus) add(text string, f float64) {
	if f = math.Abs(f); f >= number.FixedLimit {
		d.large = true
	}
	if f == 0 || d.large {
		return
	}
	var digits, printed [32]byte
	n, exponent := len(tokens.Significant(digits[:0], text)), int(math.Floor(math.Log10(f)))
	if n >= longDigits {
		d.long = true
		n = len(tokens.Significant(digits[:0], string(strconv.AppendFloat(printed[:0], f, 'e', longDigits-1, 64))))
	}
	d.decimals = max(d.decimals, n-1-exponent)
	d.wanted[min(max(keptDigits-1-exponent, leastDecimals), schema.MaxPrecision)]++
}

func (d *digitCensus) merged(other *digitCensus) *digitCensus {
	if d == nil {
		return other
	} else if other != nil {
		d.long, d.large, d.decimals = d.long || other.long, d.large || other.large, max(d.decimals, other.decimals)
		for i, n := range other.wanted {
			d.wanted[i] += n
		}
	}
	return d
}

// precision returns the decimals to suggest, or -1.
func (d *digitCensus) precision() int {
	if d == nil || !d.long || d.large {
		return -1
	}
	var all, below int64
	for _, n := range d.wanted {
		all += n
	}
	median := 0
	for below = d.wanted[0]; 2*below <= all; below += d.wanted[median] {
		median++
	}
	if median == schema.MaxPrecision { // the values are so small that any precision would flatten them
		return -1
	}
	return min(d.decimals, median)
}
