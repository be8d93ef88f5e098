package csv

import (
	stdcsv "encoding/csv"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// A ParseError says where a [Reader] has met a malformed record.
type ParseError = stdcsv.ParseError

// The causes that a [ParseError] can have.
var (
	ErrBareQuote  = stdcsv.ErrBareQuote
	ErrQuote      = stdcsv.ErrQuote
	ErrFieldCount = stdcsv.ErrFieldCount

	// Deprecated: Nothing returns it.
	ErrTrailingComma = stdcsv.ErrTrailingComma //nolint:staticcheck // part of the standard API
)

// errDelimiter is the standard package's error for a bad Comma or Comment, which it doesn't export.
var errDelimiter = new(stdcsv.Writer).Write(nil)

func canDelimit(c rune) bool {
	switch c {
	case 0, '"', '\r', '\n', utf8.RuneError:
		return false
	}
	return utf8.ValidRune(c)
}

// A DecodeError says where a file that [ReadRows] reads is wrong, and why.
type DecodeError struct {
	// Row counts from 1 as a spreadsheet does, the header and blank rows included. Line counts as
	// an editor does. Column counts cells from 1, and is 0 for a fault of the whole row.
	Row, Line, Column int
	// Name is what the header calls the column, if anything.
	Name string
	// Reason is the cause in plain words. It names no Go type, unless a method of yours has.
	Reason string
	// Option is the method of [Config] that may settle the matter, such as "WithCharset", if any.
	Option string
	// Err is what a program can test for, or nil: [ErrQuote], [ErrFieldCount],
	// a *brisk.LimitError, or the error of a method.
	Err error
}

func (e *DecodeError) Error() string { return (*csvfile.Error)(e).Error() }

// Unwrap returns Err.
func (e *DecodeError) Unwrap() error { return e.Err }

// exported gives an engine's error its public type.
func exported(err error) error {
	if e, ok := err.(*csvfile.Error); ok {
		return (*DecodeError)(e)
	}
	return err
}
