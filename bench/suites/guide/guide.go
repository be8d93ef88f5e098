// Package guide times each pattern of docs/guide.md before and after its fix. The row of a pattern has:
//
//	before   the pattern, with the standard library
//	drop-in  the same code with brisk's import, which is before again if the format has no drop-in
//	after    the fix
//
// So the lead is what the fix adds to the change of import. The pattern firstuse needs a new
// process for each measurement, and is in bench/firstcall.
package guide

import (
	"bytes"
	stdjson "encoding/json"
	"io"
	"os"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/pattern"
)

// A way handles message i. Its outcome is what it writes and what it returns.
type way func(w io.Writer, i int) (any, error)

// A comparison is one pattern.
type comparison struct {
	pattern               pattern.Pattern
	before, dropIn, after way
	// meaning, if set, reduces the output to what the fix must keep of it.
	meaning func(output []byte) []byte
	toFile  bool // each write is a system call
	single  bool // there is one large message
}

// messages is how many each comparison takes in turn.
const messages = 64

var libraries = []string{"before", "drop-in", "after"}

func comparisons() []comparison {
	return slices.Concat(writing(), reading(), payloads(), formats())
}

// Suite returns the comparisons.
func Suite() measure.Suite {
	return measure.Suite{Name: "guide", Subject: "after", Libraries: libraries, Rows: func() (rows []measure.Row, _ error) {
		for _, c := range comparisons() {
			rows = append(rows, measure.Row{Operation: "fix", Workload: c.pattern.Name, Prepare: c.job})
		}
		return rows, nil
	}}
}

func (c comparison) job() (job measure.Job, err error) {
	out := io.Discard
	if c.toFile {
		if out, err = os.OpenFile(os.DevNull, os.O_WRONLY, 0); err != nil {
			return job, err
		}
	}
	job = measure.Job{Messages: messages, Size: len(c.outcome(c.before, 0))}
	if c.single {
		job.Messages = 1
	}
	if c.dropIn == nil {
		c.dropIn = c.before
	}
	for k, run := range []way{c.before, c.dropIn, c.after} {
		job.Trials = append(job.Trials, measure.Trial{
			Library: libraries[k],
			Run:     func(i int) (any, error) { return run(out, i) },
			Agrees: func(i int) bool {
				got := c.outcome(run, i)
				return len(got) > 0 && bytes.Equal(got, c.outcome(c.before, i))
			},
		})
	}
	return job, nil
}

// outcome returns nothing if run fails.
func (c comparison) outcome(run way, i int) []byte {
	var written bytes.Buffer
	value, err := run(&written, i)
	if err != nil {
		return nil
	}
	output := written.Bytes()
	if c.meaning != nil {
		output = c.meaning(output)
	}
	if value != nil {
		output = append(output, must(stdjson.Marshal(value))...)
	}
	return output
}

// A library is one import of encoding/json.
type library struct {
	marshal       func(any) ([]byte, error)
	marshalIndent func(v any, prefix, indent string) ([]byte, error)
	unmarshal     func([]byte, any) error
	encode        func(io.Writer, any) error
}

var (
	standard = library{stdjson.Marshal, stdjson.MarshalIndent, stdjson.Unmarshal, func(w io.Writer, v any) error { return stdjson.NewEncoder(w).Encode(v) }}
	dropIn   = library{json.Marshal, json.MarshalIndent, json.Unmarshal, func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) }}
)

// inJSON compares slow, with each import, to its fix.
func inJSON(p pattern.Pattern, slow func(l library, w io.Writer, i int) (any, error), after way) comparison {
	with := func(l library) way { return func(w io.Writer, i int) (any, error) { return slow(l, w, i) } }
	return comparison{pattern: p, before: with(standard), dropIn: with(dropIn), after: after}
}

// keeping says that the fix may change the output, but not what it decodes to as a T.
func keeping[T any](c comparison) comparison {
	c.meaning = func(output []byte) []byte {
		var v T
		if stdjson.Unmarshal(output, &v) != nil {
			return nil
		}
		return must(stdjson.Marshal(&v))
	}
	return c
}

// send ends a way by writing the result of an encoder.
func send(w io.Writer) func([]byte, error) (any, error) {
	return func(data []byte, err error) (any, error) {
		if err == nil {
			_, err = w.Write(data)
		}
		return nil, err
	}
}

func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

func texts[T any](values []T) [][]byte {
	return each(values, func(v T) []byte { return must(stdjson.Marshal(v)) })
}

// must is for steps that fail only if this package has a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func decoded[T any](text []byte) T {
	v := new(T)
	return *must(v, stdjson.Unmarshal(text, v))
}
