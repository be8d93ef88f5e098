// Package msgpackbench compares brisk's encoding/msgpack with tinylib/msgp, which generates code,
// and with shamaton/msgpack and vmihailenco/msgpack, which use reflection.
//
// All write structs as maps and times as standard timestamps. All decode the same bytes into a fresh
// target and copy their strings and bytes, and all return a fresh slice when they encode.
package msgpackbench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	shamaton "github.com/shamaton/msgpack/v3"
	"github.com/tinylib/msgp/msgp"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

type library struct {
	name      string
	marshal   func(v any) ([]byte, error)
	unmarshal func(data []byte, v any) error
}

var brisk = library{"brisk", msgpack.Marshal, msgpack.Unmarshal}

// generated returns tinylib/msgp. It writes to a buffer that it keeps and copies the result out, as
// brisk does. MarshalMsg(nil) is slower, since it allocates and clears an upper bound of the size.
func generated() library {
	var kept []byte
	return library{
		"msgp",
		func(v any) (_ []byte, err error) {
			kept, err = v.(msgp.Marshaler).MarshalMsg(kept[:0])
			return exactCopy(kept), err
		},
		func(data []byte, v any) error {
			_, err := v.(msgp.Unmarshaler).UnmarshalMsg(data)
			return err
		},
	}
}

// reflective returns shamaton/msgpack. It leaves a []byte pointing into the input, so those are copied here.
func reflective() library {
	return library{"shamaton", shamaton.Marshal, func(data []byte, v any) error {
		err := shamaton.Unmarshal(data, v)
		if order, ok := v.(*large); ok {
			order.Signature, order.Gateway = exactCopy(order.Signature), exactCopy(order.Gateway)
		}
		return err
	}}
}

// exactCopy is bytes.Clone in the form that brisk uses, which spares the call of growslice.
func exactCopy(b []byte) []byte {
	out := make([]byte, len(b))
	copy(out, b)
	return out
}

// popular returns vmihailenco/msgpack. It keeps one encoder and one decoder, which is faster than
// its own pools, and lets it read json tags.
func popular() library {
	var (
		out bytes.Buffer
		in  bytes.Reader
	)
	enc, dec := vmihailenco.NewEncoder(&out), vmihailenco.NewDecoder(&in)
	enc.SetCustomStructTag("json")
	dec.SetCustomStructTag("json")
	return library{
		"vmihailenco",
		func(v any) ([]byte, error) {
			out.Reset()
			err := enc.Encode(v)
			return exactCopy(out.Bytes()), err
		},
		func(data []byte, v any) error {
			in.Reset(data)
			return dec.Decode(v)
		},
	}
}

var twins = map[string]func() any{
	"tick":    func() any { return new(tick) },
	"medium":  func() any { return new(medium) },
	"large":   func() any { return new(large) },
	"devices": func() any { return new(devices) },
}

// Suite returns the comparison on the messages of a service.
func Suite() measure.Suite {
	suite := newSuite("msgpack", []library{popular(), reflective(), generated(), brisk}, workload.Records)
	suite.Baseline = suite.Libraries[0]
	return suite
}

// Shared returns an aside in which brisk carves its results from shared blocks.
func Shared() measure.Suite {
	config := msgpack.Config{}.WithSeparateStrings(false)
	return newSuite("msgpack-shared", []library{generated(), {brisk.name, config.Marshal, config.Unmarshal}}, workload.Records)
}

// target returns a new value for the library of the given name. brisk would call the methods of a twin.
func (s *specimen) target(library string) func() any {
	if twin := twins[s.Name]; twin != nil && library != brisk.name {
		return twin
	}
	return s.New
}

// Shapes returns an aside with one kind of Go type a row, beside the one peer that takes
// those types as they are. It differs on encode/embedded, where it writes a nil for each field
// behind a nil embedded pointer.
func Shapes() measure.Suite {
	return newSuite("msgpack-shapes", []library{popular(), brisk}, func() []workload.Workload {
		forJSON := []string{"escapes", "string-option", "marshalers", "omitzero"}
		return slices.DeleteFunc(workload.Shapes(), func(w workload.Workload) bool { return slices.Contains(forJSON, w.Name) })
	})
}

func newSuite(name string, libs []library, load func() []workload.Workload) measure.Suite {
	suite := measure.Suite{Name: name, Subject: brisk.name}
	for _, lib := range libs {
		suite.Libraries = append(suite.Libraries, lib.name)
	}
	suite.Rows = func() (rows []measure.Row, _ error) {
		for _, w := range load() {
			rows = append(rows, row("decode", w, libs, decoding), row("encode", w, libs, encoding))
		}
		return rows, nil
	}
	return suite
}

// A specimen is a workload with its messages as MessagePack.
type specimen struct {
	workload.Workload
	wire [][]byte
}

func row(operation string, w workload.Workload, libs []library, trial func(library, *specimen) measure.Trial) measure.Row {
	return measure.Row{Operation: operation, Workload: w.Name, Prepare: func() (measure.Job, error) {
		s, job := &specimen{Workload: w}, measure.Job{Messages: len(w.Messages)}
		for _, message := range w.Messages {
			v := w.New()
			decodeErr := json.Unmarshal(message, v)
			data, err := msgpack.Marshal(v)
			if err = errors.Join(decodeErr, err); err != nil {
				return job, fmt.Errorf("%s: %w", w.Name, err)
			}
			s.wire, job.Size = append(s.wire, data), job.Size+len(data)
		}
		job.Size /= job.Messages
		for _, lib := range libs {
			t := trial(lib, s)
			t.Library = lib.name
			job.Trials = append(job.Trials, t)
		}
		return job, nil
	}}
}

// wireFor returns the messages that lib decodes. Where a type has text and binary methods, brisk writes the
// text and vmihailenco reads only the binary form, so that gets its own output.
func (s *specimen) wireFor(lib library) [][]byte {
	if lib.name != "vmihailenco" || s.Name != "text-marshalers" && s.Name != "map-text-keys" {
		return s.wire
	}
	wire := make([][]byte, len(s.Messages))
	for i, message := range s.Messages {
		v := s.New()
		_ = json.Unmarshal(message, v) // Agrees tells if either fails
		wire[i], _ = lib.marshal(v)
	}
	return wire
}

func decoding(lib library, s *specimen) measure.Trial {
	target, wire := s.target(lib.name), s.wireFor(lib)
	return measure.Trial{
		Run: func(i int) (any, error) {
			v := target()
			return v, lib.unmarshal(wire[i], v)
		},
		Agrees: func(i int) bool {
			v, input := target(), bytes.Clone(wire[i])
			err := lib.unmarshal(input, v)
			clear(input) // the result must not alias its input
			return err == nil && s.isMessage(v, i)
		},
	}
}

func encoding(lib library, s *specimen) measure.Trial {
	values := make([]any, len(s.Messages))
	for i, message := range s.Messages {
		values[i] = s.target(lib.name)()
		_ = json.Unmarshal(message, values[i]) // Agrees tells if it fails
	}
	return measure.Trial{
		Run: func(i int) (any, error) {
			_, err := lib.marshal(values[i])
			return nil, err
		},
		Agrees: func(i int) bool {
			data, err := lib.marshal(values[i])
			_, nextErr := lib.marshal(values[(i+1)%len(values)]) // the result must outlive the next call
			v := s.New()
			return errors.Join(err, nextErr, msgpack.Unmarshal(data, v)) == nil && s.isMessage(v, i)
		},
	}
}

// isMessage reports whether v has the JSON of message i, but for the zones of its times.
func (s *specimen) isMessage(v any, i int) bool {
	var got, want any
	text, err := json.Marshal(v)
	err = errors.Join(err, json.Unmarshal(text, &got), json.Unmarshal(s.Messages[i], &want))
	return err == nil && reflect.DeepEqual(inUTC(got), inUTC(want))
}

func inUTC(v any) any {
	switch v := v.(type) {
	case string:
		if t, err := time.Parse(time.RFC3339, v); err == nil {
			return t.UTC()
		}
	case []any:
		for i := range v {
			v[i] = inUTC(v[i])
		}
	case map[string]any:
		for k := range v {
			v[k] = inUTC(v[k])
		}
	}
	return v
}
