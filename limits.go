package brisk

import "fmt"

// Limits bound the input that a decoder accepts. They apply to each message: in a stream, to each
// value, line or element. A field that is zero or negative leaves the format's default, which
// is a depth of 10,000 and no bound on the others unless the format states one.
type Limits struct {
	// MaxBytes bounds the size of a message.
	MaxBytes int
	// MaxDepth bounds how deep arrays, maps and structs nest. It can't be raised above 10,000.
	MaxDepth int
	// MaxElements bounds the elements of all arrays and the members of all maps and objects
	// in a message, taken together. That bounds what a message of tiny values can allocate.
	MaxElements int
}

// A LimitError reports input that goes past one of the [Limits].
// Formats wrap it in an error that says where, so test for it with [errors.As].
type LimitError struct {
	Limit string // the field of Limits: "MaxBytes", "MaxDepth" or "MaxElements"
	Max   int    // its value
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("input exceeds the limit %s of %d", e.Limit, e.Max)
}
