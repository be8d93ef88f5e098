package csvcodec

import (
	"encoding/base64"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/csv/csvcell"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A Decoder reads the rows of a file as values of T.
type Decoder[T any] struct {
	decoder
	target   *T
	indirect bool // T is a pointer
}

type decoder struct {
	file     *csvfile.Reader
	options  *Options
	plan     *plan
	bindings []binding
	memory   mem.Allocator
	exposed  bool // a user's method sees the address of a field, and may keep it
	failed   bool

	named       int // how many columns the header names
	suspectRows int // how many more rows may turn out to be the true header
}

// NewDecoder reads the header of src. The error is io.EOF if there is none.
func NewDecoder[T any](src io.Reader, o *Options) (*Decoder[T], error) {
	t := reflect.TypeFor[T]()
	d := &Decoder[T]{decoder: decoder{options: o, plan: planOf(t)}, indirect: t.Kind() == reflect.Pointer}
	return d, d.open(src)
}

func (d *decoder) open(src io.Reader) error {
	wanted, err := d.plan.selected(d.options.Mask, func(c *column) bool { return c.reads != unsupported })
	if err = errors.Join(err, d.options.check()); err != nil {
		return err
	}
	reading := d.options.Read
	reading.Known, reading.Expected = d.plan.names.knows, len(d.plan.columns)
	if reading.NoHeader {
		reading.Expected = len(wanted)
	}
	if !d.options.RemovalStated {
		reading.KeepGuard = d.options.Write.NoGuard
	}
	d.file = csvfile.NewReader(src, reading)
	if err := d.bind(wanted); err != nil {
		return err
	}
	d.memory.Share(d.options.SharedBlocks)
	d.exposed = slices.ContainsFunc(wanted, func(c *column) bool { return c.reads == kindMethod })
	return nil
}

// Failed reports whether the last error has ended the reading.
func (d *decoder) Failed() bool { return d.failed || d.file.Failed() }

// Next returns the next row, which lasts until the next call. The error is io.EOF at the end.
func (d *Decoder[T]) Next() (*T, error) {
	if d.target == nil || d.exposed && !d.indirect {
		d.target = new(T)
	}
	p := unsafe.Pointer(d.target)
	if d.indirect {
		*(*unsafe.Pointer)(p) = reflect.New(d.plan.typ).UnsafePointer()
		p = *(*unsafe.Pointer)(p)
	} else {
		*d.target = *new(T)
	}
	return d.target, d.next(p)
}

// next reads a row into the zero struct at base.
func (d *decoder) next(base unsafe.Pointer) error {
	row, err := d.file.Next()
	if err == nil && d.suspectRows > 0 {
		err = d.checkNotHeader(row)
	}
	if err != nil {
		return err
	}
	// The row's margins let the parsers and Padded read past a cell.
	text, bindings := mem.BytesData(row.Text), d.bindings
	for i := range bindings {
		b := &bindings[i]
		cell := row.Cell(b.cell)
		p, start, end := unsafe.Add(base, b.offset), int(cell.Start), int(cell.End)
		switch b.quick {
		case kindString:
			if uint(end-start-1) < mem.ShortString && d.memory.FitsShort() {
				*(*string)(p) = d.memory.Short(unsafe.Add(text, start), end-start)
				continue
			}
			if end > start {
				*(*string)(p) = d.memory.Padded(unsafe.Add(text, start), end-start)
				continue
			}
		case kindInt:
			if v, stop := number.ParseUint(text, start); stop == end && stop > start && int64(v) >= 0 {
				*(*uint64)(p) = v
				continue
			}
		case kindFloat64:
			if !b.judge.Plain { // as a column of whole numbers stays
				if v, stop := number.ParseUint(text, start); stop == end && stop > start && int64(v) >= 0 {
					*(*float64)(p) = float64(int64(v))
					b.judge.NoteWhole(mem.String(text, start, end-start))
					continue
				}
			} else if v, stop := number.ParseFloat(text, start); stop == end && stop > start {
				*(*float64)(p) = v
				continue
			}
		}
		var f *csvfile.Misfit
		switch {
		case start == end:
			f = d.empty(b, base, row)
		case b.direct:
			f = d.value(b, p, row)
		default:
			f = d.wrapped(b, base, row)
		}
		if f != nil && start < end && csvcell.IsNullWord(row.String(b.cell)) {
			f = d.nullWord(b, base, f)
		}
		if f != nil {
			return d.file.Fault(b.cell, f.Reason, f.Option, f.Err)
		}
	}
	return nil
}

// empty reads a cell with no text. Only quotes make that a value, and only of a kind that is text.
func (d *decoder) empty(b *binding, base unsafe.Pointer, row *csvfile.Row) *csvfile.Misfit {
	if b.takesBlank || row.Cell(b.cell).Quoted && b.reads.isText() && !d.file.QuotesAll() {
		if d.wrapped(b, base, row) == nil {
			return nil
		}
		b.clear(base) // a method has refused it, so any quotes were only a habit
	}
	return d.noValue(b, base)
}

// nullWord reads a cell such as NA, which doesn't fit its field. That is no value where the field can say so.
func (d *decoder) nullWord(b *binding, base unsafe.Pointer, misfit *csvfile.Misfit) *csvfile.Misfit {
	if b.wrapper == bare {
		misfit.Option = csvfile.OptionNullWords
		return misfit
	}
	b.clear(base)
	return d.noValue(b, base)
}

func (d *decoder) noValue(b *binding, base unsafe.Pointer) *csvfile.Misfit {
	switch {
	case b.fallback != nil:
		misfit := d.wrapped(b.fallback, base, b.defaultRow)
		if misfit != nil {
			misfit.Reason, misfit.Option = "the cell is empty, and the field's default is wrong: "+misfit.Reason, ""
		}
		return misfit
	case b.Options.Required:
		return &csvfile.Misfit{Reason: "a value is required"}
	case b.wrapper == optional && !b.OmitZero && !b.OmitEmpty:
		if p := schema.Locate(base, &b.Field); p != nil {
			*(*schema.Presence)(p) = schema.Null
		}
	}
	return nil
}

// clear undoes an attempt to read c's field.
func (c *column) clear(base unsafe.Pointer) { reflect.NewAt(c.Type, c.reach(base)).Elem().SetZero() }

// reach returns the address of c's field, and sets the embedded pointers on the way that are nil.
func (c *column) reach(base unsafe.Pointer) unsafe.Pointer {
	for _, e := range c.Via {
		link := (*unsafe.Pointer)(unsafe.Add(base, e.Offset))
		if *link == nil {
			*link = reflect.New(e.Struct).UnsafePointer()
		}
		base = *link
	}
	return unsafe.Add(base, c.Offset)
}

// wrapped reads a value that may be behind pointers, or in an Optional or a sql.Null.
func (d *decoder) wrapped(b *binding, base unsafe.Pointer, row *csvfile.Row) *csvfile.Misfit {
	c := b.column
	p := c.reach(base)
	switch link := (*unsafe.Pointer)(p); {
	case c.wrapper == optional:
		*(*schema.Presence)(p) = schema.Present
		p = unsafe.Add(p, c.inner)
	case c.wrapper == nullable:
		*(*bool)(unsafe.Add(p, c.inner)) = true
	case c.wrapper == bare:
	case c.reads == kindString:
		*(**string)(p) = d.memory.StringPointer(d.memory.String(row.String(b.cell)))
		return nil
	case c.reads <= kindBool:
		p = d.memory.Scalar(int(c.value.Type.Size()))
		*link = p
	default:
		p = c.value.New()
		*link = p
	}
	return d.value(b, p, row)
}

// value reads b's cell into the zero value at p. What programs write is parsed in place, and
// any other spelling is left to a slower function.
func (d *decoder) value(b *binding, p unsafe.Pointer, row *csvfile.Row) *csvfile.Misfit {
	c, cell := b.column, row.Cell(b.cell)
	text, start, end := mem.BytesData(row.Text), int(cell.Start), int(cell.End)
	s := mem.String(text, start, end-start)
	switch c.reads {
	case kindString:
		*(*string)(p) = d.memory.String(s)
	case kindInt, kindUint:
		negative := s[0] == '-'
		if negative {
			start++
		}
		if v, stop := number.ParseUint(text, start); stop != end || !c.storeInteger(p, v, negative) {
			return b.integer(p, s)
		}
	case kindFloat64:
		v, stop := number.ParseFloat(text, start)
		if *(*float64)(p) = v; stop != end || !b.isPlain(s) {
			return b.float(p, s)
		}
	case kindFloat32:
		v, stop := number.ParseFloat32(text, start)
		if *(*float32)(p) = v; stop != end || !b.isPlain(s) {
			return b.float(p, s)
		}
	case kindBool:
		if *(*bool)(p) = len(s) == len("true"); s != "true" && s != "false" {
			return parseBool((*bool)(p), s)
		}
	case kindTime:
		if c.Options.Form.Kind == schema.Usual {
			if t, stop := number.ParseTime(text, start); stop == end {
				*(*time.Time)(p) = t
				return nil
			}
		}
		return d.time(b, (*time.Time)(p), s)
	case kindSeconds:
		return b.seconds(p, s)
	case kindNumber:
		return d.numberText(b, (*string)(p), s)
	case kindDuration:
		var err error
		if *(*time.Duration)(p), err = time.ParseDuration(strings.TrimSpace(s)); err != nil {
			return csvfile.Expected(`a duration such as "1h30m"`, s)
		}
	case kindBytes:
		decoded, err := decodeBase64(csvfile.Unguard(s))
		if err != nil {
			return csvfile.Expected("base64", s)
		}
		*(*[]byte)(p) = decoded
	case kindMethod:
		return d.method(b, p, s)
	}
	return nil
}

func parseBool(p *bool, s string) *csvfile.Misfit {
	word := strings.TrimSpace(s)
	for i, spelling := range [...]string{"false", "true", "0", "1", "f", "t", "no", "yes", "n", "y"} {
		if len(word) == len(spelling) && strings.EqualFold(word, spelling) {
			*p = i%2 == 1
			return nil
		}
	}
	return csvfile.Expected("true or false", s)
}

// decodeBase64 allocates just the bytes that text stands for, where the standard package counts its padding too.
func decodeBase64(text string) ([]byte, error) {
	out := make([]byte, simd.DecodedBase64Len(mem.AsBytes(text)))
	if simd.DecodeBase64(out, mem.AsBytes(text)) {
		return out, nil
	}
	return base64.StdEncoding.DecodeString(text) // which takes line breaks
}
