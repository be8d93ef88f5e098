package json

import (
	"io"
	"iter"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// Write writes the JSON of v and a newline to w, some 32 KiB at a time, where an [Encoder] first
// builds all of it. If v can't be encoded, part of it may have been written. A writer's error is
// returned as it is, and ends the work.
func Write(w io.Writer, v any) error { return Config{}.Write(w, v) }

// Write is [Write] with c's settings.
func (c Config) Write(w io.Writer, v any) error { return jsonenc.PlansFor(c.encoding).Write(w, v) }

// WriteArray writes values to w as one array, and a newline. It holds some 32 KiB and one value.
//
// If a value can't be encoded, the error has its index. The values before it are written, but
// not the closing bracket, so the output never looks whole. A writer's error is returned as it is.
// Either one stops the iterator.
func WriteArray[T any](w io.Writer, values iter.Seq[T], c Config) error {
	return WriteArray2(w, streamio.Infallible(values), c)
}

// WriteArray2 is [WriteArray] for a source that may fail, such as a cursor or [ReadLines].
// It stops at the source's first error, which it returns as it is, and leaves the array open.
func WriteArray2[T any](w io.Writer, values iter.Seq2[T, error], c Config) error {
	return jsonenc.WriteSequence(jsonenc.PlansFor(c.encoding), w, values, jsonenc.Array)
}

// WriteLines is [WriteArray] for NDJSON: it writes each value on a line of its own.
// Each call of w.Write has whole lines. To send each value at once, use an [Encoder].
func WriteLines[T any](w io.Writer, values iter.Seq[T], c Config) error {
	return WriteLines2(w, streamio.Infallible(values), c)
}

// WriteLines2 is [WriteLines] for a source that may fail.
// It stops at the source's first error, which it returns as it is.
func WriteLines2[T any](w io.Writer, values iter.Seq2[T, error], c Config) error {
	return jsonenc.WriteSequence(jsonenc.PlansFor(c.encoding), w, values, jsonenc.Lines)
}
