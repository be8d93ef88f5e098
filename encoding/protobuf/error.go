package protobuf

import (
	"fmt"

	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
)

// A DecodeError says where and why input can't be decoded.
type DecodeError struct {
	// Offset counts the bytes before the fault, from the start of the message or of the stream.
	Offset int64
	// Pointer is a JSON Pointer to the field, such as "/items/2/title", with the names that the
	// fields have in JSON. It is empty for a fault in the outermost message itself.
	Pointer string
	// Reason is in plain words, and names no Go type, so it is safe to show to a client.
	Reason string
	// Err is a *brisk.LimitError, io.ErrUnexpectedEOF if the input is cut short, the error of an
	// UnmarshalText, or nil.
	Err error
}

func (e *DecodeError) Error() string {
	reason := e.Reason
	if reason == protocodec.InvalidText && e.Err != nil {
		reason += ": " + e.Err.Error()
	}
	if e.Pointer == "" {
		return fmt.Sprintf("protobuf: at offset %d: %s", e.Offset, reason)
	}
	return fmt.Sprintf("protobuf: at offset %d, in %.200q: %s", e.Offset, e.Pointer, reason)
}

// Unwrap returns e.Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives a fault its public type.
func exported(err error) error {
	if fault, ok := err.(*protocodec.Fault); ok {
		return (*DecodeError)(fault)
	}
	return err
}
