//go:build go1.27 && goexperiment.jsonv2

package jsonbench

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"slices"

	goccy "github.com/goccy/go-json/v2"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json/v2"
)

var (
	standardV2 = libraryV2(standard.name, json.Marshal, json.Unmarshal, json.UnmarshalRead, json.MarshalWrite)
	goccyV2    = libraryV2("goccy", goccy.Marshal, goccy.Unmarshal, goccy.UnmarshalRead, goccy.MarshalWrite)
	briskV2    = libraryV2(brisk.name, briskjson.Marshal, briskjson.Unmarshal, briskjson.UnmarshalRead, briskjson.MarshalWrite)
)

// libraryV2 returns a drop-in for encoding/json/v2 with no options, whose type is O.
func libraryV2[O any](name string, marshal func(any, ...O) ([]byte, error), unmarshal func([]byte, any, ...O) error,
	read func(io.Reader, any, ...O) error, write func(io.Writer, any, ...O) error,
) library {
	return library{
		name:      name,
		marshal:   func(v any) ([]byte, error) { return marshal(v) },
		unmarshal: func(data []byte, v any) error { return unmarshal(data, v) },
		read:      func(r io.Reader, v any) error { return read(r, v) },
		write: func(w io.Writer, v any) error {
			if err := write(w, v); err != nil {
				return err
			}
			_, err := w.Write(newline)
			return err
		},
	}
}

func toolchainSuites() []measure.Suite {
	return []measure.Suite{
		newSuite("v2", []library{standardV2, goccyV2, briskV2}, brisk.name, standard.name, inAnyOrder(coreTasks)),
		newSuite("methods", []library{standard, brisk}, brisk.name, standard.name, methodTasks),
		newSuite("v2-methods", []library{standardV2, briskV2}, brisk.name, standard.name, inAnyOrder(methodTasks)),
	}
}

func methodTasks() (tasks []task, _ error) {
	for _, w := range workload.StreamingMethods() {
		tasks = append(tasks, bothWays(w)...)
	}
	return tasks, nil
}

// inAnyOrder adapts tasks to version 2, which doesn't sort maps, and leaves validating to jsontext.
func inAnyOrder(load func() ([]task, error)) func() ([]task, error) {
	return func() ([]task, error) {
		tasks, err := load()
		for i := range tasks {
			tasks[i].operation.same = sameButForOrder
		}
		return slices.DeleteFunc(tasks, func(t task) bool { return t.operation.name == validate.name }), err
	}
}

func sameButForOrder(got, want []byte) bool {
	a, b, sorted := jsontext.Value(got).Clone(), jsontext.Value(want).Clone(), jsontext.ReorderRawObjects(true)
	return len(got) == len(want) && a.Format(sorted) == nil && b.Format(sorted) == nil && slices.Equal(a, b)
}
