package csvcodec

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

type encoder struct {
	file    *csvfile.Writer
	options *Options
	columns []*column
	count   int // of the values so far
	scratch []byte
	// marksPoints puts quotes around a number such as 1.234, which among semicolons would be in doubt.
	marksPoints bool
	comma       bool // is the decimal mark
}

// Write writes the header of T, and a row for each of values up to the first error.
func Write[T any](dst io.Writer, values iter.Seq2[T, error], o *Options) error {
	t := reflect.TypeFor[T]()
	e, err := newEncoder(dst, planOf(t), o)
	if err != nil {
		return err
	}
	indirect := t.Kind() == reflect.Pointer
	// A user's method may keep the address of its field, which must then stay as it is.
	exposed := !indirect && slices.ContainsFunc(e.columns, func(c *column) bool { return c.writes == kindMethod })
	held := new(T)
	for v, sourceErr := range values {
		if err = sourceErr; err != nil {
			break
		}
		*held = v
		p := unsafe.Pointer(held)
		if indirect {
			p = *(*unsafe.Pointer)(p)
		}
		if err = e.row(p); err != nil {
			break
		}
		// The source may take long, and the value should not be kept alive meanwhile.
		if exposed {
			held = new(T)
		} else {
			*held = *new(T)
		}
	}
	if flushErr := e.file.Flush(); err == nil {
		return flushErr
	}
	return err
}

func newEncoder(dst io.Writer, p *plan, o *Options) (*encoder, error) {
	columns, err := p.selected(o.Mask, func(c *column) bool { return c.writes != unsupported })
	if err = errors.Join(err, o.check()); err != nil {
		return nil, err
	}
	writing := o.Write
	writing.BOM = writing.BOM || o.Read.Charset != nil // so that the same settings read it back
	file, err := csvfile.NewWriter(dst, writing)
	if err != nil {
		return nil, err
	}
	e := &encoder{file: file, options: o, columns: columns, comma: o.Read.Decimal == ','}
	e.marksPoints = o.Read.Decimal == 0 && file.Separator() == ';'
	if o.Read.NoHeader {
		return e, nil
	}
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = c.Name
	}
	return e, file.Header(header)
}

func (e *encoder) row(base unsafe.Pointer) error {
	if base == nil {
		return fmt.Errorf("csv: value %d is nil", e.count)
	}
	for _, c := range e.columns {
		var p unsafe.Pointer
		if c.direct && c.omits == nil {
			p = unsafe.Add(base, c.Offset)
		} else {
			p = c.unwrap(base)
		}
		if p == nil {
			e.file.Blank()
		} else if c.writes == kindString && *(*string)(p) != "" {
			e.file.UncheckedText(*(*string)(p))
		} else if err := e.value(c, p); err != nil {
			return e.fault(c, err)
		}
	}
	if !e.file.RowIsUTF8() {
		i := slices.IndexFunc(e.columns, func(c *column) bool {
			p := c.unwrap(base)
			return c.writes == kindString && p != nil && !utf8.ValidString(*(*string)(p))
		})
		return e.fault(e.columns[max(i, 0)], csvfile.ErrInvalidUTF8)
	}
	e.count++
	e.scratch = streamio.Emptied(e.scratch)
	return e.file.EndRow()
}

func (e *encoder) fault(c *column, err error) error {
	return fmt.Errorf("csv: value %d, column %q: %w", e.count, c.Name, err)
}

// unwrap returns the address of c's value, or nil if it has none or is left out.
func (c *column) unwrap(base unsafe.Pointer) unsafe.Pointer {
	p := schema.Locate(base, &c.Field)
	switch {
	case p == nil || c.omits != nil && c.omits(p):
		return nil
	case c.wrapper == bare:
		return p
	case c.wrapper == pointer:
		return *(*unsafe.Pointer)(p)
	case c.wrapper == nullable:
		if *(*bool)(unsafe.Add(p, c.inner)) {
			return p
		}
	case *(*schema.Presence)(p) == schema.Present:
		return unsafe.Add(p, c.inner)
	}
	return nil
}

func (e *encoder) value(c *column, p unsafe.Pointer) error {
	w := e.file
	switch c.writes {
	case kindString:
		return e.text(c, p, *(*string)(p))
	case kindInt:
		w.Commit(number.PutInt(w.Room(), mem.LoadSigned(p, c.bits>>3)))
	case kindUint:
		w.Commit(number.PutUint(w.Room(), mem.LoadUnsigned(p, c.bits>>3)))
	case kindFloat64:
		e.float(c, *(*float64)(p))
	case kindFloat32:
		e.float(c, float64(*(*float32)(p)))
	case kindBool:
		dst, i := w.Room(), mem.Load8(p, 0)&1
		mem.Store64(dst, 0, boolWords[i])
		w.Commit(unsafe.Add(dst, len("false")-int(i)))
	case kindTime:
		return e.time(c, (*time.Time)(p))
	case kindSeconds:
		dst := w.Room()
		e.commitDecimal(dst, number.PutSeconds(dst, c.secondsOf(p), c.Options.Form.Digits))
	case kindDuration:
		w.Literal((*time.Duration)(p).String())
	case kindNumber:
		return e.numberText(*(*string)(p))
	case kindBytes:
		e.bytes(c, *(*[]byte)(p))
	case kindMethod:
		return e.method(c, p)
	}
	return nil
}

var boolWords = [2]uint64{mem.Load64(mem.StringData("false   "), 0), mem.Load64(mem.StringData("true    "), 0)}

// text writes s, which is the value at p. If it is empty, it gets quotes unless a blank cell would be read as that value.
func (e *encoder) text(c *column, p unsafe.Pointer, s string) error {
	if s == "" && (!c.direct || c.Options.Required || c.defaultRow != nil || !c.isZero(p)) {
		e.file.EmptyText()
		return nil
	}
	return e.file.Text(s)
}

func (e *encoder) method(c *column, p unsafe.Pointer) error {
	text, err := c.writeText(p, e.room())
	if err != nil {
		return err
	}
	switch s := mem.AsString(text); {
	case e.comma && number.Valid(s) && c.readText != nil && c.isDecimal():
		e.decimal(s)
	case e.options.Read.Decimal == 0 && csvfile.InDoubt(s) && number.Valid(s) &&
		(e.marksPoints || e.file.Separator() != ',' && strings.HasSuffix(s, "0")):
		e.file.QuotedLiteral(s)
	default:
		return e.text(c, p, s)
	}
	return nil
}

// room returns an empty slice with capacity for a short cell.
func (e *encoder) room() []byte {
	e.scratch = slices.Grow(e.scratch[:0], 64)
	return e.scratch
}

func (e *encoder) bytes(c *column, b []byte) {
	e.scratch = base64.StdEncoding.AppendEncode(e.room(), b)
	if len(b) == 0 && (b != nil || c.wrapper != bare || c.Options.Required) {
		e.file.EmptyText()
	} else {
		_ = e.file.Text(mem.AsString(e.scratch)) // it is UTF-8, and may start with a plus
	}
}

func (e *encoder) float(c *column, f float64) {
	dst := e.file.Room()
	var end unsafe.Pointer
	switch {
	case c.Options.Form.Kind == schema.Fixed:
		end = number.PutFixed(dst, f, c.Options.Form.Digits)
	case c.writes == kindFloat32:
		end = number.PutFloat32(dst, float32(f))
	default:
		end = number.PutFloat(dst, f)
	}
	switch {
	case end != nil:
		e.commitDecimal(dst, end)
	case math.IsInf(f, 1):
		e.file.Literal("Inf")
	default:
		e.file.Literal(strconv.FormatFloat(f, 'g', -1, 64))
	}
}

// commitDecimal ends the cell with a number that may have a point.
func (e *encoder) commitDecimal(start, end unsafe.Pointer) {
	if e.comma || e.marksPoints {
		e.decimal(mem.String(start, 0, mem.Distance(start, end)))
	} else {
		e.file.Commit(end)
	}
}

// decimal writes the JSON number s with the decimal mark in use.
func (e *encoder) decimal(s string) {
	e.scratch = append(e.room(), s...)
	if i := bytes.IndexByte(e.scratch, '.'); i >= 0 && e.comma {
		e.scratch[i] = ','
	}
	if s = mem.AsString(e.scratch); e.marksPoints && csvfile.InDoubt(s) {
		e.file.QuotedLiteral(s)
	} else {
		e.file.Literal(s)
	}
}

func (e *encoder) numberText(s string) error {
	if s != "" && !number.Valid(s) {
		return fmt.Errorf("%.60q is not a number", s)
	}
	e.decimal(s)
	return nil
}

func (c *column) secondsOf(p unsafe.Pointer) number.Seconds {
	if c.Options.Form.Kind == schema.DurationNumber {
		d := *(*int64)(p)
		return number.SecondsOf(d/1e9, d%1e9)
	}
	t, unit := (*time.Time)(p), [...]int{1e9, 1e6, 1e3, 1}[c.Options.Form.Digits/3]
	return number.SecondsOf(t.Unix(), int64(t.Nanosecond()/unit*unit))
}

func (e *encoder) time(c *column, t *time.Time) error {
	if layout := c.Options.Form.Layout; layout != "" {
		local := *t
		if e.options.Location != nil {
			local = t.In(e.options.Location)
		}
		e.scratch = local.AppendFormat(e.room(), layout)
		return e.file.Text(mem.AsString(e.scratch))
	}
	if _, offset := t.Zone(); offset%60 != 0 { // which RFC 3339 would round, and so move the time
		t = new(t.UTC())
	}
	dst := e.file.Room()
	switch end := number.PutTime(dst, t); {
	case end == nil:
		return fmt.Errorf("RFC 3339 can't hold the time %v", *t)
	case e.file.Separator() == ':':
		e.file.Literal(string(mem.Bytes(dst, 0, mem.Distance(dst, end))))
	default:
		e.file.Commit(end)
	}
	return nil
}
