package tokens

import "fmt"

// An Error is a fault of the input, or a value in it that can't be used.
type Error struct {
	Line, Column int64  // from 1, or 0 if they are not known
	Place        string // what else says where
	Reason       string
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0 && e.Place != "":
		return fmt.Sprintf("line %d, column %d, %s: %s", e.Line, e.Column, e.Place, e.Reason)
	case e.Line > 0:
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
	case e.Place != "":
		return e.Place + ": " + e.Reason
	}
	return e.Reason
}

// InFile returns the error with its place as file:line:column.
func (e *Error) InFile(name string) error {
	if e.Line > 0 {
		name = fmt.Sprintf("%s:%d:%d", name, e.Line, e.Column)
	}
	return fmt.Errorf("%s: %w", name, &Error{Place: e.Place, Reason: e.Reason})
}
