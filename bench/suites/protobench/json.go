package protobench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload/published"
	briskjson "github.com/brisk-go/brisk/contrib/protobuf/protojson"
)

// JSON compares contrib/protobuf/protojson with the official package, under default options, on the
// generated types of published schemas.
func JSON() measure.Suite {
	return measure.Suite{Name: "protojson", Subject: brisk, Baseline: official, Libraries: []string{official, brisk}, Rows: jsonRows}
}

// A jsonSample is a sample with the official JSON of each message.
type jsonSample struct {
	sample
	texts [][]byte
}

func jsonRows() ([]measure.Row, error) {
	var decoding, encoding []measure.Row
	for _, w := range append(published.All(), published.WellKnown()...) {
		s, err := newJSONSample(w)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Name, err)
		}
		decoding, encoding = append(decoding, s.row("decode", s.decoding)), append(encoding, s.row("encode", s.encoding))
	}
	return append(decoding, encoding...), nil
}

func newJSONSample(w published.Workload) (s jsonSample, err error) {
	s.sample, err = newSample(w)
	if err != nil {
		return s, err
	}
	for _, data := range s.wire {
		text, err := protojson.Marshal(s.message(data))
		if err != nil {
			return s, err
		}
		s.texts = append(s.texts, compact(text))
	}
	return s, nil
}

// compact drops the spaces that the official package adds in some builds. It returns nil for what isn't JSON.
func compact(text []byte) []byte {
	var out bytes.Buffer
	if json.Compact(&out, text) != nil {
		return nil
	}
	return out.Bytes()
}

func (s jsonSample) row(operation string, trials func() []measure.Trial) measure.Row {
	return measure.Row{Operation: operation, Workload: s.name, Prepare: func() (measure.Job, error) {
		return measure.Job{Messages: len(s.texts), Size: len(bytes.Join(s.texts, nil)) / len(s.texts), Trials: trials()}, nil
	}}
}

func (s jsonSample) decoding() []measure.Trial {
	trial := func(library string, decode func([]byte, proto.Message) error) measure.Trial {
		return measure.Trial{
			Library: library,
			Run: func(i int) (any, error) {
				m := s.new()
				return m, decode(s.texts[i], m)
			},
			Agrees: func(i int) bool {
				m, input := s.new(), bytes.Clone(s.texts[i])
				err := decode(input, m)
				clear(input) // the result must not alias its input
				want := s.new()
				return errors.Join(err, protojson.Unmarshal(s.texts[i], want)) == nil && proto.Equal(m, want)
			},
		}
	}
	return []measure.Trial{trial(official, protojson.Unmarshal), trial(brisk, briskjson.Unmarshal)}
}

func (s jsonSample) encoding() []measure.Trial {
	messages := make([]proto.Message, len(s.wire))
	for i, data := range s.wire {
		messages[i] = s.message(data)
	}
	trial := func(library string, encode func(proto.Message) ([]byte, error)) measure.Trial {
		return measure.Trial{
			Library: library,
			Run: func(i int) (any, error) {
				_, err := encode(messages[i])
				return nil, err
			},
			Agrees: func(i int) bool {
				text, err := encode(messages[i])
				_, nextErr := encode(messages[(i+1)%len(messages)]) // the result must outlive the next call
				return errors.Join(err, nextErr) == nil && bytes.Equal(compact(text), s.texts[i])
			},
		}
	}
	return []measure.Trial{trial(official, protojson.Marshal), trial(brisk, briskjson.Marshal)}
}
