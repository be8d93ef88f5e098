package csvfile

import (
	"fmt"
	"strings"
)

// An Error is csv.DecodeError, which describes the fields.
type Error struct {
	Row, Line, Column int
	Name              string
	Reason            string
	Option            string
	Err               error
}

// The values of Error.Option. Each is a method of csv.Config.
const (
	OptionSeparator    = "WithSeparator"
	OptionCharset      = "WithCharset"
	OptionQuoting      = "WithQuoting"
	OptionHeader       = "WithHeader"
	OptionHeaderLine   = "WithHeaderLine"
	OptionShortRows    = "WithShortRows"
	OptionNumberFormat = "WithNumberFormat"
	OptionTimeLayouts  = "WithTimeLayouts"
	OptionLocation     = "WithLocation"
	OptionNullWords    = "WithNullWords"
	OptionLimits       = "WithLimits"
	// OptionText stands for making a column's Role Text. Only Column.Infer gives it.
	OptionText = "Text"
)

// A Misfit is why a cell doesn't fit its column: an Error without its place.
type Misfit struct {
	Reason, Option string
	Err            error
}

// Expected returns the Misfit of a cell that is not what its column holds.
func Expected(what, found string) *Misfit {
	return &Misfit{Reason: fmt.Sprintf("expected %s, found %.60q", what, found)}
}

func (e *Error) Error() string {
	if e.Option != "" {
		return fmt.Sprintf("csv: %s: %s (see Config.%s)", e.Place(), e.Reason, e.Option)
	}
	return fmt.Sprintf("csv: %s: %s", e.Place(), e.Reason)
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Place says where the fault is, such as `row 3, column 2 ("price")`.
func (e *Error) Place() string {
	var b strings.Builder
	fmt.Fprintf(&b, "row %d", e.Row)
	if e.Line != e.Row {
		fmt.Fprintf(&b, " (line %d)", e.Line)
	}
	if e.Column > 0 {
		fmt.Fprintf(&b, ", column %d", e.Column)
		if e.Name != "" {
			fmt.Fprintf(&b, " (%.60q)", e.Name)
		}
	}
	return b.String()
}
