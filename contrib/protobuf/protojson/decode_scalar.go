package protojson

import (
	"encoding/base64"
	"math"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Each method here stores nothing if it declines. None looks at what follows a number or a literal:
// unless that is a comma or a bracket, the array or object declines.

func (d *decoder) str(i int, v *string) int {
	if d.At(i) != '"' {
		return declined
	}
	if end := d.Stop(i + 1); d.At(end) == '"' {
		*v = d.memory.Padded(unsafe.Add(d.Base, i+1), end-i-1)
		return end + 1
	}
	s, end := d.Borrow(i)
	*v = d.memory.Padded(mem.StringData(s), len(s))
	return end
}

func (d *decoder) boolean(i int, v *bool) int {
	switch word := mem.Load64(d.Base, i); {
	case uint32(word) == jsonscan.True:
		*v = true
		return i + len("true")
	case jsonscan.IsFalse(word):
		return i + len("false")
	}
	return declined
}

// openQuote passes the quote that a number may have before it.
func (d *decoder) openQuote(i int) (_ int, quoted bool) {
	if d.At(i) == '"' {
		return i + 1, true
	}
	return i, false
}

// closeQuote passes its partner, after a number whose parser has returned end.
func (d *decoder) closeQuote(end int, quoted bool) int {
	switch {
	case end == 0:
		return declined
	case !quoted:
		return end
	case d.At(end) == '"':
		return end + 1
	}
	return declined
}

// integer reads into the integer of the given size at v.
func (d *decoder) integer(i int, v unsafe.Pointer, size int, signed bool) int {
	i, quoted := d.openQuote(i)
	largest := uint64(math.MaxUint64) >> (uint(64-8*size) & 63)
	negative := signed && d.At(i) == '-'
	if signed {
		largest /= 2
	}
	if negative {
		i, largest = i+1, largest+1
	}
	n, end := number.ParseUint(d.Base, i)
	if end == 0 || n > largest {
		return declined
	}
	if number.Continues(d.At(end)) {
		// Languages that have only floats write 5 as 5.0.
		if d.String(end, end+2) != ".0" || number.Skip(d.Base, i) != end+2 {
			return declined
		}
		end += 2
	}
	if negative {
		n = -n
	}
	end = d.closeQuote(end, quoted)
	if end != declined {
		mem.StoreInteger(v, size, n)
	}
	return end
}

var nonFinite = map[string]float64{notANumber: math.NaN(), infinity: math.Inf(1), minusInfinity: math.Inf(-1)}

// float reads into the float of the given size at v.
func (d *decoder) float(i int, v unsafe.Pointer, size int) int {
	digits, quoted := d.openQuote(i)
	var f float64
	var end int
	if size == 8 {
		f, end = number.ParseFloat(d.Base, digits)
	} else {
		var narrow float32
		narrow, end = number.ParseFloat32(d.Base, digits)
		f = float64(narrow)
	}
	end = d.closeQuote(end, quoted)
	if end == declined {
		var name string
		var isNamed bool
		name, end = d.borrow(i)
		f, isNamed = nonFinite[name]
		if !isNamed {
			return declined
		}
	}
	if size == 8 {
		*(*float64)(v) = f
	} else {
		*(*float32)(v) = float32(f)
	}
	return end
}

func (d *decoder) enum(i int, v *int32, names *enum) int {
	if d.At(i) != '"' {
		return d.integer(i, unsafe.Pointer(v), 4, true)
	}
	name, end := d.Borrow(i)
	if end == declined {
		return declined
	}
	entry := names.numbers.find(name)
	if entry == nil {
		return declined
	}
	*v = entry.number
	return end
}

// base64 reads either alphabet, with or without padding. If nilIfEmpty is set, "" leaves nil.
func (d *decoder) base64(i int, v *[]byte, nilIfEmpty bool) int {
	text, end := d.borrow(i)
	if end == declined {
		return declined
	}
	decoded := d.memory.Take(simd.DecodedBase64Len(mem.AsBytes(text)))
	if !simd.DecodeBase64(decoded, mem.AsBytes(text)) {
		var err error
		decoded, err = encodingOf(text).DecodeString(text)
		if err != nil {
			return declined
		}
	}
	if len(decoded) > 0 || !nilIfEmpty {
		*v = decoded
	}
	return end
}

// encodingOf returns the variant of base64 that text is in, if it is in any.
func encodingOf(text string) *base64.Encoding {
	forURLs, whole := strings.ContainsAny(text, "-_"), len(text)%4 == 0
	switch {
	case forURLs && whole:
		return base64.URLEncoding
	case forURLs:
		return base64.RawURLEncoding
	case whole:
		return base64.StdEncoding
	}
	return base64.RawStdEncoding
}
