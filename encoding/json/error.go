package json

import (
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/json/jsondec"
)

// A DecodeError says where input is wrong, and why.
//
// It is the error for whatever encoding/json has no error for: a limit, a duplicate key, a
// missing field, an unknown case of a union. [Explain] makes one of any other error of decoding.
type DecodeError struct {
	// Offset is the number of bytes before the fault, or -1 if that isn't known.
	Offset int64
	// Line and Column count from 1, the column in characters. They are 0 if they aren't known.
	Line, Column int
	// Index counts the values before the faulty one, in ReadArray, ReadLines and ReadLinesParallel.
	Index int
	// Pointer is the JSON Pointer of the faulty value, or of the array or object that has the fault.
	Pointer string
	// Reason is the cause in plain words. It names no Go type, unless a method of yours has.
	Reason string
	// Err is what a program can test for, or nil: one of encoding/json's errors, a
	// *brisk.LimitError, io.ErrUnexpectedEOF, or the error of a method.
	Err error
}

func (e *DecodeError) Error() string { return (*jsondec.Error)(e).Error() }

// Unwrap returns Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives an engine's error its public type.
func exported(err error) error {
	if e, ok := err.(*jsondec.Error); ok {
		return (*DecodeError)(e)
	}
	return err
}

// Explain says where and why decoding data into v has failed with err, which may be wrapped.
// It returns nil if err is nil.
//
// Most of encoding/json's errors don't hold their place, so Explain decodes data again, into a new
// value of v's type, which calls that type's methods. v itself isn't touched. For a [Decoder],
// data is all that it has read. Without v, or without data, the result has what can be known.
func Explain(err error, data []byte, v any) *DecodeError { return Config{}.Explain(err, data, v) }

// Explain is [Explain] for an error from c.
func (c Config) Explain(err error, data []byte, v any) *DecodeError {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*DecodeError](err); ok {
		return known
	}
	var target reflect.Type
	if t := reflect.TypeOf(v); t != nil && t.Kind() == reflect.Pointer {
		target = t.Elem()
	}
	if len(data) > 0 || isAboutNothing(err) {
		if found := jsondec.Explain(err, data, target, c.decoding); found != nil {
			return (*DecodeError)(found)
		}
	}
	return &DecodeError{Offset: -1, Reason: jsondec.GuardedReason(err), Err: err}
}

// isAboutNothing reports whether err is what empty input gives, as opposed to input that Explain lacks.
func isAboutNothing(err error) bool {
	syntax, ok := errors.AsType[*SyntaxError](err)
	return errors.Is(err, io.EOF) || ok && syntax.Offset == 0 && strings.HasPrefix(syntax.Error(), "unexpected end")
}
