// Package protobench compares brisk's encoding/protobuf, on plain structs, with the official runtime
// and with vtprotobuf, on the types that their generators make. It also compares contrib/protobuf/proto with them.
//
// The peers pay for no conversion: they encode from their own types and decode into them. All three
// allocate a fresh target and copy their strings. vtprotobuf alone doesn't check UTF-8.
package protobench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/suites/protobench/pb"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// A generated is a message with the methods of both generators.
type generated interface {
	proto.Message
	MarshalVT() ([]byte, error)
	UnmarshalVT([]byte) error
}

var twins = map[string]func() generated{
	"tick":    func() generated { return new(pb.Tick) },
	"medium":  func() generated { return new(pb.Medium) },
	"large":   func() generated { return new(pb.Large) },
	"devices": func() generated { return new(pb.Devices) },
}

const (
	official = "official"
	vtproto  = "vtprotobuf"
	brisk    = "brisk"
)

// Suite returns the comparison.
func Suite() measure.Suite {
	return measure.Suite{
		Name: "protobuf", Subject: brisk, Baseline: official,
		Libraries: []string{official, vtproto, brisk}, Rivals: []string{vtproto, official},
		Rows: func() ([]measure.Row, error) { return rows(protobuf.Unmarshal), nil },
	}
}

// Shared returns an aside in which brisk carves its results from shared blocks.
func Shared() measure.Suite {
	config := protobuf.Config{}.WithSeparateStrings(false)
	suite := Suite()
	suite.Name, suite.Baseline = "protobuf-shared", ""
	suite.Rows = func() ([]measure.Row, error) { return rows(config.Unmarshal), nil }
	return suite
}

func rows(unmarshal func([]byte, any) error) (rows []measure.Row) {
	for _, w := range workload.Records() {
		s := specimen{Workload: w, newTwin: twins[w.Name], unmarshal: unmarshal}
		rows = append(rows,
			measure.Row{Operation: "decode", Workload: w.Name, Prepare: func() (measure.Job, error) { return s.job((*specimen).decoding) }},
			measure.Row{Operation: "encode", Workload: w.Name, Prepare: func() (measure.Job, error) { return s.job((*specimen).encoding) }})
	}
	return rows
}

// A specimen is a workload with its messages as the official runtime writes them.
type specimen struct {
	workload.Workload
	newTwin   func() generated
	unmarshal func([]byte, any) error // brisk's
	wire      [][]byte
}

func (s specimen) job(trials func(*specimen) []measure.Trial) (measure.Job, error) {
	total := 0
	for i := range s.Messages {
		twin := s.newTwin()
		data, err := protobuf.Marshal(s.value(i))
		if err == nil {
			err = proto.Unmarshal(data, twin)
		}
		if err == nil {
			data, err = proto.Marshal(twin)
		}
		if err != nil {
			return measure.Job{}, fmt.Errorf("%s: %w", s.Name, err)
		}
		s.wire, total = append(s.wire, data), total+len(data)
	}
	return measure.Job{Messages: len(s.wire), Size: total / len(s.wire), Trials: trials(&s)}, nil
}

// value returns message i as a plain struct. A failure to read it shows as a difference.
func (s *specimen) value(i int) any {
	v := s.New()
	if err := json.Unmarshal(s.Messages[i], v); err != nil {
		return err
	}
	return v
}

// twin returns data as a generated message, or nil.
func (s *specimen) twin(data []byte) generated {
	twin := s.newTwin()
	if proto.Unmarshal(data, twin) != nil {
		return nil
	}
	return twin
}

func (s *specimen) decoding() []measure.Trial {
	isTwin := func(v any, i int) bool { return proto.Equal(v.(generated), s.twin(s.wire[i])) }
	isValue := func(v any, i int) bool { return reflect.DeepEqual(v, s.value(i)) }
	return []measure.Trial{
		s.decoder(official, isTwin, func(data []byte) (any, error) {
			m := s.newTwin()
			return m, proto.UnmarshalOptions{Merge: true}.Unmarshal(data, m) // a fresh target needs no reset
		}),
		s.decoder(vtproto, isTwin, func(data []byte) (any, error) {
			m := s.newTwin()
			return m, m.UnmarshalVT(data)
		}),
		s.decoder(brisk, isValue, func(data []byte) (any, error) {
			v := s.New()
			return v, s.unmarshal(data, v)
		}),
	}
}

func (s *specimen) decoder(library string, isRight func(v any, i int) bool, decode func([]byte) (any, error)) measure.Trial {
	return measure.Trial{
		Library: library,
		Run:     func(i int) (any, error) { return decode(s.wire[i]) },
		Agrees: func(i int) bool {
			input := bytes.Clone(s.wire[i])
			v, err := decode(input)
			clear(input) // the result must not alias its input
			return err == nil && isRight(v, i)
		},
	}
}

func (s *specimen) encoding() []measure.Trial {
	values, twins := make([]any, len(s.wire)), make([]generated, len(s.wire))
	for i := range values {
		values[i] = s.value(i)
	}
	for i := range twins { // in a loop of their own, so that each side's messages lie together
		twins[i] = s.twin(s.wire[i])
	}
	return []measure.Trial{
		encoderTrial(s.wire, s.twin, official, func(i int) ([]byte, error) { return proto.Marshal(twins[i]) }),
		encoderTrial(s.wire, s.twin, vtproto, func(i int) ([]byte, error) { return twins[i].MarshalVT() }),
		encoderTrial(s.wire, s.twin, brisk, func(i int) ([]byte, error) { return protobuf.Marshal(values[i]) }),
	}
}

// encoderTrial holds what encode returns to the messages in wire, as decode reads both.
func encoderTrial[M proto.Message](wire [][]byte, decode func([]byte) M, library string, encode func(i int) ([]byte, error)) measure.Trial {
	return measure.Trial{
		Library: library,
		Run: func(i int) (any, error) {
			_, err := encode(i)
			return nil, err
		},
		Agrees: func(i int) bool {
			data, err := encode(i)
			_, nextErr := encode((i + 1) % len(wire)) // the result must outlive the next call
			return errors.Join(err, nextErr) == nil && len(data) == len(wire[i]) && proto.Equal(decode(data), decode(wire[i]))
		},
	}
}
