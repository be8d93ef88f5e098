package json

import (
	"io"
	"iter"

	"github.com/brisk-go/brisk/internal/json/jsondec"
)

// ReadArray reads the elements of the array at a JSON Pointer, one at a time. The pointer "" is
// the whole document, and null counts as an empty array. It holds one element in memory, to which
// c's limits and checks apply. The rest of the document, to its end, is checked for syntax.
// If a name on the way to the array comes again after it, that is an error after the last element.
// Bad UTF-8 in an element is an error, unless c has WithRejectInvalidUTF8(false).
//
// An error comes with the zero T. It is a [*DecodeError], unless it is the reader's own or wraps
// [ErrNotFound]. After an element that doesn't fit T the loop may go on; any other error ends it.
// The iterator consumes r, so it can be used once.
func ReadArray[T any](r io.Reader, pointer string, c Config) iter.Seq2[T, error] {
	c = c.forStreams()
	return func(yield func(T, error) bool) {
		cell := newCell[T](&c)
		elements := jsondec.NewElements(r, pointer, cell.target, c.decoding)
		defer elements.Close()
		for {
			more, err := elements.Next(cell.target)
			if !more && err == nil || !yield(cell.take(err)) || !more {
				return
			}
		}
	}
}

// ReadLines reads NDJSON: one value on each line. It passes over blank lines and byte order marks,
// and a line may end in CRLF. It holds one line in memory, to which c's limits apply.
// Bad UTF-8 is an error, unless c has WithRejectInvalidUTF8(false).
//
// An error comes with the zero T. For a bad line it is a [*DecodeError], and the loop may go on
// with the next. The reader's own error ends it. The iterator consumes r, so it can be used once.
func ReadLines[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	c = c.forStreams()
	return func(yield func(T, error) bool) {
		cell, lines := newCell[T](&c), jsondec.NewLines(r, &c.decoding)
		for line := new(jsondec.Line); lines.Next(line); {
			if !yield(cell.take(line.Decode(cell.target, &c.decoding))) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(*new(T), err)
		}
	}
}

// A cell is where an iterator decodes its values.
type cell[T any] struct {
	target *T
	reused bool // no method of a user's can have kept its address
}

func newCell[T any](c *Config) cell[T] {
	target := new(T)
	return cell[T]{target, jsondec.Shares(target, &c.decoding)}
}

// take returns the result of decoding, and makes the cell ready for the next.
func (c *cell[T]) take(err error) (v T, _ error) {
	if err == nil {
		v = *c.target
	}
	if c.reused {
		*c.target = *new(T)
	} else {
		c.target = new(T)
	}
	return v, exported(err)
}
