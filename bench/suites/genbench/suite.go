// Package genbench compares the methods that brisk gen writes with easyjson's, and with brisk's ordinary calls.
package genbench

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/json"
)

var libraries = []string{"easyjson", "brisk", "brisk-gen"}

// Suite returns the comparison. Only tick is flat: the methods of medium and large make the ordinary
// calls, so their rows show the lead over easyjson alone. The operations are:
//
//   - decode: into a new value on the heap;
//   - reuse: into a value that holds the message before;
//   - encode: into a new slice;
//   - append: into a buffer that has room;
//   - local: decode into a local variable and append that, which shows who makes it escape.
func Suite() measure.Suite {
	return measure.Suite{
		Name: "gen", Subject: "brisk-gen", Libraries: libraries, Rivals: libraries[:2],
		Rows: func() ([]measure.Row, error) {
			messages := map[string][][]byte{}
			for _, w := range workload.Service() {
				messages[w.Name] = w.Messages
			}
			return slices.Concat(
				rowsOf("tick", messages["tick"], (*Tick).AppendTickJSON, (*Tick).DecodeTickJSON),
				[]measure.Row{localTick(messages["tick"])},
				rowsOf("medium", messages["medium"], (*Medium).AppendMediumJSON, (*Medium).DecodeMediumJSON),
				rowsOf("large", messages["large"], (*Large).AppendLargeJSON, (*Large).DecodeLargeJSON),
			), nil
		},
	}
}

// A codec is one library's functions for *T.
type codec[P any] struct {
	decode   func(P, []byte) error
	encode   func(P) ([]byte, error)
	appendTo func(P, []byte) ([]byte, error)
}

type message[T any] interface {
	*T
	easyjson.MarshalerUnmarshaler
}

func rowsOf[T any, P message[T]](name string, messages [][]byte, appendTo func(P, []byte) ([]byte, error), decode func(P, []byte) error) []measure.Row {
	var w jwriter.Writer
	codecs := []codec[P]{
		{
			func(v P, data []byte) error { return easyjson.Unmarshal(data, v) },
			func(v P) ([]byte, error) { return easyjson.Marshal(v) },
			func(v P, dst []byte) ([]byte, error) {
				w.Buffer.Buf = dst
				v.MarshalEasyJSON(&w)
				return w.BuildBytes()
			},
		},
		{
			func(v P, data []byte) error { return json.Unmarshal(data, v) },
			func(v P) ([]byte, error) { return json.Marshal(v) },
			func(v P, dst []byte) ([]byte, error) { return json.Append(dst, v) },
		},
		{decode, func(v P) ([]byte, error) { return appendTo(v, nil) }, appendTo},
	}
	row := func(operation string, trial func(c codec[P], values []P) measure.Trial) measure.Row {
		return measure.Row{Operation: operation, Workload: name, Prepare: func() (job measure.Job, err error) {
			values := make([]P, len(messages))
			for i := range values {
				values[i] = new(T)
				err = errors.Join(err, stdjson.Unmarshal(messages[i], values[i]))
			}
			var trials []measure.Trial
			for _, c := range codecs {
				trials = append(trials, trial(c, values))
			}
			return jobOf(messages, trials), err
		}}
	}
	return []measure.Row{
		row("decode", func(c codec[P], values []P) measure.Trial {
			run := func(i int) (any, error) {
				v := P(new(T))
				return v, c.decode(v, messages[i])
			}
			return measure.Trial{Run: run, Agrees: func(i int) bool {
				got, err := run(i)
				return err == nil && reflect.DeepEqual(got, values[i])
			}}
		}),
		row("reuse", func(c codec[P], _ []P) measure.Trial {
			target := P(new(T))
			return measure.Trial{
				Run: func(i int) (any, error) { return target, c.decode(target, messages[i]) },
				Agrees: func(i int) bool {
					got, want := P(new(T)), P(new(T))
					err := errors.Join(c.decode(got, messages[i]), c.decode(got, messages[i]), stdjson.Unmarshal(messages[i], want))
					return err == nil && reflect.DeepEqual(got, want)
				},
			}
		}),
		row("encode", func(c codec[P], values []P) measure.Trial {
			return outputTrial[T](messages, func(i int) ([]byte, error) { return c.encode(values[i]) })
		}),
		row("append", func(c codec[P], values []P) measure.Trial {
			buffer := make([]byte, 0, bufferSize)
			return outputTrial[T](messages, func(i int) ([]byte, error) { return c.appendTo(values[i], buffer) })
		}),
	}
}

const bufferSize = 16 << 10

// localTick is written out for each library, as a call through a function value would make the variable escape.
func localTick(messages [][]byte) measure.Row {
	buffer := make([]byte, 0, bufferSize)
	return measure.Row{Operation: "local", Workload: "tick", Prepare: func() (measure.Job, error) {
		return jobOf(messages, []measure.Trial{
			outputTrial[Tick](messages, func(i int) ([]byte, error) {
				var v Tick
				in, out := jlexer.Lexer{Data: messages[i]}, jwriter.Writer{}
				if v.UnmarshalEasyJSON(&in); in.Error() != nil {
					return nil, in.Error()
				}
				out.Buffer.Buf = buffer
				v.MarshalEasyJSON(&out)
				return out.BuildBytes()
			}),
			outputTrial[Tick](messages, func(i int) ([]byte, error) {
				var v Tick
				if err := json.Unmarshal(messages[i], &v); err != nil {
					return nil, err
				}
				return json.Append(buffer, &v)
			}),
			outputTrial[Tick](messages, func(i int) ([]byte, error) {
				var v Tick
				if err := v.DecodeTickJSON(messages[i]); err != nil {
					return nil, err
				}
				return v.AppendTickJSON(buffer)
			}),
		}), nil
	}}
}

// outputTrial compares what the output decodes to, since easyjson sorts no keys and has floats of its own form.
func outputTrial[T any](messages [][]byte, produce func(i int) ([]byte, error)) measure.Trial {
	return measure.Trial{
		Run: func(i int) (any, error) {
			_, err := produce(i)
			return nil, err
		},
		Agrees: func(i int) bool {
			var got, want T
			text, err := produce(i)
			err = errors.Join(err, stdjson.Unmarshal(text, &got), stdjson.Unmarshal(messages[i], &want))
			return err == nil && reflect.DeepEqual(got, want)
		},
	}
}

func jobOf(messages [][]byte, trials []measure.Trial) measure.Job {
	for i := range trials {
		trials[i].Library = libraries[i]
	}
	return measure.Job{Messages: len(messages), Size: len(bytes.Join(messages, nil)) / len(messages), Trials: trials}
}
