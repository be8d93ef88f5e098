package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Options are what the tag key "brisk" says about a field.
type Options struct {
	Form     Form
	Required bool
	Payload  bool // the field is a union, and a field beside it names its case
}

// A Form is a way to write the Core of a field in a text format. The zero Form is the usual way.
type Form struct {
	Kind   FormKind
	Digits int    // Fixed: after the point. UnixTime, DurationNumber: the unit is 10^-Digits seconds.
	Layout string // of a TimeLayout
	Quoted bool   // a UnixTime or DurationNumber has the string option
}

// A FormKind is the sort of a Form.
type FormKind uint8

// The kinds of Form.
const (
	Usual FormKind = iota
	Fixed
	UnixTime
	TimeLayout
	DurationNumber
	DurationText
)

// MaxPrecision is the most digits that a Fixed form has after the point.
const MaxPrecision = 15

// Duration is the type time.Duration.
var Duration = reflect.TypeFor[time.Duration]()

var namedForms = map[string]Form{
	"unix":      {Kind: UnixTime},
	"unixmilli": {Kind: UnixTime, Digits: 3},
	"unixmicro": {Kind: UnixTime, Digits: 6},
	"unixnano":  {Kind: UnixTime, Digits: 9},

	"duration=s":      {Kind: DurationNumber},
	"duration=ms":     {Kind: DurationNumber, Digits: 3},
	"duration=us":     {Kind: DurationNumber, Digits: 6},
	"duration=ns":     {Kind: DurationNumber, Digits: 9},
	"duration=string": {Kind: DurationText},
}

// namedLayouts holds the constants of the package time that a tag may name.
var namedLayouts = map[string]string{
	"ANSIC": time.ANSIC, "UnixDate": time.UnixDate, "RubyDate": time.RubyDate,
	"RFC822": time.RFC822, "RFC822Z": time.RFC822Z, "RFC850": time.RFC850,
	"RFC1123": time.RFC1123, "RFC1123Z": time.RFC1123Z, "RFC3339": time.RFC3339, "RFC3339Nano": time.RFC3339Nano,
	"Kitchen": time.Kitchen, "Stamp": time.Stamp, "StampMilli": time.StampMilli, "StampMicro": time.StampMicro,
	"StampNano": time.StampNano, "DateTime": time.DateTime, "DateOnly": time.DateOnly, "TimeOnly": time.TimeOnly,
}

// ParseOptions reads the brisk tag of the field sf of the struct owner. An error names the field.
func ParseOptions(owner reflect.Type, sf reflect.StructField) (Options, error) {
	text, ok := sf.Tag.Lookup("brisk")
	o, err := parseOptions(text, sf.Type)
	if !ok && strings.Contains(" "+string(sf.Tag), " brisk:") {
		text, err = string(sf.Tag), errors.New(`it isn't in the form key:"value"`)
	}
	if err != nil {
		return Options{}, fmt.Errorf("bad brisk tag %q on the field %s of %v: %w", text, sf.Name, owner, err)
	}
	return o, nil
}

func parseOptions(text string, t reflect.Type) (o Options, err error) {
	for more := text != ""; more && err == nil; {
		option := text
		if more = !strings.HasPrefix(text, "layout="); more { // a layout may have commas
			option, text, more = strings.Cut(text, ",")
		}
		switch {
		case option == "required":
			o.Required = true
		case option == "payload" && t.Kind() != reflect.Interface:
			err = errors.New("payload needs an interface")
		case option == "payload":
			o.Payload = true
		case o.Form.Kind != Usual:
			err = fmt.Errorf("%q follows another format", option)
		default:
			if o.Form, err = parseForm(option); err == nil {
				err = o.Form.check(option, Core(t))
			}
		}
	}
	return o, err
}

func parseForm(option string) (Form, error) {
	if form, ok := namedForms[option]; ok {
		return form, nil
	}
	switch name, value, _ := strings.Cut(option, "="); name {
	case "precision":
		n, err := strconv.ParseUint(value, 10, 8)
		if err != nil || n > MaxPrecision {
			return Form{}, fmt.Errorf("precision takes a number from 0 to %d", MaxPrecision)
		}
		return Form{Kind: Fixed, Digits: int(n)}, nil
	case "layout":
		return parseLayout(value)
	case "duration":
		return Form{}, errors.New("duration takes s, ms, us, ns or string")
	}
	return Form{}, fmt.Errorf("unknown option %q", option)
}

func parseLayout(layout string) (Form, error) {
	if named, ok := namedLayouts[layout]; ok {
		return Form{Kind: TimeLayout, Layout: named}, nil
	}
	// Every element of a layout is written otherwise for this time.
	other := time.Date(1999, 12, 29, 10, 58, 57, 123456789, time.FixedZone("X", 3600))
	lower := strings.ToLower(layout)
	switch last := strings.TrimSpace(lower[strings.LastIndexByte(lower, ',')+1:]); {
	case slices.Contains([]string{"required", "omitempty", "omitzero", "string"}, last):
		return Form{}, errors.New("layout must come last, and options of the json tag belong there")
	case other.Format(layout) == layout || strings.Contains(lower, "yy"):
		return Form{}, errors.New("a layout is the reference time, 2006-01-02 15:04:05, in the form that is wanted")
	case strings.Contains(lower, "rfc") || strings.HasPrefix(lower, "iso") || strings.HasPrefix(lower, "time."):
		return Form{}, errors.New("the package time has no layout of that name") // and its digits would be taken for fields
	}
	return Form{Kind: TimeLayout, Layout: layout}, nil
}

func (f Form) check(option string, core reflect.Type) error {
	switch {
	case f.Kind == Fixed && (ClassOf(core) != Float || HasOwnForm(core)):
		return fmt.Errorf("%s needs a float with no marshaling methods", option)
	case (f.Kind == UnixTime || f.Kind == TimeLayout) && core != Time:
		return fmt.Errorf("%s needs a time.Time", option)
	case (f.Kind == DurationNumber || f.Kind == DurationText) && core != Duration:
		return fmt.Errorf("%s needs a time.Duration", option)
	}
	return nil
}
