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

// The values of Error.Option that a Reader gives. Each is the method of csv.Config that sets
// the like-named field of ReadOptions.
const (
	OptionSeparator  = "WithSeparator"
	OptionLatin1     = "WithLatin1"
	OptionHeaderLine = "WithHeaderLine"
	OptionShortRows  = "WithShortRows"
	OptionLimits     = "WithLimits"
)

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
