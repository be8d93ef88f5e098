package protobench

import (
	"bytes"
	"fmt"

	"buf.build/go/hyperpb"
	vtstructpb "github.com/planetscale/vtprotobuf/types/known/structpb"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload/published"
	briskproto "github.com/brisk-go/brisk/contrib/protobuf/proto"
)

// Generated compares contrib/protobuf/proto with the peers, all on the same generated types of published
// schemas. vtprotobuf takes part where a schema's module has its code.
func Generated() measure.Suite {
	return measure.Suite{
		Name: "generated", Subject: brisk, Baseline: official,
		Libraries: []string{official, vtproto, brisk}, Rivals: []string{vtproto, official},
		Rows: func() ([]measure.Row, error) {
			return publishedRows(operation{"decode", sample.decoding}, operation{"encode", sample.encoding})
		},
	}
}

// GeneratedShared returns an aside in which brisk decodes into shared blocks, beside hyperpb's arenas.
// hyperpb makes no generated type: its messages are read by reflection, and can't be changed.
func GeneratedShared() measure.Suite {
	return measure.Suite{
		Name: "generated-shared", Subject: brisk,
		Libraries: []string{official, hyper, hyperReusing, brisk}, Rivals: []string{hyper, hyperReusing, official},
		Rows: func() ([]measure.Row, error) { return publishedRows(operation{"decode", sample.sharedDecoding}) },
	}
}

const (
	hyper        = "hyperpb"
	hyperReusing = "hyperpb-reuse" // with one arena for all messages, each of which ends the last
)

// A sample is the messages of a published workload, as the official runtime writes them.
type sample struct {
	name string
	wire [][]byte
	new  func() proto.Message
}

// An operation makes the trials of one row for each sample.
type operation struct {
	name   string
	trials func(sample) []measure.Trial
}

func publishedRows(operations ...operation) (rows []measure.Row, err error) {
	samples := make([]sample, len(published.All()))
	for i, w := range published.All() {
		samples[i], err = newSample(w)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	for _, o := range operations {
		for _, s := range samples {
			prepare := func() (measure.Job, error) {
				return measure.Job{Messages: len(s.wire), Size: len(bytes.Join(s.wire, nil)) / len(s.wire), Trials: o.trials(s)}, nil
			}
			rows = append(rows, measure.Row{Operation: o.name, Workload: s.name, Prepare: prepare})
		}
	}
	return rows, nil
}

func newSample(w published.Workload) (sample, error) {
	s := sample{name: w.Name, new: w.New}
	for _, m := range w.Messages() {
		data, err := proto.Marshal(m)
		if err != nil {
			return s, err
		}
		s.wire = append(s.wire, data)
	}
	return s, nil
}

// message returns data as the official runtime reads it, or nil.
func (s sample) message(data []byte) proto.Message {
	m := s.new()
	if proto.Unmarshal(data, m) != nil {
		return nil
	}
	return m
}

type vtMessage interface {
	MarshalVT() ([]byte, error)
	UnmarshalVT([]byte) error
}

// asVT returns m with vtprotobuf's methods, or nil.
func asVT(m proto.Message) vtMessage {
	if s, ok := m.(*structpb.Struct); ok {
		return (*vtstructpb.Struct)(s)
	}
	vt, _ := m.(vtMessage)
	return vt
}

func (s sample) decoding() []measure.Trial {
	vt := measure.Trial{Library: vtproto}
	if asVT(s.new()) != nil {
		vt = s.decoder(vtproto, s.new, func(data []byte, m proto.Message) error { return asVT(m).UnmarshalVT(data) })
	}
	return []measure.Trial{s.decoder(official, s.new, proto.Unmarshal), vt, s.decoder(brisk, s.new, briskproto.Unmarshal)}
}

func (s sample) sharedDecoding() []measure.Trial {
	typ, arena := hyperpb.CompileMessageDescriptor(s.new().ProtoReflect().Descriptor()), new(hyperpb.Shared)
	arena.NewMessage(typ) // Free panics on an arena that has never been used
	inArena := func() proto.Message {
		arena.Free()
		return arena.NewMessage(typ)
	}
	parse := func(data []byte, m proto.Message) error { return m.(*hyperpb.Message).Unmarshal(data) }
	return []measure.Trial{
		s.decoder(official, s.new, proto.Unmarshal),
		s.decoder(hyper, func() proto.Message { return hyperpb.NewMessage(typ) }, parse),
		s.decoder(hyperReusing, inArena, parse),
		s.decoder(brisk, s.new, briskproto.UnmarshalOptions{SharedBlocks: true}.Unmarshal),
	}
}

func (s sample) decoder(library string, target func() proto.Message, decode func([]byte, proto.Message) error) measure.Trial {
	return measure.Trial{
		Library: library,
		Run: func(i int) (any, error) {
			m := target()
			return m, decode(s.wire[i], m)
		},
		Agrees: func(i int) bool {
			m, input := target(), bytes.Clone(s.wire[i])
			err := decode(input, m)
			clear(input) // the result must not alias its input
			return err == nil && proto.Equal(s.message(s.wire[i]), m)
		},
	}
}

func (s sample) encoding() []measure.Trial {
	messages, vtMessages := make([]proto.Message, len(s.wire)), make([]vtMessage, len(s.wire))
	for i, data := range s.wire {
		messages[i] = s.message(data)
		vtMessages[i] = asVT(messages[i])
	}
	vt := measure.Trial{Library: vtproto}
	if vtMessages[0] != nil {
		vt = encoderTrial(s.wire, s.message, vtproto, func(i int) ([]byte, error) { return vtMessages[i].MarshalVT() })
	}
	return []measure.Trial{
		encoderTrial(s.wire, s.message, official, func(i int) ([]byte, error) { return proto.Marshal(messages[i]) }),
		vt,
		encoderTrial(s.wire, s.message, brisk, func(i int) ([]byte, error) { return briskproto.Marshal(messages[i]) }),
	}
}
