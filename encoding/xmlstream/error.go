package xmlstream

import (
	"github.com/brisk-go/brisk/internal/xml/xmlcodec"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// ErrNotFound is wrapped by the error for a document in which a path leads nowhere, or only nearly matches.
var ErrNotFound = xmlcodec.ErrNotFound

// A DecodeError says where input is wrong, and why.
type DecodeError struct {
	// Offset is the number of bytes before the fault. In another encoding, it counts them as UTF-8.
	Offset int64
	// Line and Column count from 1, the column in characters.
	Line, Column int
	// Index counts the elements at the path that came before the fault.
	Index int
	// Path has the names from the root down to the fault, as in /rss/channel/item/enclosure/@length.
	Path string
	// Reason is the cause in plain words. It names no Go type, unless a method of yours has.
	Reason string
	// Err is what a program can test for, or nil: a *brisk.LimitError, io.ErrUnexpectedEOF,
	// a *strconv.NumError, or the error of a method or of the charset reader.
	Err error
}

func (e *DecodeError) Error() string { return (*xmlscan.Error)(e).Error() }

// Unwrap returns Err.
func (e *DecodeError) Unwrap() error { return e.Err }
