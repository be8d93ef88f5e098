package msgpack

import "github.com/brisk-go/brisk/internal/msgpack/msgpackdec"

// A DecodeError reports input that is malformed, goes past a limit, or doesn't suit its target.
// Where the program is to blame, as for a target of an unsupported type, the error is another.
type DecodeError struct {
	// Offset is where the token at fault starts, counted from the start of the input or stream.
	Offset int64
	// Pointer is the JSON Pointer of the value, such as "/items/2/price". A key that is neither
	// a string nor an integer is shown as "?".
	Pointer string
	// Reason says what is wrong. It names no Go type, and is safe to show to a client.
	Reason string
	// Err is the cause, if there is one: a [*brisk.LimitError], [io.ErrUnexpectedEOF],
	// or the error of an unmarshaling method. It is never [io.EOF], even if a method returns that.
	Err error
}

func (e *DecodeError) Error() string { return (*msgpackdec.Error)(e).Error() }

// Unwrap returns e.Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives an engine's error its public type.
func exported(err error) error {
	if e, ok := err.(*msgpackdec.Error); ok {
		return (*DecodeError)(e)
	}
	return err
}
