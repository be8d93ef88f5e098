package msgpackenc

import (
	"fmt"
	"strings"
)

// A prefixedError is like the result of fmt.Errorf("%s: %w"), but makes its text only when asked.
// Otherwise each level of methods that call back would hold the text of all those below it.
type prefixedError struct {
	prefix string
	cause  error
	field  bool // the prefix names a field
}

func (e *prefixedError) Unwrap() error { return e.cause }

func (e *prefixedError) Error() string {
	var text strings.Builder
	for {
		text.WriteString(e.prefix + ": ")
		inner, ok := e.cause.(*prefixedError)
		if !ok {
			return text.String() + fmt.Sprint(e.cause)
		}
		e = inner
	}
}

// inField names the field f in err, unless one within it has been named.
func inField(err error, owner *plan, f *field) error {
	if e, ok := err.(*prefixedError); ok && e.field {
		return err
	}
	name := owner.typ.Type.FieldByIndex(f.info.Index).Name
	return &prefixedError{prefix: fmt.Sprintf("field %s of %v", name, owner.typ.Type), cause: err, field: true}
}
