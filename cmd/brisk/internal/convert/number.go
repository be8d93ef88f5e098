package convert

import (
	"bytes"
	"math"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	// safeDigits is how many significant digits every normal float64 keeps.
	safeDigits = 15
	// floatDigits is how many tell any two of them apart.
	floatDigits    = 17
	smallestNormal = 0x1p-1022
)

// putNumber writes a JSON number as MessagePack at dst, which has msgpackwire.Room.
func putNumber(dst unsafe.Pointer, text string, round bool) (unsafe.Pointer, error) {
	if tokens.IsInteger(text) && text != "-0" {
		if text[0] == '-' {
			if n, err := strconv.ParseInt(text, 10, 64); err == nil {
				return msgpackwire.PutInt(dst, n), nil
			}
		} else if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return msgpackwire.PutUint(dst, n), nil
		}
		if !round {
			return nil, refusef("MessagePack can't hold the integer %s in 64 bits (--round takes the nearest float)", tokens.Excerpt(text))
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, refusef("the number %s is too large for MessagePack", tokens.Excerpt(text))
	}
	if !round && !keepsDigits(f, text) {
		return nil, refusef("MessagePack can't hold the number %s (--round takes the nearest, %v)", tokens.Excerpt(text), f)
	}
	return msgpackwire.PutFloat64(dst, math.Float64bits(f)), nil
}

// keepsDigits reports whether text is a way to print f, the float nearest to it: in its shortest
// form, or to at most 17 digits as C's %.17g does.
func keepsDigits(f float64, text string) bool {
	if len(text) <= safeDigits && math.Abs(f) >= smallestNormal {
		return true
	}
	var a, b, printed [32]byte
	digits := tokens.Significant(a[:0], text)
	if len(digits) > floatDigits || f == 0 {
		return len(digits) == 0
	}
	for _, precision := range [...]int{-1, len(digits) - 1} {
		if bytes.Equal(digits, tokens.Significant(b[:0], string(strconv.AppendFloat(printed[:0], f, 'e', precision, 64)))) {
			return true
		}
	}
	return false
}
