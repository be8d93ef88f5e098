package jsondec

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// This file decodes the standard types that have a form of their own.

// bytes decodes the base64 string at i.
func (d *decoder) bytes(i int, p *[]byte, t *plan) int {
	s, end := d.borrowString(i)
	text := mem.AsBytes(s)
	var into []byte
	if compat.V2 {
		into = (*p)[:0] // Go 1.27 reuses the target's array
	}
	if cap(into) == 0 {
		if out := d.memory.Take(simd.DecodedBase64Len(text)); simd.DecodeBase64(out, text) {
			*p = out
			return end
		}
	} else if n := simd.DecodedBase64Len(text); len(text)%4 == 0 {
		if out := slices.Grow(into, n)[:n]; simd.DecodeBase64(out, text) {
			*p = out
			return end
		}
	}
	// The kernel takes only well-formed text without line breaks. The errors are the standard package's own.
	out, err := base64.StdEncoding.AppendDecode(into, text)
	switch {
	case err == nil && out == nil:
		*p = []byte{}
	case err == nil:
		*p = out
	case compat.V2:
		d.recordTypeError(i, typeError{value: "string", typ: t.typ.Type, offset: end, cause: err})
	default:
		d.recordError(i, func() error { return err })
	}
	return end
}

// raw decodes into a RawMessage.
func (d *decoder) raw(i int, p *[]byte) int {
	end := d.skip(i)
	switch {
	case d.broken:
		return d.Len
	// Like RawMessage's own method, it reuses the target's array if that is large enough.
	case cap(*p) < end-i:
		*p = d.memory.Clone(d.Bytes(i, end))
	default:
		*p = append((*p)[:0], d.Bytes(i, end)...)
	}
	return end
}

// unusualTime decodes whatever ParseTime has declined. Errors keep the text, so it is a copy.
func (d *decoder) unusualTime(i int, p *time.Time, t *plan) int {
	if d.isV2() {
		return d.leaveToStandard(i, p)
	}
	if !compat.V2 {
		end := d.skip(i)
		if d.broken {
			return end
		}
		if err := p.UnmarshalJSON(d.memory.Clone(d.Bytes(i, end))); err != nil {
			return d.abortWith(i, err)
		}
		return end
	}
	if d.At(i) != '"' {
		return d.skipMismatch(i, t)
	}
	text, end := d.str(i)
	var v time.Time
	if err := v.UnmarshalText(mem.AsBytes(text)); err != nil {
		d.recordError(i, func() error { return err })
	} else {
		*p = v
	}
	return end
}

// number decodes a value other than null into a Number.
func (d *decoder) number(i int, p *string, quoted bool) int {
	first, end := d.At(i), d.skip(i)
	if d.broken {
		return end
	}
	text := d.String(i, end)
	if first == '"' {
		text, _ = d.borrowString(i)
	}
	if first == '"' && number.Valid(text) || isNumber(first) && !quoted {
		*p = d.memory.String(text)
		return end
	}
	switch {
	case compat.V2: // it knows no place for these errors
		d.recordError(i, func() error {
			err := &compat.TypeError{Value: kindName(first), Type: compat.Number}
			if first == '"' {
				err.Value += " " + d.String(i, end)
				compat.SetCause(err, strconv.ErrSyntax)
			}
			return compat.NewTypeError(err)
		})
		return end
	case first == '"':
		return d.abortWith(i, invalidNumber(d.String(i, end)))
	}
	return d.skipWithTypeError(i, typeError{typ: compat.Number})
}

// invalidNumber is Go 1.26's error for a string that is no Number.
func invalidNumber(literal string) error {
	return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", literal)
}
