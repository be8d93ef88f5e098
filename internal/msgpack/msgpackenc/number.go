package msgpackenc

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/number"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// number writes a json.Number as an integer or a float if that keeps all its digits,
// and otherwise as a string.
func (e *encoder) number(dst unsafe.Pointer, text string) unsafe.Pointer {
	if text = cmp.Or(text, "0"); !number.Valid(text) {
		return e.fail(fmt.Errorf("invalid json.Number %.40q", text))
	}
	if !strings.ContainsAny(text, ".eE") {
		if v, err := strconv.ParseInt(text, 10, 64); err == nil {
			return wire.PutInt(dst, v)
		}
		if v, err := strconv.ParseUint(text, 10, 64); err == nil {
			return wire.PutUint(dst, v)
		}
	} else if f, err := strconv.ParseFloat(text, 64); err == nil && digits(text) == digits(strconv.FormatFloat(f, 'e', -1, 64)) {
		return wire.PutFloat64(dst, math.Float64bits(f))
	}
	return e.str(dst, text)
}

// digits returns the significant digits of a number.
func digits(text string) string {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		text = text[:i]
	}
	return strings.Trim(strings.Replace(text, ".", "", 1), "-0")
}
