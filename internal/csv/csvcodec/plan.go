// Package csvcodec maps the rows of csvfile to structs, and back.
//
// It reaches fields through unsafe pointers. Each is the address of a live struct plus an offset
// from reflect, and is used as the type that reflect gives for it, or as one of the same layout.
package csvcodec

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A kind is a way to read or to write a value.
type kind uint8

const (
	unsupported kind = iota
	kindString
	kindInt
	kindUint
	kindFloat64
	kindFloat32
	kindBool
	kindTime
	kindBytes
	kindNumber // a json.Number
	kindMethod
	kindSeconds // a time or a duration as a number
	kindDuration
)

// isText reports whether an empty cell can be a value of kind k, rather than the lack of one.
func (k kind) isText() bool { return k == kindString || k == kindBytes || k == kindMethod }

// A wrapper is what lies between a field and its value.
type wrapper uint8

const (
	bare wrapper = iota
	pointer
	optional
	nullable // one of the Null types of database/sql
)

// A column is a field of a row's struct.
type column struct {
	schema.Field
	reads, writes kind
	wrapper       wrapper
	direct        bool     // the value is at Offset, with no pointer or Optional on the way
	bits          int      // the size of the value
	inner         int      // the offset of the value in an Optional, or of Valid in a nullable
	value         mem.Type // within the wrapper

	omits  schema.OmitTest // whether the field is written as a blank cell, or nil
	isZero schema.OmitTest // whether the value is what a blank cell is read as

	readText  schema.TextReader
	writeText schema.TextWriter
	isDecimal func() bool // whether readText takes decimal numbers
	// takesBlank says that readText is called for a blank cell too.
	takesBlank bool

	aliases    []string     // the other names that it is read by
	defaultRow *csvfile.Row // holds what a blank cell stands for, or is nil
}

// A plan is all that is known about a struct type. It never changes.
type plan struct {
	typ     reflect.Type
	columns []column
	err     error // why the type is of no use at all
	names   names
}

var plans mem.Memo[*plan]

// planOf returns the plan of a struct type, or of a pointer to one.
func planOf(t reflect.Type) *plan { return plans.Load(schema.Indirect(t), newPlan) }

func newPlan(t reflect.Type) *plan {
	p := &plan{typ: t}
	if t.Kind() != reflect.Struct {
		p.err = fmt.Errorf("csv: a row must be a struct or a pointer to one, not %v", t)
		return p
	}
	s := schema.Resolve(t, format.CSV.Rules)
	if s.Err != nil {
		p.err = fmt.Errorf("csv: %w", s.Err)
	} else if len(s.Fields) == 0 {
		p.err = fmt.Errorf("csv: %v has no field to be a column", t)
	}
	if err := checkStruct(t, map[reflect.Type]bool{}); err != nil {
		p.err = err
	}
	for _, f := range s.Fields {
		// JSON drops a name with a symbol such as € or an apostrophe, but headers do have those.
		tag, _ := parseTag(t.FieldByIndex(f.Index)) // checkStruct has its error
		f.Name, f.OmitEmpty = cmp.Or(tag.name, f.Name), f.OmitEmpty || tag.omitEmpty
		p.columns = append(p.columns, newColumn(f, tag))
	}
	if p.names = namesOf(p.columns); len(p.names[0].columns) < len(p.columns) {
		p.err = fmt.Errorf("csv: two fields of %v have the same name", t)
	}
	return p
}

func newColumn(f schema.Field, tag columnTag) column {
	c, t := column{Field: f, aliases: tag.aliases}, f.Type
	if elem, offset, ok := schema.OptionalOf(t); ok {
		c.wrapper, c.inner, t = optional, offset, elem
	} else if t.PkgPath() == "database/sql" && schema.IsNullable(t) && schema.RegisteredText(t) == nil {
		c.wrapper, c.inner, t = nullable, int(t.Field(1).Offset), t.Field(0).Type
	} else if t.Kind() == reflect.Pointer {
		c.wrapper, t = pointer, t.Elem()
	}
	c.value, c.bits = mem.TypeOf(t), int(t.Size())*8
	c.direct = c.wrapper == bare && len(f.Via) == 0
	c.omits, c.isZero = omitTest(f), schema.ZeroTest(c.value)
	if tag.fallback != "" {
		// A blank cell would be read as the default, so nothing is written as one that need not be.
		c.defaultRow, c.omits = csvfile.RowOf(tag.fallback), nil
	}
	if f.Sealed {
		return c
	}
	c.reads = kindOf(t, f.Options.Form)
	c.writes = c.reads
	if t != schema.Time {
		c.useMethods()
	}
	if slices.ContainsFunc(f.Via, func(e schema.Embedded) bool { return e.Sealed }) {
		c.reads = unsupported // the pointer can't be set
	}
	return c
}

// omitTest is the common rule, but for a required field, which would not be read back. Also, a
// struct or an array is a scalar in a cell, so omitempty leaves out a zero one, as it does a zero time.
func omitTest(f schema.Field) schema.OmitTest {
	if f.Options.Required {
		return nil
	}
	kind := f.Type.Kind()
	if f.OmitEmpty && !f.OmitZero && (kind == reflect.Struct || kind == reflect.Array) {
		if f.Type != schema.Time {
			return schema.ZeroTest(mem.TypeOf(f.Type))
		}
		f.OmitZero = true
	}
	return schema.OmissionOf(&f, false).Test // the struct's memory may serve the next row too
}

func kindOf(t reflect.Type, form schema.Form) kind {
	switch {
	case t == schema.Time && form.Kind == schema.UnixTime, t == schema.Duration && form.Kind == schema.DurationNumber:
		return kindSeconds
	case t == schema.Duration && form.Kind == schema.DurationText:
		return kindDuration
	case t == schema.Time:
		return kindTime
	case t == compat.Number:
		return kindNumber
	case t == compat.RawMessage:
		return unsupported // JSON text, which base64 would hide
	case t.Kind() == reflect.Float32:
		return kindFloat32
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !schema.HasCodecMethods(t.Elem()):
		return kindBytes
	}
	return [...]kind{
		schema.Bool: kindBool, schema.Int: kindInt, schema.Uint: kindUint, schema.Float: kindFloat64, schema.String: kindString,
	}[schema.ClassOf(t)]
}

// selected returns the columns that mask selects, each of which must be usable.
func (p *plan) selected(mask *schema.Mask, usable func(*column) bool) ([]*column, error) {
	if p.err != nil {
		return nil, p.err
	}
	if mask != nil {
		if err := mask.Check(p.typ); err != nil {
			return nil, err
		}
	}
	columns := make([]*column, 0, len(p.columns))
	var errs []error
	for i := range p.columns {
		c := &p.columns[i]
		if _, ok := mask.Select(c.Index); !ok {
			continue
		}
		if columns = append(columns, c); !usable(c) {
			errs = append(errs, p.unusable(c))
		}
	}
	if len(columns) == 0 {
		return nil, errors.New("csv: the field mask selects no column")
	}
	return columns, errors.Join(errs...)
}

func (p *plan) unusable(c *column) error {
	why := fmt.Sprintf("a cell can't hold a %v: give it text marshaling methods", c.Type)
	if c.reads != unsupported {
		why = fmt.Sprintf("a %v can't be written: give it a MarshalText method", c.Type)
	} else if c.writes == kindMethod && c.readText == nil {
		why = fmt.Sprintf("a %v can't be read: give it an UnmarshalText method", c.Type)
	} else if c.writes != unsupported {
		why = "it can't be read through an embedded pointer to an unexported struct: export that"
	}
	return fmt.Errorf("csv: the field %s of %v: %s, or tag it `csv:\"-\"`", p.typ.FieldByIndex(c.Index).Name, p.typ, why)
}

// Prepare builds the plan of t, and returns why it can't be both written and read.
func Prepare(t reflect.Type) error {
	_, err := planOf(t).selected(nil, func(c *column) bool { return c.reads != unsupported && c.writes != unsupported })
	return err
}
