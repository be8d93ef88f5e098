package jsonbench

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
)

// An operation is something that a library does with each message of a workload.
type operation struct {
	name  string
	trial func(library, *specimen) measure.Trial
	same  func(got, want []byte) bool // compares output, if there is any
}

var (
	decode   = operation{"decode", decodeTrial, nil}
	encode   = operation{"encode", encodeTrial, bytes.Equal}
	cycle    = operation{"cycle", cycleTrial, bytes.Equal}
	validate = operation{"valid", validateTrial, nil}
	reuse    = operation{"reuse", reuseTrial, nil}
)

// A specimen is a workload with what encoding/json makes of each message. Only the parts that
// an operation is timed on are filled in, since a larger heap would make collections rarer.
type specimen struct {
	workload.Workload
	values   []any
	encoded  [][]byte
	same     func(got, want []byte) bool
	standard library // whose results the others must give
}

func (op operation) job(w workload.Workload, libs []library) (measure.Job, error) {
	s := &specimen{Workload: w, same: op.same, standard: standard}
	if libs[0].name == standard.name { // which may be another version
		s.standard = libs[0]
	}
	if s.NewEach == nil {
		s.NewEach = slices.Repeat([]func() any{w.New}, len(w.Messages))
	}
	job := measure.Job{Messages: len(w.Messages), Size: meanSize(w.Messages)}
	if op.name == encode.name || op.name == cycle.name {
		if err := s.addReferences(); err != nil {
			return job, fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	if op.name == encode.name {
		job.Size = meanSize(s.encoded)
	} else {
		s.values = nil
	}
	for _, lib := range libs {
		trial := op.trial(lib, s)
		trial.Library = lib.name
		job.Trials = append(job.Trials, trial)
	}
	return job, nil
}

func (s *specimen) addReferences() error {
	for i, message := range s.Messages {
		v := s.NewEach[i]()
		if err := s.standard.unmarshal(message, v); err != nil {
			return err
		}
		data, err := s.standard.marshal(v)
		if err != nil {
			return err
		}
		s.values, s.encoded = append(s.values, v), append(s.encoded, data)
	}
	return nil
}

func decodeTrial(lib library, s *specimen) measure.Trial {
	return measure.Trial{
		Run: func(i int) (any, error) {
			v := s.NewEach[i]()
			return v, lib.unmarshal(s.Messages[i], v)
		},
		Agrees: func(i int) bool {
			got, want, input := s.NewEach[i](), s.NewEach[i](), bytes.Clone(s.Messages[i])
			err := errors.Join(lib.unmarshal(input, got), s.standard.unmarshal(s.Messages[i], want))
			clear(input) // the result must not alias its input
			return err == nil && reflect.DeepEqual(got, want)
		},
	}
}

// reuseTrial decodes every message into one target, which still holds the one before.
func reuseTrial(lib library, s *specimen) measure.Trial {
	target := s.New()
	return measure.Trial{
		Run: func(i int) (any, error) { return target, lib.unmarshal(s.Messages[i], target) },
		Agrees: func(i int) bool {
			got, want, other := s.New(), s.New(), s.Messages[(i+1)%len(s.Messages)]
			err := errors.Join(lib.unmarshal(other, got), lib.unmarshal(s.Messages[i], got),
				s.standard.unmarshal(other, want), s.standard.unmarshal(s.Messages[i], want))
			return err == nil && reflect.DeepEqual(got, want)
		},
	}
}

func encodeTrial(lib library, s *specimen) measure.Trial {
	return measure.Trial{
		Run: func(i int) (any, error) {
			_, err := lib.marshal(s.values[i])
			return nil, err
		},
		Agrees: func(i int) bool {
			got, err := lib.marshal(s.values[i])
			_, _ = lib.marshal(bytes.Repeat([]byte("#"), len(got))) // the result must outlive the next call
			return err == nil && s.same(got, s.encoded[i])
		},
	}
}

// cycleTrial is what an HTTP handler does: decode a body from a reader, encode to a writer.
func cycleTrial(lib library, s *specimen) measure.Trial {
	var in bytes.Reader
	var out bytes.Buffer
	run := func(i int) (any, error) {
		in.Reset(s.Messages[i])
		out.Reset()
		v := s.NewEach[i]()
		if err := lib.read(&in, v); err != nil {
			return nil, err
		}
		return v, lib.write(&out, v)
	}
	return measure.Trial{
		Run: run,
		Agrees: func(i int) bool {
			_, err := run(i)
			return err == nil && s.same(out.Bytes(), slices.Concat(s.encoded[i], []byte("\n")))
		},
	}
}

var errRejected = errors.New("valid JSON rejected")

func validateTrial(lib library, s *specimen) measure.Trial {
	return measure.Trial{
		Run: func(i int) (any, error) {
			if !lib.valid(s.Messages[i]) {
				return nil, errRejected
			}
			return nil, nil
		},
		Agrees: func(i int) bool {
			message := s.Messages[i]
			badEscape := bytes.Replace(message, []byte(`"`), []byte(`"\x`), 1)
			return lib.valid(message) && !lib.valid(message[:len(message)/2]) && !lib.valid(badEscape)
		},
	}
}

func meanSize(messages [][]byte) (n int) {
	for _, message := range messages {
		n += len(message)
	}
	return n / len(messages)
}
