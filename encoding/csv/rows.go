package csv

import (
	"io"
	"iter"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/csv/csvcodec"
)

// ReadRows reads the rows under a file's header as values of T, a struct or a pointer to one.
// It holds one row in memory, and up to 1 MiB after it where a cell such as 1.234 needs others to settle it.
// A file with nothing in it has no rows, and is an error if a field is required.
//
// An error comes with the zero T. If it is about the file it is a [*DecodeError]. After a row that
// doesn't fit T or the header, the loop may go on. Any other error ends it: one about the header,
// a quote or a limit, the reader's own, or a type that CSV has no form for.
// The iterator consumes r, so it can be used once.
func ReadRows[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		d, err := csvcodec.NewDecoder[T](r, &c.options)
		for more := err == nil; more; {
			var row *T
			if row, err = d.Next(); err == nil {
				more = yield(*row, nil)
			} else if more = !d.Failed(); more {
				more, err = yield(zero, exported(err)), nil
			}
		}
		if err != nil && err != io.EOF {
			yield(zero, exported(err))
		}
	}
}

// WriteRows writes a header, and a row for each value of T, a struct or a pointer to one.
// It holds some 32 KiB and one row, and each call of w.Write has whole rows.
//
// If a value can't be encoded, the error has its index and column, and the rows before it are
// written. A writer's error is returned as it is. Either one stops the iterator.
func WriteRows[T any](w io.Writer, values iter.Seq[T], c Config) error {
	return WriteRows2(w, streamio.Infallible(values), c)
}

// WriteRows2 is [WriteRows] for a source that may fail, such as a cursor or [ReadRows].
// It stops at the source's first error, which it returns as it is. The rows before it are written.
func WriteRows2[T any](w io.Writer, values iter.Seq2[T, error], c Config) error {
	return csvcodec.Write(w, values, &c.options)
}

// Prewarm builds the plans for the types of values, which otherwise the first call with each type
// does. Each is a struct or a pointer to one, which may be nil.
//
// It calls no method of those types. The error lists each malformed brisk tag, and each
// field that can't be written or can't be read.
func Prewarm(values ...any) error {
	return schema.Prewarm("csv", values, func(v any) []error { return []error{csvcodec.Prepare(reflect.TypeOf(v))} })
}
