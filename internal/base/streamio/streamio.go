// Package streamio holds what the streams of all formats do alike with readers, writers and sequences.
package streamio

import (
	"io"
	"iter"
)

// maxEmptyReads is how often in a row a reader may return neither data nor an error, as in bufio.
const maxEmptyReads = 100

// Read is r.Read, but returns data, an error or both. It gives up with [io.ErrNoProgress].
func Read(r io.Reader, p []byte) (int, error) {
	for range maxEmptyReads {
		if n, err := r.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// Write is w.Write, but gives [io.ErrShortWrite] if w takes less than p and doesn't say why.
func Write(w io.Writer, p []byte) (int, error) {
	n, err := w.Write(p)
	if err == nil && n < len(p) {
		err = io.ErrShortWrite
	}
	return n, err
}

// Infallible returns values as a source that never fails.
func Infallible[T any](values iter.Seq[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { values(func(v T) bool { return yield(v, nil) }) }
}

// Drain calls write for each of values, up to the first error of either. It passes one address
// for all, where each value would otherwise be copied to the heap.
func Drain[T any](values iter.Seq2[T, error], write func(*T) error) (err error) {
	var cell, zero T
	for cell, err = range values {
		if err != nil {
			break
		} else if err = write(&cell); err != nil {
			break
		}
		cell = zero // the source may take long to give the next
	}
	return err
}
