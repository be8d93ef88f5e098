package xmlcodec

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// storeThrough is store for a type that may be a pointer, a slice or an Optional.
func (d *decoder) storeThrough(t *plan, p unsafe.Pointer, text []byte, at *site) bool {
	for ; t.op.wraps(); t = t.elem {
		p = d.enter(t, p)
	}
	return d.store(t, p, text, at)
}

// store sets the value at p from text, of which it keeps nothing.
func (d *decoder) store(t *plan, p unsafe.Pointer, text []byte, at *site) bool {
	var err error
	switch t.op {
	case opString:
		*(*string)(p) = d.clone(text)
	case opBytes:
		*(*[]byte)(p) = d.cloneBytes(text)
	case opInt, opUint, opFloat, opBool:
		err = parseScalar(t, p, text)
	case opTime:
		err = parseTime((*time.Time)(p), text)
	case opFormatted:
		err = parseFormatted(&t.format, p, text)
	case opTextMethod:
		var own []byte
		if len(text) > 0 || at.attr != nil {
			own = d.cloneBytes(text)
		}
		err = t.read(p, own)
	case opAttr:
		*(*xml.Attr)(p) = d.attr(at.attr)
	case opAttrMethod:
		err = t.typ.Pointer(p).(xml.UnmarshalerAttr).UnmarshalXMLAttr(d.attr(at.attr))
	default:
		d.fault = t.err
		return false
	}
	return err == nil || d.reject(*at, reason(t, text, err), err)
}

func (d *decoder) cloneBytes(text []byte) []byte {
	if len(text) == 0 {
		return []byte{}
	}
	return d.memory.Clone(text)
}

func (d *decoder) attr(a *xmlscan.Attr) xml.Attr {
	return xml.Attr{Name: xml.Name{Space: d.SpaceOf(&a.Name), Local: d.clone(a.Local())}, Value: d.clone(a.Value)}
}

// parseScalar gives strconv the window's own bytes. Its errors make a copy of them.
func parseScalar(t *plan, p unsafe.Pointer, text []byte) (err error) {
	s := mem.AsString(bytes.TrimSpace(text))
	if s == "" {
		s = "0"
	}
	var n uint64
	switch t.op {
	case opBool:
		*(*bool)(p), err = strconv.ParseBool(s)
		return err
	case opFloat:
		f, err := strconv.ParseFloat(s, 8*t.size)
		if t.size == 4 {
			*(*float32)(p) = float32(f)
		} else {
			*(*float64)(p) = f
		}
		return err
	case opInt:
		var i int64
		i, err = strconv.ParseInt(s, 10, 8*t.size)
		n = uint64(i)
	default:
		n, err = strconv.ParseUint(s, 10, 8*t.size)
	}
	mem.StoreInteger(p, t.size, n)
	return err
}

var expectations = map[op]string{
	opInt:   "an integer",
	opUint:  "an integer without a sign",
	opFloat: "a number",
	opBool:  "true, false, 1 or 0",
}

func reason(t *plan, text []byte, err error) string {
	expected, ok := expectations[t.op]
	switch {
	case !ok:
		return err.Error() // a method's, or one about a time
	case errors.Is(err, strconv.ErrRange):
		return fmt.Sprintf("the number %.80s is out of range", bytes.TrimSpace(text))
	}
	return fmt.Sprintf("expected %s, not %.80q", expected, text)
}
