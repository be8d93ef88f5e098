// Package gobbench compares brisk's gobstream with encoding/gob: self-contained messages with a new
// encoder and decoder for each, and a stream with one of each. The row stream-x10 shows that time is linear.
package gobbench

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/gobstream"
)

type session struct {
	ID    int64
	User  string
	Admin bool
	Score float64
	Roles []string
}

type line struct {
	SKU      string
	Quantity int
	Price    float64
}

type order struct {
	Session session
	Placed  time.Time
	Lines   []line
	Notes   map[string]string
}

// An envelope has interfaces, whose types differ from one message to the next.
type envelope struct {
	Topic   string
	Payload any
}

func newSession(i int) session {
	return session{int64(i) * 7919, fmt.Sprint("user-", i), i%3 == 0, float64(i) / 8, []string{"read", "write"}[:1+i%2]}
}

func newOrder(i int) order {
	o := order{newSession(i), time.Unix(1.7e9+int64(i), 0).UTC(), nil, map[string]string{"gift": "yes"}}
	for k := range 5 + i%20 {
		o.Lines = append(o.Lines, line{fmt.Sprint("sku-", i*k), k, float64(k) * 1.1})
	}
	return o
}

func newEnvelope(i int) envelope {
	return envelope{"events", []any{newSession(i), line{"sku", i, 2.5}, "text"}[i%3]}
}

// Suites returns the comparisons. The second is an aside: it shows what a stream's checks cost.
func Suites() []measure.Suite {
	gob.Register(session{})
	gob.Register(line{})
	libraries := []string{"std", "brisk"}
	return []measure.Suite{
		{Name: "gob", Subject: "brisk", Baseline: "std", Libraries: libraries, Rows: func() (rows []measure.Row, _ error) {
			return append(append(messageRows("small", newSession), messageRows("order", newOrder)...), messageRows("interface", newEnvelope)...), nil
		}},
		{Name: "gob-stream", Subject: "brisk", Libraries: libraries, Rows: func() ([]measure.Row, error) {
			return []measure.Row{streamRow("stream", 1000), streamRow("stream-x10", 10000)}, nil
		}},
	}
}

func freshMarshal(v any) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

func freshUnmarshal(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) }

type library struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

// messageRows has each library decode its own messages. Plain gob must be able to read both's.
func messageRows[T any](name string, newValue func(int) T) (rows []measure.Row) {
	const messages = 60
	for _, operation := range []string{"encode", "decode", "both"} {
		rows = append(rows, measure.Row{Operation: operation, Workload: name, Prepare: func() (job measure.Job, err error) {
			for _, l := range []library{{"std", freshMarshal, freshUnmarshal}, {"brisk", gobstream.Marshal, gobstream.Unmarshal}} {
				values, wire, total := make([]T, messages), make([][]byte, messages), 0
				for i := 0; i < messages && err == nil; i++ {
					values[i] = newValue(i)
					wire[i], err = l.marshal(&values[i])
					total += len(wire[i])
				}
				job = measure.Job{Messages: messages, Size: total / messages, Trials: append(job.Trials, messageTrial(l, operation, values, wire))}
			}
			return job, err
		}})
	}
	return rows
}

func messageTrial[T any](l library, operation string, values []T, wire [][]byte) measure.Trial {
	encodes, decodes := operation != "decode", operation != "encode"
	return measure.Trial{
		Library: l.name,
		Run: func(i int) (_ any, err error) {
			data := wire[i]
			if encodes {
				data, err = l.marshal(&values[i])
			}
			if decodes && err == nil {
				err = l.unmarshal(data, new(T))
			}
			return nil, err
		},
		Agrees: func(i int) bool {
			var got [2]T
			data, err := l.marshal(&values[i])
			return errors.Join(err, l.unmarshal(data, &got[0]), freshUnmarshal(data, &got[1])) == nil && reflect.DeepEqual(got, [2]T{values[i], values[i]})
		},
	}
}

// A connection is the two ends of a stream.
type connection struct {
	send    func(session) error
	receive func() (session, error)
}

func plainConnection(b *bytes.Buffer) connection {
	e, d := gob.NewEncoder(b), gob.NewDecoder(b)
	return connection{func(s session) error { return e.Encode(&s) }, func() (s session, err error) {
		err = d.Decode(&s)
		return s, err
	}}
}

func briskConnection(b *bytes.Buffer) connection {
	return connection{gobstream.NewEncoder[session](b, gobstream.Config{}).Encode, gobstream.NewDecoder[session](b, gobstream.Config{}).Decode}
}

func streamRow(name string, n int) measure.Row {
	return measure.Row{Operation: "both", Workload: name, Prepare: func() (measure.Job, error) {
		values := make([]session, n)
		for i := range values {
			values[i] = newSession(i)
		}
		trial := func(name string, connect func(*bytes.Buffer) connection) measure.Trial {
			run := func(check bool) error {
				c := connect(new(bytes.Buffer))
				for _, want := range values {
					if err := c.send(want); err != nil {
						return err
					}
					if got, err := c.receive(); err != nil {
						return err
					} else if check && !reflect.DeepEqual(got, want) {
						return errors.New("a value has changed")
					}
				}
				return nil
			}
			return measure.Trial{Library: name, Run: func(int) (any, error) { return nil, run(false) }, Agrees: func(int) bool { return run(true) == nil }}
		}
		all, err := freshMarshal(values)
		return measure.Job{Messages: 1, Size: len(all), Trials: []measure.Trial{trial("std", plainConnection), trial("brisk", briskConnection)}}, err
	}}
}
