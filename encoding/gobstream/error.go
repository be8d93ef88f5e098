package gobstream

import "github.com/brisk-go/brisk/internal/gobcodec"

// A DecodeError says where input is wrong, and why.
type DecodeError struct {
	// Offset is the number of bytes before the fault, or before the value that doesn't fit its target.
	Offset int64
	// Reason is the cause in plain words. It names no Go type.
	Reason string
	// Err is what a program can test for, or nil: a *brisk.LimitError, io.ErrUnexpectedEOF,
	// or the error of encoding/gob or of a method.
	Err error
}

func (e *DecodeError) Error() string { return (*gobcodec.Error)(e).Error() }

// Unwrap returns Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives an engine's error its public type.
func exported(err error) error {
	if e, ok := err.(*gobcodec.Error); ok {
		return (*DecodeError)(e)
	}
	return err
}
